import subprocess
import sys

import numpy as np
import pytest
from conftest import REPO
from hypothesis import given
from hypothesis import strategies as st
from numba import njit
from scipy.optimize import least_squares
from scipy.special import expit

from stressreg.cascade.solver import kernel
from stressreg.cascade.solver.wiring import Network, Splits
from stressreg.numerics.correlation import correlation

EDGES = np.array([[1, 1, 0], [0, 1, 1]], bool)


def output(weights, x):
    """The same network in double precision, written with matrices."""
    edges = np.zeros(EDGES.shape)
    edges[EDGES] = weights[:4]
    return weights[6:8] @ expit(edges @ x + weights[4:6, None]) + weights[8]


@njit
def run_kernel(x, weights, first, source, hidden, out, jacobian):
    kernel.forward(x, weights, first, source, hidden, out)
    kernel.jacobian(x, weights, first, source, hidden, jacobian)


@given(st.integers(0, 999))
def test_outputs_and_jacobian_against_finite_differences(seed):
    rng = np.random.default_rng(seed)
    x, weights = rng.uniform(-1, 1, (3, 7, 16)), rng.normal(scale=3, size=(9, 16))
    hidden, out, jacobian = (np.zeros((rows, 16), np.float32) for rows in (2 * 7, 7, 9 * 7))
    arguments = (np.float32(x).reshape(-1, 16), np.float32(weights), *Network(EDGES).layout, hidden)
    run_kernel(*arguments, out, jacobian)
    for lane in range(16):
        w, inputs = weights[:, lane], x[..., lane]
        slopes = [(output(w + h, inputs) - output(w - h, inputs)) / 2e-6 for h in 1e-6 * np.eye(9)]
        np.testing.assert_allclose(out[:, lane], output(w, inputs), atol=1e-4)
        np.testing.assert_allclose(jacobian[:, lane].reshape(9, 7), slopes, atol=1e-4)


def problem(samples, noise):
    rng = np.random.default_rng(1)
    x = rng.uniform(-1, 1, (3, samples))
    truth = np.array([3, -2, 2, 4, 0.5, -1, 1.5, -1, 0.2])
    return x, output(truth, x) + rng.normal(scale=noise, size=samples), truth


def test_the_optimum_is_scipys():
    x, y, truth = problem(90, 0.05)
    best = least_squares(lambda w: output(w, x[:, :80]) - y[:80], truth, method="lm")
    fits = Network(EDGES).fit(
        x, np.arange(3), y[None], 0, Splits(np.tile(np.arange(90), (16, 1)), 80, 0)
    )
    assert np.median(fits.training_error) == pytest.approx(np.mean(best.fun**2), rel=1e-3)
    np.testing.assert_allclose(
        fits.predicted[fits.training_error.argmin()], output(best.x, x[:, 80:]), atol=2e-3
    )


def test_more_weights_than_samples_fit_exactly():
    x, y, _ = problem(10, 0.05)
    fits = Network(EDGES).fit(
        x, np.arange(3), y[None], 0, Splits(np.tile(np.arange(10), (16, 1)), 6, 0)
    )
    assert np.median(fits.training_error) < 1e-8


def test_a_fit_depends_neither_on_other_fits_nor_on_its_test_targets():
    x, y, _ = problem(30, 0.2)
    network, splits = Network(EDGES), Splits.random(30, 50, np.random.default_rng(0))
    together = network.fit(x, np.arange(3), y[None], 0, splits).predicted
    backwards = network.fit(x, np.arange(3), y[None], 0, splits, np.arange(50)[::-1]).predicted
    np.testing.assert_array_equal(together, backwards[::-1])
    y[splits.test[7]] = 99
    np.testing.assert_array_equal(
        network.fit(x, np.arange(3), y[None], 0, splits, np.array([7])).predicted[0], together[7]
    )


def test_constants_score_zero_and_bad_indices_are_refused():
    x, y, _ = problem(20, 0.1)
    network, splits = Network(EDGES), Splits.random(20, 20, np.random.default_rng(0))
    assert not network.fit(0 * x, np.arange(3), y[None], 0, splits).cc.any()
    assert not network.fit(x, np.arange(3), np.ones((1, 20)), 0, splits).cc.any()
    assert correlation(x[0], y) == pytest.approx(np.corrcoef(x[0], y)[0, 1])
    with pytest.raises(IndexError):
        network.fit(x, np.array([0, 1, 3]), y[None], 0, splits)


def test_gene_jobs_import_nothing_heavy():
    code = "import sys, stressreg.cascade.gene_fits; print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], cwd=REPO / "workflow", text=True
    ).split()
    assert "numpy" in modules
    assert not {"tensorflow", "keras", "pandas", "numba", "scipy"} & {*modules}
