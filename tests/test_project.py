"""What is written in two places stays the same in both, and the layout stays as designed."""

import ast
import graphlib
import re

import yaml
from conftest import REPO

from stressreg.io.samples import COLUMNS
from stressreg.runtime.provenance import imported_modules
from stressreg.study import reference

PACKAGE = REPO / "workflow/stressreg"
STAGES = ["io", "data", "regulons", "expression interpret cascade", "knockouts", "plots", "report"]
IMPORTS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        imported_modules(ast.parse(path.read_text()))
    )
    for path in PACKAGE.rglob("*.py")
}


def test_every_setting_column_and_figure_is_documented():
    assert reference.PAGE.read_text() == reference.current_page()
    assert all(f"`{name}`" in (REPO / "docs/sample-sheet.md").read_text() for name in COLUMNS)
    figures = yaml.safe_load((REPO / "workflow/report/figures.yaml").read_text())
    outputs = (REPO / "docs/outputs.md").read_text()
    assert [name for name in figures if f"`figure_{name}" not in outputs] == []


def test_links_in_the_docs_lead_somewhere():
    for page in [*REPO.glob("*.md"), *REPO.glob("docs/*.md"), reference.PAGE]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_conda_environment_has_the_locked_versions():
    pins = yaml.safe_load((REPO / "envs/stressreg.yaml").read_text())["dependencies"][-1]["pip"]
    assert set(pins) <= set((REPO / "envs/requirements.lock").read_text().split())


def test_imports_follow_the_flow_of_data():
    graphlib.TopologicalSorter({m: used - {m} for m, used in IMPORTS.items()}).prepare()
    rank = {name: i for i, stage in enumerate(STAGES) for name in stage.split()}
    pairs = {
        (module.split(".")[1], used.split(".")[1])
        for module, imports in IMPORTS.items()
        for used in imports
    }
    assert [(a, b) for a, b in pairs if a in rank and b in rank and rank[a] < rank[b]] == []
    for family in ("expression", "interpret"):
        assert not {(family, "cascade"), ("cascade", family)} & pairs
