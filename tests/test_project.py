"""What is written in two places stays the same in both."""

import re

import yaml
from conftest import REPO

from stressreg.io.schema import load_schema


def settings(schema, prefix=""):
    for key, part in schema["properties"].items():
        inner = part.get("items", part)
        if "properties" in inner:
            yield from settings(inner, f"{prefix}{key}.")
        else:
            yield prefix + key


def test_every_setting_and_figure_is_documented():
    manual = (REPO / "config/README.md").read_text() + (REPO / "docs/sample-sheet.md").read_text()
    names = [*settings(load_schema("config")), *settings(load_schema("samples"))]
    assert [name for name in names if f"`{name}`" not in manual] == []
    figures = yaml.safe_load((REPO / "workflow/report/figures.yaml").read_text())
    assert [
        name for name in figures if f"`figure_{name}" not in (REPO / "docs/outputs.md").read_text()
    ] == []


def test_the_conda_environment_has_the_locked_versions():
    pins = yaml.safe_load((REPO / "envs/stressreg.yaml").read_text())["dependencies"][-1]["pip"]
    assert set(pins) <= set((REPO / "envs/requirements.lock").read_text().split())


def test_the_model_families_never_import_each_other():
    for folder, others in (
        ("cascade", "expression|interpret"),
        ("expression", "cascade"),
        ("interpret", "cascade"),
    ):
        for path in (REPO / "workflow/stressreg" / folder).glob("*.py"):
            assert not re.search(rf"from stressreg\.({others})", path.read_text())
