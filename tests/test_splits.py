import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.folds import assign_roles, balanced_folds, promoter_groups
from stressreg.data.promoters import reverse_complement
from stressreg.data.roles import TEST, UNUSED, VALIDATION
from stressreg.data.splits import SPLITS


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
        [assign_roles(SPLITS[split], values, groups, stresses, 5, fold, 0) for fold in range(5)]
    )
    np.testing.assert_array_equal((roles == TEST).sum(axis=0), values.notna())
    assert (roles[:, values.isna()] == UNUSED).all()
    assert (roles == VALIDATION).any(axis=(1, 2)).all()
    units, axis = (groups, 1) if split == "genes" else (stresses, 0)
    for fold in roles:
        assert len(set(zip(units, fold.max(axis=axis), strict=True))) == len(set(units))
