"""Class probabilities and intervals around a predicted value."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

COVERAGE = 0.9
_MOST_CELLS = 100_000


def _terms(predicted: np.ndarray, gene_spread: np.ndarray, levels: np.ndarray) -> list[np.ndarray]:
    severity = np.sqrt(np.square(levels).mean(axis=1))
    sizes = (np.abs(predicted) + 0.3, gene_spread[:, None] + 0.05, severity + 0.05)
    return [np.ones(1), *map(np.log, sizes)]


@dataclass(frozen=True)
class ErrorModel:
    """Errors are logistic, and wider for large changes, variable genes and severe stresses.

    `coefficients` gives the log of their scale. `reach` is the interval's half width in units of
    that scale, set so that it covers 90% of held-out cells.
    """

    coefficients: np.ndarray
    reach: np.ndarray

    @classmethod
    def fit(
        cls,
        predicted: np.ndarray,
        observed: np.ndarray,
        gene_spread: np.ndarray,
        levels: np.ndarray,
    ) -> "ErrorModel":
        """From genes x conditions of held-out predictions, NaN elsewhere."""
        cells = np.flatnonzero(np.isfinite(predicted + observed))
        cells = np.random.default_rng(0).permutation(cells)[:_MOST_CELLS]
        at = np.unravel_index(cells, predicted.shape)
        terms = _terms(predicted, gene_spread, levels)
        x = np.column_stack([np.broadcast_to(term, predicted.shape)[at] for term in terms])
        errors = np.abs(predicted[at] - observed[at]).astype(float) + 1e-4

        def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
            z = errors * np.exp(-x @ coefficients)
            value = np.mean(x @ coefficients + z + 2 * np.log1p(np.exp(-z)))
            return float(value), x.T @ (1 - z * np.tanh(z / 2)) / len(z)

        bounds = [(-10, 10)] + [(0, 1.5)] * (len(terms) - 1)
        coefficients = minimize(loss, np.zeros(len(terms)), jac=True, bounds=bounds).x
        return cls(
            coefficients, np.array(np.quantile(errors * np.exp(-x @ coefficients), COVERAGE))
        )

    def describe(
        self, predicted: np.ndarray, gene_spread: np.ndarray, levels: np.ndarray, threshold: float
    ) -> dict[str, np.ndarray]:
        terms = _terms(predicted, gene_spread, levels)
        scale = np.exp(sum(c * term for c, term in zip(self.coefficients, terms, strict=True)))
        down, up = (expit((sign * predicted - threshold) / scale) for sign in (-1, 1))
        return {
            "lower": predicted - self.reach * scale,
            "upper": predicted + self.reach * scale,
            "p_down": down,
            "p_baseline": 1 - down - up,
            "p_up": up,
        }
