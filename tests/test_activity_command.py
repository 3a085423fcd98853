import gzip
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import stressreg
from hypothesis import given, settings
from hypothesis import strategies as st

from stressreg.activity import tf_activities
from stressreg.errors import InputError
from stressreg.io.expression import read_expression
from stressreg.io.sources import checksum
from stressreg.io.store import read_table, write_table
from stressreg.regulons.activity import ActivityModel

GENES = np.array([f"g{i}" for i in range(1200)])
TFS = GENES[:12]
COLUMNS = ["tf", "tf_name", "family", "condition", "activity", "se", "z", "q"]


@pytest.fixture
def results(tmp_path):
    """Each TF has 60 targets of its own."""
    folder = tmp_path / "models"
    folder.mkdir()
    weights = (np.arange(len(GENES))[:, None] % 20 == np.arange(len(TFS))).astype(np.float32)
    names = np.char.replace(GENES, "g", "ABC")
    spread, patterns = np.ones(len(GENES), np.float32), np.zeros((len(GENES), 0), np.float32)
    model = ActivityModel(GENES, TFS, names[:12], weights, spread, patterns, np.ones(len(TFS)))
    model.save(folder / "regulons.npz")
    write_table(pd.DataFrame({"gene": GENES, "name": names, "aliases": ""}), folder / "names.tsv")
    (folder / "data.sha256").write_text("0")
    inputs = {path.name: checksum(path) for path in folder.iterdir()}
    (folder / "regulons.json").write_text(json.dumps({"inputs": inputs}))
    return tmp_path


@pytest.fixture
def ratios():
    """The targets of g3 rise fourfold in `heat`, and those of g7 fall fourfold in `salt`."""
    noise = np.random.default_rng(0).normal(0, 0.3, (len(GENES), 3))
    table = pd.DataFrame(noise, GENES, ["calm", "heat", "salt"]).round(3)
    table.iloc[3::20, 1] += 2
    table.iloc[7::20, 2] -= 2
    return table


def findings(table):
    found = table[table["q"] <= 0.01]
    return {(row.condition, row.tf, np.sign(row.z)) for row in found.itertuples()}


PLANTED = {("heat", "g3", 1), ("salt", "g7", -1)}


def test_the_planted_tfs_are_found_with_their_size(results, ratios):
    table = tf_activities(results, ratios)
    assert list(table) == COLUMNS
    assert findings(table) == PLANTED
    best = table.loc[table["z"].idxmax()]
    assert (best["tf_name"], best["activity"]) == ("ABC3", pytest.approx(2, abs=0.3))


def test_shuffled_genes_give_no_finding(results, ratios):
    shuffled = ratios.set_axis(np.random.default_rng(1).permutation(GENES))
    assert not findings(tf_activities(results, shuffled))


def test_one_sample_of_a_few_hundred_genes_is_enough(results, ratios):
    assert findings(tf_activities(results, ratios[["heat"]].iloc[:300])) == {("heat", "g3", 1)}
    with pytest.raises(InputError, match="too few"):
        tf_activities(results, ratios.iloc[:50])


def test_names_order_and_layout_change_nothing(results, ratios):
    other = ratios.rename(lambda gene: gene.replace("g", "abc")).iloc[::-1].T
    pd.testing.assert_frame_equal(tf_activities(results, other), tf_activities(results, ratios))


def test_levels_need_a_reference_or_centring(results, ratios):
    base = np.random.default_rng(2).uniform(7, 12, (len(GENES), 1))
    counts = (2 ** (ratios + base)).round() * [1, 3, 1]
    with pytest.raises(InputError, match=r"--reference.*--centre"):
        tf_activities(results, counts)
    assert findings(tf_activities(results, counts, reference=["calm"])) == PLANTED
    centred = tf_activities(results, counts, centre=True).set_index(["tf", "condition"])
    assert centred.loc["g3", "activity"].tolist() == pytest.approx([-2 / 3, 4 / 3, -2 / 3], abs=0.2)
    with pytest.raises(InputError, match="not both"):
        tf_activities(results, counts, reference=["calm"], centre=True)
    with pytest.raises(InputError, match="two or more"):
        tf_activities(results, counts[["heat"]], centre=True)
    counts.loc["g5", "salt"] = -999
    with pytest.raises(InputError, match="-999 for g5 in salt"):
        tf_activities(results, counts, reference=["calm"], scale="counts")


