"""What the Snakefile does before it defines any rule."""

import os
from typing import Any

import yaml
from snakemake.utils import update_config

from stressreg.errors import InputError
from stressreg.io.schema import ROOT
from stressreg.study import Study


def open_study(given: dict[str, Any]) -> Study:
    """A config that names an expression table stands alone. Any other amends the default study."""
    config: dict[str, Any] = {}
    if "expression" not in (given.get("inputs") or {}):
        config = yaml.safe_load((ROOT / "config/config.yaml").read_text("utf-8"))
    update_config(config, given)
    study = Study.load(config)
    try:
        study.sheet  # noqa: B018
    except InputError:
        # No rule can run without the sheet, so list the other inputs' problems with it now.
        from stressreg.validate import validate

        validate(study)
    return study


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
