"""Cascade fits per second, against a loop over SciPy's Levenberg-Marquardt, on one core each."""

import time

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit
from threadpoolctl import threadpool_limits

from stressreg.cascade.solver import native
from stressreg.cascade.solver.wiring import Network, Splits, correlation

OURS, THEIRS = 20_000, 400


def scipy_fit(
    edges: np.ndarray, x: np.ndarray, y: np.ndarray, start: np.ndarray, splits: Splits, steps: int
) -> tuple[float, int, float]:
    """One fit on samples in split order: its test correlation, evaluations and seconds.

    SciPy cannot stop on validation error, so it gets as many steps as our fit took, and the best
    weights on its path are picked afterwards, outside the timing.
    """
    n, known, (node, source) = (
        splits.training,
        splits.training + splits.validation,
        np.nonzero(edges),
    )
    x, y = (
        2 * (v - v[..., :n].min(-1, keepdims=True)) / np.ptp(v[..., :n], axis=-1, keepdims=True) - 1
        for v in (x, y)
    )
    path, matrix, count = [], np.zeros(edges.shape), len(source)
    # MINPACK needs as many residuals as weights, so spare rows stay zero.
    errors, slopes = np.zeros(max(n, len(start))), np.zeros((max(n, len(start)), len(start)))

    def hidden(w: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        matrix[node, source] = w[:count]
        return expit(matrix @ inputs + w[count : count + 2, None])

    def residuals(w: np.ndarray) -> np.ndarray:
        errors[:n] = w[-3:-1] @ hidden(w, x[:, :n]) + w[-1] - y[:n]
        return errors.copy()

    def jacobian(w: np.ndarray) -> np.ndarray:
        path.append(w.copy())
        h = hidden(w, x[:, :n])
        d = w[-3:-1, None] * h * (1 - h)
        slopes[:n] = np.vstack([d[node] * x[source, :n], d, h, np.ones(n)]).T
        return slopes.copy()

    began = time.perf_counter()
    result = least_squares(residuals, start, jacobian, method="lm", max_nfev=steps + 1, x_scale=1.0)
    seconds = time.perf_counter() - began
    outputs = np.array([w[-3:-1] @ hidden(w, x) + w[-1] for w in path])
    best = np.square(outputs - y)[:, n:known].sum(axis=1).argmin()
    return float(correlation(outputs[best, known:], y[known:])), result.nfev - 1, seconds


def compare(inputs: int, samples: int, rng: np.random.Generator) -> None:
    edges = np.array([np.arange(inputs) < inputs // 2, np.arange(inputs) >= inputs // 2])
    x = rng.normal(size=samples) + 0.7 * rng.normal(size=(inputs, samples))
    y = expit(edges @ x / inputs**0.5).sum(axis=0) + rng.normal(scale=0.2, size=samples)
    network, splits = Network(edges), Splits.random(samples, OURS, rng)
    began = time.perf_counter()
    ours = network.fit(x, np.arange(inputs), y[None], 0, splits)
    rate = OURS / (time.perf_counter() - began)
    starts = network.initial_weights(THEIRS).astype(float)
    fits = [
        scipy_fit(edges, x[:, order], y[order], start, splits, int(steps))
        for order, start, steps in zip(splits.orders, starts, ours.steps, strict=False)
    ]
    cc, steps, seconds = np.mean(fits, axis=0)
    print(
        f"{inputs:6} {samples:7} {rate:9,.0f} {1 / seconds:7,.0f} {rate * seconds:5.0f}x"
        f"   {ours.cc[:THEIRS].mean():.3f} {cc:.3f}"
        f"   {ours.steps[:THEIRS].mean():4.1f} {steps:4.1f}"
    )


if __name__ == "__main__":
    native.load()
    print("inputs samples    fits/s   SciPy  ratio   CC    SciPy   steps SciPy")
    with threadpool_limits(1):
        for samples in (28, 52):
            for inputs in (2, 4, 8, 15):
                compare(inputs, samples, np.random.default_rng([inputs, samples]))
