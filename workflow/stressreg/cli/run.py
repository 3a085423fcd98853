"""`stressreg run`: Snakemake on the installed workflow."""

import os
import sys
import tempfile
from pathlib import Path


def main(arguments: list[str]) -> None:
    """Become Snakemake. A `config.yaml` in this folder is used unless another is named."""
    from stressreg import ROOT

    arguments = [
        p for a in arguments for p in (a.split("=", 1) if a.startswith("--configfile") else [a])
    ]
    passed = [
        str(ROOT / a) if _is_bundled_profile(ROOT, a) else a for a in arguments if a != "--demo"
    ]
    config = ROOT / "config/demo.yaml" if "--demo" in arguments else Path("config.yaml")
    named = [i for i, argument in enumerate(passed) if argument.startswith("--configfile")]
    first = []
    if "--demo" in arguments and named:
        passed.insert(named[0] + 1, str(config))
    elif config.exists() and not named:
        first = ["--configfile", str(config)]
    command = [sys.executable, "-m", "snakemake", *first, "--snakefile", str(ROOT / "Snakefile")]
    try:
        cache = Path(os.getenv("XDG_CACHE_HOME") or "~/.cache", "snakemake").expanduser()
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except (OSError, RuntimeError):
        # Snakemake cannot start without its cache, and on clusters the home is often read-only.
        os.environ["XDG_CACHE_HOME"] = str(Path(".snakemake/cache").absolute())
    os.execv(sys.executable, command + passed)


def _is_bundled_profile(root: Path, argument: str) -> bool:
    return (
        argument.startswith("profiles/")
        and not Path(argument).exists()
        and (root / argument).exists()
    )
