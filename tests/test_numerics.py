import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from stressreg.numerics.correlation import correlation, correlation_from_sums, pearson
from stressreg.numerics.ridge import ridge_weights


@given(st.integers(1, 12), st.integers(1, 12), st.floats(0.01, 100))
def test_stacked_ridges_are_scikit_learns(samples, inputs, penalty):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(3, samples, inputs)), rng.normal(size=(3, samples, 2))
    for a, b, weights in zip(x, y, ridge_weights(x, y, penalty), strict=True):
        expected = Ridge(penalty, fit_intercept=False).fit(a, b).coef_.T
        np.testing.assert_allclose(weights, expected, atol=1e-8)
        np.testing.assert_allclose(ridge_weights(a, b[:, 0], penalty), expected[:, 0], atol=1e-8)


@given(st.integers(3, 50))
def test_every_form_of_pearson_is_numpys(count):
    x, y = np.random.default_rng(count).normal(size=(2, count))
    sums = np.array([count, x.sum(), y.sum(), x @ x, y @ y, x @ y])
    forms = [pearson(x, y), correlation(x, np.array([y, y]))[1], correlation_from_sums(sums)]
    assert forms == pytest.approx([np.corrcoef(x, y)[0, 1]] * 3, abs=1e-6)


def test_a_constant_scores_zero_and_a_gap_is_not_hidden():
    assert pearson(np.ones(4), np.arange(4)) == 0
    assert np.isnan(pearson(np.array([1, 2, np.nan]), np.arange(3)))
