"""What this machine has, and how jobs on it find the package."""

import os
import shutil
import sys
from pathlib import Path

import psutil

from stressreg import ROOT


def share_with_jobs() -> None:
    """Jobs use this Python and this package, also where neither was activated or installed."""
    folders = {"PATH": Path(sys.executable).parent}
    if (ROOT / "workflow/stressreg").is_dir():
        folders["PYTHONPATH"] = ROOT / "workflow"
    for variable, folder in folders.items():
        os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.getenv(variable)]))
    os.environ["STRESSREG_PATH"] = str(Path(__file__).parents[2])


def module_command(module: str) -> str:
    """`python -m` for a rule's shell. Under conda, Snakemake keeps PYTHONPATH from the job.

    The package's folder comes last, so that it hides none of the environment's own libraries.
    """
    code = (
        'import os, runpy, sys; sys.path.append(os.environ["STRESSREG_PATH"]); '
        f'runpy.run_module("{module}", run_name="__main__")'
    )
    return f"python -P -c '{code}'"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def has_gpu() -> bool:
    """NVIDIA's driver brings this program. Asking TensorFlow would take seconds."""
    return shutil.which("nvidia-smi") is not None


def available_memory() -> int:
    """In MB, with a fifth left for Snakemake and the system."""
    return int(0.8 * psutil.virtual_memory().total / 1e6)
