import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.errors import InputError
from stressreg.io.samples import read_samples

HEADER = '"isTs"\t"is1stLast"\t"prevCol"\t"del.t"\t"condName"'


def write(folder, *chains):
    """Each chain is `label minutes label minutes label`."""
    lines = [HEADER]
    for chain in chains:
        cells = ["NA", "NA", *chain.split()]
        linked = "TRUE" if len(cells) > 3 else "FALSE"
        for i in range(0, len(cells) - 2, 2):
            lines.append("\t".join([linked, '"m"', *cells[i : i + 2], f'"{cells[i + 2]}"']))
    (folder / "meta.tsv").write_text("\n".join(lines))
    return folder / "meta.tsv"


def conditions(folder, *chains):
    return read_samples(write(folder, *chains))["condition"].tolist()


def test_linked_words_are_treatments_with_replicates(tmp_path):
    chains = [f"rich_{i} 10 acid_{i} 60 dry_{i}" for i in (1, 2)]
    sheet = read_samples(write(tmp_path, *chains, "agar_1", "agar_2"))
    assert sheet["condition"].tolist() == 2 * ["rich", "acid", "dry"] + 2 * ["agar"]
    assert sheet["stress"].equals(sheet["series"])
    assert "".join(sheet["replicate"]) == "111222" + "12"
    assert sheet["category"].eq("").all()


def test_a_repeat_that_begins_later_is_aligned(tmp_path):
    found = conditions(tmp_path, "h2_2 60 h3_2", "h0_1 60 h1_1 60 h2_1")
    assert found == ["h 120 min", "h 180 min", "h 0 min", "h 60 min", "h 120 min"]


def test_labels_in_minutes_say_when_the_stress_began(tmp_path, caplog):
    caplog.set_level("INFO", "stressreg")
    found = conditions(tmp_path, "up-5_1 5 up0_1 10 up10_1", "late20_1 30 late70_1")
    assert found == ["up-5", "up 0 min", "up 10 min", "late 20 min", "late 70 min"]
    assert "del.t differs: late70_1" in caplog.text


def test_a_start_that_two_courses_share_is_one_sample(tmp_path):
    sheet = read_samples(write(tmp_path, "t0_1 9 lo9_1 9 lo18_1", "t0_1 9 hi9_1 9 hi18_1"))
    assert sheet["series"].tolist() == ["t0", "lo", "lo", "hi", "hi"]
    assert sheet["time"].tolist() == [0, 9, 18, 9, 18]
    assert sheet["stress"].nunique() == 1


@pytest.mark.parametrize(
    "chains",
    [
        ["wt0_1 5 wtheat5_1", "wt0_2 5 wtsalt5_2"],
        ["GSM101 5 GSM102", "GSM103 5 GSM104"],
        ["array_1", "array_2", "array_40"],
        ["ts_1 5 ts_2 5 ts_3"],
    ],
)
def test_different_samples_are_never_averaged(tmp_path, chains):
    sheet = read_samples(write(tmp_path, *chains))
    assert sheet["condition"].drop(["wt0_2"], errors="ignore").is_unique


@pytest.mark.parametrize(
    ("chains", "words"),
    [
        (["a 5 b", "a 9 b"], "row 5, column condName: b is listed otherwise in row 3"),
        (["a soon b"], "row 3, column del.t"),
        (["a NA b"], "row 3, column del.t"),
    ],
)
def test_mistakes_are_named(tmp_path, chains, words):
    with pytest.raises(InputError, match=words):
        read_samples(write(tmp_path, *chains))


def test_broken_links_are_refused(file):
    with pytest.raises(InputError, match="'c' is no sample"):
        read_samples(file("condName,prevCol,del.t\na,,\nb,c,5"))
    with pytest.raises(InputError, match="circle"):
        read_samples(file("condName,prevCol,del.t\na,b,5\nb,a,5"))


def test_added_columns_count(file):
    rows = "condName,prevCol,del.t,genotype,reference,series\na0,,,,a0,salt\na5,a0,5,rpoX,a0,salt"
    last = read_samples(file(rows)).loc["a5"]
    assert (last["condition"], last["stress"]) == ("salt 5 min [rpoX]", "salt")
    assert last["baseline"] == ("a0",)


@given(st.lists(st.integers(1, 500), min_size=1, max_size=8), st.randoms())
def test_times_are_the_summed_steps_in_any_order_of_rows(tmp_path_factory, steps, random):
    labels = [f"point{letter}" for letter in "abcdefghi"[: len(steps) + 1]]
    chain = " ".join(f"{label} {step}" for label, step in zip(labels, steps, strict=False))
    path = write(tmp_path_factory.mktemp("sheet"), f"{chain} {labels[-1]}")
    header, *rows = path.read_text().splitlines()
    random.shuffle(rows)
    path.write_text("\n".join([header, *rows]))
    assert read_samples(path)["time"][labels].tolist() == [0, *itertools.accumulate(steps)]
