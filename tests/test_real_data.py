"""The published inputs, up to the modules and a quick baseline. Needs STRESSREG_MIRROR."""

import os
from pathlib import Path

import pytest
from conftest import stressreg

from stressreg.io.expression import read_expression
from stressreg.io.store import load_matrix, read_table

MIRROR = os.environ.get("STRESSREG_MIRROR")
pytestmark = pytest.mark.skipif(not MIRROR, reason="STRESSREG_MIRROR is not set")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    targets = [
        f"results/gasch2000/tables/{name}.tsv" for name in ("accuracy", "modules", "qc_replicates")
    ]
    settings = ("models=[ridge]", "splits=[cells]", f"mirror={Path(MIRROR).absolute()}")
    stressreg(folder, "run", *targets, "--cores", "2", "--config", *settings)
    return folder / "results/gasch2000"


def test_the_inputs_are_read_whole(results):
    raw = read_expression(Path(MIRROR, "gaschYHS.rda")).values
    assert (*raw.shape, raw.isna().sum().sum()) == (6152, 173, 32022)
    assert len(read_table(results / "work/regulators.tsv")) == 472
    assert load_matrix(results / "work/binding.npz").shape[1] == 113


def test_the_pooled_heat_shock_agrees_with_its_replicate_once_zeroed(results):
    replicates = read_table(results / "tables/qc_replicates.tsv").set_index("condition")
    assert replicates.loc["heat 60 min", "r"] == pytest.approx(0.66, abs=0.01)


def test_ridge_beats_the_paper_on_its_own_split(results):
    assert read_table(results / "tables/accuracy.tsv")["pearson"][0] == pytest.approx(
        0.869, abs=0.005
    )


def test_ribosomal_protein_genes_form_a_module_of_rap1_and_fhl1(results):
    modules = read_table(results / "tables/modules.tsv").query("regulator_names == 'RAP1,FHL1'")
    assert set(modules["category"]) == set("ABC")
    assert modules["name"].str.match("RP[LSP]").mean() > 0.8
