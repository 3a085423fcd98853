import numpy as np
import pandas as pd
import pytest
import yaml
from conftest import stressreg

from stressreg.data import ratios
from stressreg.data.names import GeneNames
from stressreg.data.preparation import prepare
from stressreg.errors import InputError
from stressreg.io.samples import read_samples

SAMPLES = ["acid", "dry", "cold", "agar"]
GENES = [f"g{i:03}" for i in range(200)]


@pytest.fixture
def levels(tmp_path):
    rng = np.random.default_rng(0)
    values = rng.uniform(7, 14, (200, 1)) + rng.normal(size=(200, 4))
    table = pd.DataFrame(values.round(2), GENES, SAMPLES)
    table.iloc[0, 0] = np.nan
    table.assign(unlisted=table["dry"]).to_csv(tmp_path / "levels.tsv", sep="\t")
    return table


def prepared(folder, references, centre):
    pd.DataFrame({"sample": SAMPLES, "reference": references}).to_csv(folder / "sheet.csv")
    genes = pd.DataFrame({"name": "", "aliases": ""}, GENES)
    sheet, names = read_samples(folder / "sheet.csv"), GeneNames.combine(genes)
    return prepare(str(folder / "levels.tsv"), None, {}, sheet, "sheet", names, centre)


def test_only_samples_without_a_reference_are_centred(tmp_path, levels):
    found = prepared(tmp_path, ["", "", "agar", "agar"], True)
    logs = ratios.to_log2(levels, "log_intensity")
    expected = logs[["acid", "dry"]].sub(logs.mean(axis=1), axis=0)
    expected["cold"] = logs["cold"] - logs["agar"]
    np.testing.assert_allclose(found.against_control, expected, atol=1e-4)
    np.testing.assert_allclose(found.measured, levels, atol=1e-4)
    assert "2 samples have no reference" in found.summary[-1]


def test_the_refusal_names_the_setting(tmp_path, levels):
    with pytest.raises(InputError, match="centre: true"):
        prepared(tmp_path, [""] * 4, False)


def test_init_writes_the_setting(tmp_path, levels):
    output = stressreg(tmp_path, "init", "study", "--expression", "levels.tsv", "--centre")
    assert "each gene's mean" in output
    assert yaml.safe_load((tmp_path / "study/config.yaml").read_text())["centre"] is True
