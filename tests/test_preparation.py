import re

import numpy as np
import pandas as pd
import pytest
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data import ratios
from stressreg.data.promoters import LETTERS, encode, extract_promoters, reverse_complement
from stressreg.data.roles import TEST, UNUSED, VALIDATION
from stressreg.data.sites import SiteFinder
from stressreg.data.splits import assign_roles, balanced_folds, promoter_groups
from stressreg.draft import draft_sheet
from stressreg.errors import InputError
from stressreg.io.expression import Expression
from stressreg.io.motifs import Motif, from_consensus
from stressreg.io.samples import read_samples


def text(codes):
    return "".join(LETTERS[code] for code in codes)


def sheet_of(tmp_path, rows):
    (tmp_path / "sheet.csv").write_text("sample,series,time,reference\n" + "\n".join(rows))
    return read_samples(tmp_path / "sheet.csv")


def test_pooled_series_are_zeroed_before_replicates_are_averaged(tmp_path):
    sheet = sheet_of(tmp_path, ["a,s,5,", "z1,s,0,z1|z2", "z2,s,0,z1|z2", "b,s,5,z1|z2"])
    arrays = pd.DataFrame(
        [[1, 4, 6, 8], [np.nan, 1, np.nan, 3], [np.nan, np.nan, np.nan, 3]], columns=sheet.index
    )
    means = ratios.average_replicates(ratios.against_control(arrays, sheet, "log_ratio"), sheet)
    np.testing.assert_array_equal(means, [[2], [2], [np.nan]])


def test_counts_become_ratios_whatever_the_depth(tmp_path):
    counts = np.random.default_rng(0).uniform(2000, 9000, 200)
    table = pd.DataFrame({"mock": counts, "salt": 3 * counts * np.r_[[8] * 10, [1] * 190]})
    arrays = ratios.log_ratios(table, sheet_of(tmp_path, ["mock,m,,", "salt,s,,m"]), "counts")
    assert list(arrays) == ["salt"]
    np.testing.assert_allclose(arrays["salt"], np.r_[[3] * 10, [0] * 190], atol=0.01)
    with pytest.raises(InputError, match="rows 2, 3, column reference"):
        ratios.check_references(sheet_of(tmp_path, ["mock,m,,", "salt,s,,"]), "counts", "sheet")


def test_exactly_the_threshold_counts_as_changed():
    classes = ratios.discretise(np.float32([-0.5, -0.49, np.nan, 0.7 - 0.2, 3]), 0.5)
    np.testing.assert_array_equal(classes, [-1, 0, np.nan, 1, 1])


@given(st.text("ACGTacgt", min_size=5, max_size=40), st.data())
def test_promoters_agree_with_biopython(tmp_path_factory, dna, data):
    start = data.draw(st.integers(1, len(dna)))
    end = data.draw(st.integers(start, len(dna)))
    (path := tmp_path_factory.mktemp("t") / "genome.fa").write_text(f">I note\n{dna}\n")
    genes = pd.DataFrame(
        {"chromosome": "I", "start": start, "end": end, "strand": ["+", "-"]}, ["f", "r"]
    )
    upstream = (dna[: start - 1], str(Seq(dna[end:]).reverse_complement()))
    found = [text(row) for row in extract_promoters(path, genes, 12).to_numpy()]
    assert found == [bases[-12:].upper().rjust(12, "N") for bases in upstream]


def test_differing_chromosome_names_are_explained(tmp_path):
    (tmp_path / "genome.fa").write_text(">chrI\nACGT\n")
    genes = pd.DataFrame({"chromosome": ["I"], "start": 2, "end": 3, "strand": "+"})
    with pytest.raises(InputError, match="chrI, but the annotation names them I"):
        extract_promoters(tmp_path / "genome.fa", genes, 10)


