import numpy as np
import pandas as pd
import pytest
from conftest import stressreg
from hypothesis import given
from hypothesis import strategies as st

from stressreg.cli.declared import read_declared
from stressreg.cli.draft import draft_sheet
from stressreg.io.expression import Expression
from stressreg.io.geo import Channels, Preamble
from stressreg.io.samples import read_samples
from stressreg.io.store import write_table

WT = "wild type"


def draft(labels, scale="log_ratio", declared=None, preamble=None):
    labels = labels.split(";") if isinstance(labels, str) else labels
    table = Expression(pd.DataFrame(columns=labels), scale, [], preamble or Preamble())
    return draft_sheet(table, declared)


def as_read(sheet, folder):
    write_table(sheet, folder / "drafted.tsv")
    return read_samples(folder / "drafted.tsv")


@pytest.mark.parametrize(
    ("labels", "series", "times"),
    [
        ("5 Rep1;15 Rep1", "stress", [5, 15]),
        ("X5.Rep1;X15.Rep1", "stress", [5, 15]),
        ("heat T4 min;heat T0;heat t=1.5 h;heat 1h30", "heat", [4, 0, 90, 90]),
        ("heat 15';heat 30';heat 45m;heat60min", "heat", [15, 30, 45, 60]),
        ("HEAT_0M_REP1;HEAT_30M_REP1", "HEAT", [0, 30]),
        ("NaCl_1M_0M;NaCl_1M_30M", "NaCl 1M", [0, 30]),
        ("1M sorbitol - 5 min;1 M sorbitol (15 min) redo", "1M sorbitol", [5, 15]),
        ("H2O2_30min_1;H2O2_30min_2;H2O2_1h_A;H2O2_1h_B", "H2O2", [30, 30, 60, 60]),
        ("heat_0_1;heat_0_2;heat_15_1;heat_15_2", "heat", [0, 0, 15, 15]),
        ("heat_5;heat_10;heat_20", "heat", [5, 10, 20]),
        ("heat.0.5h.rep1;heat.2h.rep1", "heat", [30, 120]),
        ("dry_day1;dry_day2", "dry", [1440, 2880]),
        ("exp1_heat_30min;exp2_heat_30min", "heat", [30, 30]),
        ("aln/run1/heat_0min_rep1.sorted.bam;aln/run2/heat_9min_rep1.sorted.bam", "heat", [0, 9]),
        ("out/heat_0min/quant.sf;out/heat_9min/quant.sf", "heat", [0, 9]),
        ("heat_0min_S1_L001Aligned.out.bam;heat_9min_S2_L001Aligned.out.bam", "heat", [0, 9]),
    ],
)
def test_one_series_with_its_times(labels, series, times):
    sheet = draft(labels)
    assert sheet["time"].tolist() == times
    assert set(sheet["series"]) == set(sheet["stress"]) == {series}
    assert set(sheet["genotype"]) == {WT}


@pytest.mark.parametrize(
    "labels",
    [
        "sample_1;sample_2;sample_3",
        "s1;s2;s3",
        "heat_37;heat_42",
        "NaCl 1M;NaCl 2M",
        "H2O2 10min;KNO3 10min;CO2 10min",
        "salt_1;salt_2;salt_4;heat_1;heat_2;heat_4",
    ],
)
def test_what_may_differ_is_not_averaged(labels, tmp_path):
    assert as_read(draft(labels), tmp_path)["condition"].is_unique


def test_numbers_that_start_again_are_replicates():
    sheet = draft("ctrl1;ctrl2;heat_1;heat_2", "counts")
    assert sheet["series"].tolist() == ["ctrl", "ctrl", "heat", "heat"]
    assert sheet["replicate"].tolist() == list("1212")
    assert set(sheet["reference"]) == {"ctrl"}


def test_doses_of_one_treatment_are_one_stress():
    sheet = draft("0.4M NaCl;NaCl 1 M;heat shock 37C;heat 42C;osmotic shock")
    assert sheet["stress"].tolist() == ["NaCl", "NaCl", "heat", "heat", "osmotic shock"]


@pytest.mark.parametrize(
    ("labels", "genotypes"),
    [
        ("dtt2_30min;hsp42_30min;exp1_heat;day1_salt;msn2KO_heat", [WT] * 4 + ["msn2KO"]),
        ("WT_30min;hog1_30min;HOG1_KO_30min;salt_30min", [WT, "hog1", "HOG1 KO", WT]),
        ("WT_HEAT_30M;HOG1_HEAT_30M", [WT, "HOG1"]),
        ("heat;msn2Δmsn4Δ heat;Δyap1 heat;hog1d heat", [WT, "msn2Δmsn4Δ", "Δyap1", "hog1d"]),
        ("BYmsn2/4 heat;Msn2 overexpression;KOH", ["BYmsn2/4", "Msn2 overexpression", WT]),
    ],
)
def test_mutants(labels, genotypes):
    assert draft(labels)["genotype"].tolist() == genotypes


