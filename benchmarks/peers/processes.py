"""Whole processes on one thread, with what they cost."""

import hashlib
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


@dataclass(frozen=True, order=True)
class Cost:
    core_seconds: float
    seconds: float
    megabytes: float


def run(log: Path, *command: object) -> Cost:
    start = time.perf_counter()
    with log.open("w") as file:
        process = subprocess.Popen(
            list(map(str, command)), stdout=file, stderr=file, env=os.environ | _ONE_THREAD
        )
        _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command[1]} failed. See {log}")
    return Cost(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1024)


def kept_run(python: Path, script: str, files: dict[str, str], work: Path) -> Path:
    """The folder in which a peer's script ran on these files. It runs again only if they change."""
    folder = work / f"{script}-{hashlib.sha256(''.join(files.values()).encode()).hexdigest()[:12]}"
    if not (folder / "finished").exists():
        folder.mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text)
        run(folder / "log.txt", python, Path(__file__).with_name(f"{script}.py"), folder)
        (folder / "finished").touch()
    return folder