@pytest.mark.parametrize("mark", [-999, -50])
def test_an_impossible_ratio_is_refused(results, ratios, mark):
    ratios.loc["g500", "heat"] = mark
    with pytest.raises(InputError, match=f"{mark} .*in heat"):
        tf_activities(results, ratios)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("regulons.npz", "newer", "regulons.npz changed.*unfinished"),
        ("data.sha256", "newer", "data.sha256 changed.*unfinished"),
        ("regulons.json", "[]", "is damaged"),
        ("regulons.json", None, "snakemake regulons"),
        ("names.tsv", None, "lacks names.tsv"),
    ],
)
def test_an_unfinished_study_is_refused(results, ratios, name, text, message):
    (results / "models" / name).unlink()
    if text:
        (results / "models" / name).write_text(text)
    with pytest.raises(InputError, match=message):
        tf_activities(results, ratios)


def test_the_command_writes_what_the_function_returns_and_spares_its_inputs(results, ratios):
    ratios.to_csv(results / "new.csv")
    arguments = ("activity", ".", "--expression", "new.csv", "--out")
    said = stressreg(results, *arguments, "out/a.tsv")
    assert all(words in said for words in ("1,200 genes", "heat: ABC3 (z +", "calm: no TF"))
    expected = tf_activities(results, read_expression(results / "new.csv"))
    written = read_table(results / "out/a.tsv")
    pd.testing.assert_frame_equal(written, expected, check_dtype=False, rtol=1e-4)
    for path in ("new.csv", "models/regulons.json"):
        assert "would overwrite" in stressreg(results, *arguments, path, succeeds=False)


def test_the_command_loads_no_slow_library():
    code = "import sys, stressreg.cli.activity; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "stressreg.activity" in loaded
    assert not {"keras", "sklearn", "pydantic", "scipy.stats"}.intersection(loaded)


def test_a_gene_called_na_keeps_its_name(tmp_path):
    (tmp_path / "t.tsv").write_text("gene\ta\tb\nNA\t1.5\tNA\n007\t-1\t0.5\nnull\t2\t-2\n")
    values = read_expression(tmp_path / "t.tsv", scale="log_ratio").values
    assert values.count(axis=1).to_dict() == {"NA": 1, "007": 2, "null": 2}


_TEXTS = st.none() | st.text('ab \t\n"%é', max_size=4)
_CELLS = {
    "float64": st.floats(),
    "float32": st.floats(width=32),
    "Float64": st.none() | st.floats(allow_nan=False),
    "int64": st.integers(-(10**12), 10**12),
    "Int64": st.none() | st.integers(-(10**12), 10**12),
    "bool": st.booleans(),
    "str": _TEXTS,
    "category": _TEXTS,
    "object": _TEXTS | st.booleans() | st.floats() | st.integers(0, 1),
}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), st.lists(st.sampled_from(list(_CELLS)), min_size=1, max_size=4), st.booleans())
def test_tables_are_written_as_pandas_writes_them(tmp_path_factory, data, kinds, packed):
    rows = data.draw(st.integers(0, 5))
    columns = (pd.Series([data.draw(_CELLS[k]) for _ in range(rows)], dtype=k) for k in kinds)
    frame = pd.DataFrame(dict(enumerate(columns)))
    path = tmp_path_factory.getbasetemp() / ("written.tsv.gz" if packed else "written.tsv")
    write_table(frame, path)
    written = gzip.decompress(path.read_bytes()) if packed else path.read_bytes()
    assert written.decode() == frame.to_csv(sep="\t", index=False, float_format="%.5g")