@given(
    st.integers(0, 99),
    st.text("ACGTRYW", min_size=1, max_size=2),
    st.text("ACGTS", min_size=1, max_size=2),
)
def test_sites_agree_with_regular_expressions(seed, left, right):
    promoters = np.random.default_rng(seed).integers(4, size=(11, 60), dtype=np.uint8)
    words = [left + gap + right for gap in ("N", "NN")]
    classes = str.maketrans({"R": "[AG]", "Y": "[CT]", "W": "[AT]", "S": "[CG]", "N": "."})
    pattern = "|".join(
        w.translate(classes) for word in words for w in (word, str(Seq(word).reverse_complement()))
    )
    starts = SiteFinder(promoters).starts([from_consensus("x", f"{left}N{{1,2}}{right}")])
    for promoter, found in zip(promoters, starts, strict=True):
        assert [m.start() for m in re.finditer(f"(?={pattern})", text(promoter))] == list(
            np.flatnonzero(found)
        )


def test_masks_cover_both_strands_and_spare_gaps():
    promoter = encode("TTAGGGGTTTCCCCTAACGGATCCGAA", 27)[None]
    motifs = [from_consensus("a", "AGGGG"), from_consensus("b", "CGGN{2}CCG")]
    assert (
        text(np.where(SiteFinder(promoter).covered(motifs), 4, promoter)[0])
        == "TTNNNNNTTTNNNNNAANNNATNNNAA"
    )
    matrix = Motif("a", 0.96 * motifs[0].matrix + 0.01)
    assert list(np.flatnonzero(SiteFinder(promoter).starts([matrix]))) == [2, 10]


def test_shared_sequence_joins_genes_and_simple_repeats_do_not():
    promoters = np.random.default_rng(0).integers(4, size=(30, 200), dtype=np.uint8)
    promoters[1, 20:60] = reverse_complement(promoters[0, 150:190])
    promoters[2, :40] = promoters[1, 100:140]
    promoters[3:5, 50:100] = [0, 3] * 25
    promoters[5:7, :80] = 4
    groups = promoter_groups(promoters, 5)
    assert groups[0] == groups[1] == groups[2]
    assert len(set(groups)) == 28


@given(st.lists(st.integers(1, 4), min_size=30, max_size=60))
def test_folds_keep_groups_whole_and_are_balanced(sizes):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    folds = balanced_folds(groups, 5, np.random.default_rng(0))
    assert len(set(zip(groups, folds, strict=True))) == len(sizes)
    assert np.ptp(np.bincount(folds, minlength=5)) <= 4


@pytest.mark.parametrize("split", ["genes", "conditions"])
def test_folds_test_each_cell_once_and_never_a_missing_one(split):
    values = pd.DataFrame(np.where(np.eye(60, 18), np.nan, 1))
    groups, stresses = np.arange(60) // 2, np.repeat(list("abcdef"), 3)
    roles = np.array(
        [assign_roles(split, values, groups, stresses, 5, fold, 0) for fold in range(5)]
    )
    np.testing.assert_array_equal((roles == TEST).sum(axis=0), values.notna())
    assert (roles[:, values.isna()] == UNUSED).all()
    assert (roles == VALIDATION).any(axis=(1, 2)).all()
    units, axis = (groups, 1) if split == "genes" else (stresses, 0)
    for fold in roles:
        assert len(set(zip(units, fold.max(axis=axis), strict=True))) == len(set(units))


def test_a_sheet_is_drafted_from_labels():
    def draft(labels, scale, *columns):
        return (
            draft_sheet(Expression(pd.DataFrame(columns=labels), scale, []))[list(columns)]
            .to_numpy()
            .tolist()
        )

    labels = ["5 Rep1", "heat 1.5 h rep2", "H2O2_30min"]
    assert draft(labels, "log_ratio", "series", "time", "replicate") == [
        ["stress", 5, "1"],
        ["heat", 90, "2"],
        ["H2O2", 30, ""],
    ]
    labels = ["S1_Mock_Rep1", "S1_NaCl_Rep1", "msn2/4_Mock_Rep1", "msn2/4_NaCl_Rep1"]
    expected = [["wild type", "S1 Mock"]] * 2 + [["msn2/4", "msn2/4 Mock"]] * 2
    assert draft(labels, "counts", "genotype", "reference") == expected
