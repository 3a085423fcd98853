import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stressreg.data.ratios import to_log2
from stressreg.errors import InputError
from stressreg.io.scales import checked_scale


def tables(seed, genes=1200, samples=6):
    """Each kind of table, with the scale that is right for it."""
    rng = np.random.default_rng(seed)
    changes = rng.normal(size=(genes, samples))
    levels = 2 ** (rng.normal(7, 3, (genes, 1)) + changes / 2)
    counts = rng.poisson(levels * (rng.random((genes, 1)) > 0.05))
    sparse = rng.poisson(levels * np.where(rng.random((genes, 1)) < 0.4, 1e-4, 1))
    centred = changes - changes.mean(axis=1, keepdims=True)
    normalised = counts / rng.uniform(0.7, 1.4, samples)
    kinds = {
        "log ratios": (changes, "log_ratio"),
        "centred log ratios": (centred, "log_ratio"),
        "replicates": (0.8 * changes[:, :1] + changes / 8, "log_ratio"),
        "ratios": (2**changes, "ratio"),
        "intensities": (levels, "intensity"),
        "less background": (levels - 5, "intensity"),
        "log intensities": (np.log2(levels), "log_intensity"),
        "vst": (np.log2(counts + 30), "log_intensity"),
        "log counts": (np.log2(normalised + 1), "log_intensity"),
        "counts": (counts, "counts"),
        "normalised counts": (normalised, "counts"),
        "tpm": (1e6 * counts / counts.sum(axis=0), "tpm"),
        "fpkm": (counts / rng.uniform(10, 90, (genes, 1)), "tpm"),
        "unclear log-CPM": (np.log2(sparse + 0.5) - 4, "log_intensity"),
        "unclear signed": (np.sign(changes) * 2 ** np.abs(changes), "signed_ratio"),
        "unclear positive logs": (np.abs(1.4 * changes), "log_ratio"),
        "unclear z-scores": (centred / changes.std(axis=1, ddof=1, keepdims=True), None),
        "unclear sample z-scores": ((changes - changes.mean(0)) / changes.std(0), None),
        "unclear -999": (np.where(rng.random(changes.shape) < 0.03, -999, changes), None),
    }
    return {name: (pd.DataFrame(v).round(3), scale) for name, (v, scale) in kinds.items()}


@pytest.mark.parametrize("kind", tables(0))
def test_a_scale_is_detected_only_where_one_fits(kind):
    values, scale = tables(0)[kind]
    if kind.startswith("unclear"):
        with pytest.raises(InputError, match="--scale"):
            checked_scale(values, "auto", "t")
    else:
        assert checked_scale(values, "auto", "t") == scale
    assert scale is None or checked_scale(values, scale, "t") == scale


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.sampled_from([150, 600, 3000]), st.integers(3, 9))
def test_detection_is_right_or_refuses(seed, genes, samples):
    for kind, (values, scale) in tables(seed, genes, samples).items():
        try:
            found = checked_scale(values, "auto", "t")
        except InputError:
            continue
        assert found == scale or {found, scale} == {"counts", "tpm"}, kind


def test_few_small_positive_values_need_a_declared_scale():
    for values in ([0.8, 1.2, 0.9, 1.5, 1.1], [2, 0, 0], [0, 0, 0]):
        with pytest.raises(InputError, match="may be"):
            checked_scale(pd.DataFrame(values), "auto", "t")
        assert checked_scale(pd.DataFrame(values), "log_ratio", "t") == "log_ratio"


@pytest.mark.parametrize(
    ("values", "scale", "message"),
    [
        ([1, 2], "log2", "is no scale"),
        ([5, 4000], "log_ratio", "cannot be"),
        ([-1.5, 2], "counts", "negative"),
        ([-0.5, 2], "signed_ratio", "between"),
    ],
)
def test_unknown_and_impossible_scales_are_refused(values, scale, message):
    with pytest.raises(InputError, match=message):
        checked_scale(pd.DataFrame(values), scale, "t")


def test_other_ratios_become_log2():
    for scale, values in (("signed_ratio", [-4, 1, 2]), ("ln_ratio", np.log([0.25, 1, 2]))):
        np.testing.assert_allclose(to_log2(pd.DataFrame(values), scale)[0], [-2, 0, 1], atol=1e-6)