@pytest.mark.parametrize(
    ("labels", "references"),
    [
        ("S1_Mock;S1_NaCl;msn2/4_Mock;msn2/4_NaCl", [0, 0, 2, 2]),
        ("WT_heat_0min;WT_heat_9min;hog1_heat_0min;hog1_heat_9min", [0, 0, 2, 2]),
        ("WT_heat_0min;WT_heat_9min;hog1_mock;hog1_heat_9min", [0, 0, 2, 2]),
        ("mock_5min;heat_5min;mock_60min;heat_60min", [0, 0, 2, 2]),
        ("YPD control;YPD heat;SC control;SC heat", [0, 0, 2, 2]),
        ("t0;heat_9min;salt_9min", [0, 0, 0]),
        ("mock;heat;hog1_mock;hog1_heat", [0, 0, 2, 2]),
    ],
)
def test_each_sample_gets_its_own_control(labels, references, tmp_path):
    sheet = as_read(draft(labels, "counts"), tmp_path)
    assert sheet["baseline"].tolist() == [(sheet.index[i],) for i in references]


def test_a_table_of_samples_describes_labels_that_say_nothing(file, tmp_path):
    rows = [f"{i}X,{g},{c}" for i, (g, c) in enumerate(2 * [("WT", "basal"), ("WT", "salt")])]
    rows += ["4X,HOG1_KO,basal", "5X,HOG1_KO,salt"]
    declared = read_declared(file("\n".join(["sample,strain,condition", *rows])))
    sheet = as_read(draft([f"{i}X" for i in range(6)], "counts", declared), tmp_path)
    assert sheet["condition"].tolist() == [
        *2 * ["basal", "salt"],
        "basal [HOG1_KO]",
        "salt [HOG1_KO]",
    ]
    assert sheet["replicate"].tolist()[:4] == list("1122")
    assert sheet["baseline"].tolist() == 4 * [("0X", "2X")] + 2 * [("4X",)]


def test_labels_add_only_what_the_table_of_samples_leaves_open(file):
    declared = read_declared(file("sample,group,time (h)\na_5min,heat,2\nb_9min,heat,\n"))
    sheet = draft("a_5min;b_9min", declared=declared)
    assert sheet[["series", "time"]].to_numpy().tolist() == [["heat", 120], ["heat", 9]]


def test_channels_describe_arrays_whose_titles_do_not(tmp_path):
    wild, starved, mutant, both = (
        (f"genotype: {strain}", f"medium: {medium}", "strain: k1")
        for strain in ("wild type", "a null")
        for medium in ("rich", "poor")
    )
    pairs = [(starved, wild), (wild, starved), (starved, wild), (both, mutant), (starved, both)]
    names = list("abcde")
    preamble = Preamble(
        titles={name: f"Cycle comparison {i}" for i, name in enumerate(names)},
        genotypes=dict(zip(names, 3 * [WT] + 2 * ["a null"], strict=True)),
        channels={name: Channels(*pair, "cy3") for name, pair in zip(names, pairs, strict=True)},
    )
    assert as_read(draft(names, preamble=preamble), tmp_path)["condition"].tolist() == [
        *3 * ["poor vs rich"],
        "poor vs rich [a null]",
        "poor, wild type compared with a null [a null]",
    ]


WORDS = ["WT", "heat", "Heat", "NA", "mock", "hog1", "0", "1", "2", "15", "0min", "30M", "r1", "="]
LABELS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map("_".join)


@given(st.lists(LABELS, min_size=1, max_size=8, unique_by=str.lower))
def test_any_draft_is_a_valid_sheet(tmp_path_factory, labels):
    sheet = as_read(draft(labels, "counts"), tmp_path_factory.mktemp("draft"))
    assert list(sheet.index) == labels
    assert all(sheet.loc[list(own), "genotype"].nunique() <= 1 for own in sheet["baseline"])


def test_init_turns_a_table_by_known_names_and_says_what_it_took(tmp_path):
    genes, samples = [f"G{i}" for i in range(20)], [f"heat_{t}min" for t in range(25)]
    values = np.random.default_rng(0).normal(size=(25, 20))
    pd.DataFrame(values, samples, genes).to_csv(tmp_path / "t.csv")
    pd.DataFrame({"gene": genes, "name": "x"}).to_csv(tmp_path / "n.csv", index=False)
    output = stressreg(tmp_path, "init", "s", "--expression=t.csv", "--names=n.csv")
    assert list(read_samples(tmp_path / "s/samples.tsv").index) == samples
    assert "scale log_ratio" in output
    assert "20 of 20 genes" in output
