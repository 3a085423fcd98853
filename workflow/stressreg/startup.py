"""What the Snakefile does before it defines any rule."""

import contextlib
import os
import shutil
import sys
from pathlib import Path
from typing import Any

import psutil
from snakemake.utils import update_config

from stressreg.io.schema import ROOT
from stressreg.study import Study, default_config


def open_study(given: dict[str, Any]) -> Study:
    """A config that names an expression table stands alone. Any other amends the default study.

    Inputs are validated if they have changed since they last passed.
    """
    config = {} if "expression" in (given.get("inputs") or {}) else default_config()
    update_config(config, given)
    study = Study.load(config)
    passed = Path(study.validated)
    if passed.exists():
        due = passed.read_text() != study.fingerprint
    else:
        # Simulated files may be the remains of a killed run, so the rule `validate` takes those.
        due = not study.config["simulated"]
    if due:
        # Under --sdm conda only the jobs may have the readers, and the rule `validate` steps in.
        with contextlib.suppress(ModuleNotFoundError):
            from stressreg.validate import validate

            validate(study)
    return study


def share_with_jobs() -> None:
    """Jobs use this Python and this package, also where neither was activated or installed."""
    folders = {"PATH": Path(sys.executable).parent}
    if (ROOT / "workflow/stressreg").is_dir():
        folders["PYTHONPATH"] = ROOT / "workflow"
    for variable, folder in folders.items():
        os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.getenv(variable)]))
    os.environ["STRESSREG_PATH"] = str(Path(__file__).parents[1])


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
