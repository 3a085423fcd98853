"""Cluster jobs that outlive a killed run, and would write over the next one's results."""

import json
import logging
import shlex
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from stressreg.errors import InputError
from stressreg.io.store import replacing

log = logging.getLogger(__name__)

_GRACE = 60
"""Seconds to wait for cancelled jobs. SLURM kills a job 30 seconds after asking it to end."""


@dataclass(frozen=True)
class Scheduler:
    """Commands that take a job's id. `status` prints `running` for a job that has not ended."""

    cancel: str
    status: str | None

    def stop(self, jobs: list[str]) -> None:
        for job in jobs:
            _ask(self.cancel, job)
        deadline = time.monotonic() + _GRACE
        while self.status and jobs and time.monotonic() < deadline:
            jobs = [job for job in jobs if "running" in _ask(self.status, job)]
            time.sleep(1 if jobs else 0)


def _ask(command: str, job: str) -> str:
    line = f"{command} {shlex.quote(job)}"
    return subprocess.run(line, shell=True, capture_output=True, text=True).stdout


@dataclass
class Submissions:
    """The scheduler's id of each unfinished job, by the job's first output, kept in `file`."""

    file: Path
    jobs: dict[str, str] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def add(self, output: str, job: str) -> None:
        with self._lock:
            self.jobs[output] = job
            self._save()

    def remove(self, output: str) -> None:
        with self._lock:
            if self.jobs.pop(output, None):
                self._save()

    def _save(self) -> None:
        with replacing(self.file) as partial:
            partial.write_text(json.dumps({"file": str(self.file.resolve()), "jobs": self.jobs}))

    def stop_leftovers(self, scheduler: Scheduler | None) -> None:
        """Call with the study's lock held. The jobs in a copied folder belong to the original."""
        if not self.file.exists():
            return
        left = json.loads(self.file.read_text())
        jobs = sorted(set(left["jobs"].values()))
        if jobs and left["file"] == str(self.file.resolve()):
            if scheduler is None:
                raise InputError(
                    f"an earlier run left the cluster jobs {' '.join(jobs)}, which may still be "
                    f"writing. Run with its profile again, or cancel them and delete {self.file}"
                )
            log.info("Cancelling the jobs that an earlier run left: %s", " ".join(jobs))
            scheduler.stop(jobs)
        self.file.unlink()
