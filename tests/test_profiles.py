"""The cluster profiles, against stand-ins for the scheduler. slurm_demo.sh uses a real one."""

import subprocess

import pytest
from conftest import REPO


@pytest.mark.parametrize(
    ("queue", "accounting", "expected"),
    [
        ("PENDING", "", "running"),
        ("COMPLETED", "", "success"),
        ("OUT_OF_MEMORY", "", "failed"),
        ("", "CANCELLED by 0", "failed"),
        ("", "COMPLETED", "success"),
        ("", "", "running"),
    ],
)
def test_the_generic_profile_reports_a_jobs_state(tmp_path, queue, accounting, expected):
    for name, state in {"squeue": queue, "sacct": accounting}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {state}\n")
        (tmp_path / name).chmod(0o755)
    script = REPO / "profiles/cluster-generic/status.sh"
    printed = subprocess.check_output([script, "7"], env={"PATH": tmp_path}, text=True)
    assert printed.split() == [expected]
