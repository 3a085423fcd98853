"""Class probabilities and intervals around a predicted value."""

from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, ndtri

COVERAGE = 0.9
_MOST_CELLS = 100_000
_CALIBRATED, _EXTRAPOLATED = 1.5, 2.0
"""In multiples of the training severity: where the held-out errors give way to extrapolation."""


def severity_of(levels: np.ndarray) -> np.ndarray:
    """Each condition's root mean square level."""
    return np.asarray(np.sqrt(np.square(levels).mean(axis=1)))


@dataclass(frozen=True)
class Forecast:
    """Genes x conditions of predictions, and what their errors depend on besides the gene.

    `unstressed` is each gene's prediction at levels of 0. `distance` is each condition's `severity`
    over that of the training levels. `gap_variance` is what missing levels add to each cell.
    """

    predicted: np.ndarray
    unstressed: np.ndarray
    severity: np.ndarray
    distance: np.ndarray
    gap_variance: np.ndarray


def _terms(
    predicted: np.ndarray, gene_spread: np.ndarray, severity: np.ndarray
) -> list[np.ndarray]:
    sizes = (np.abs(predicted) + 0.3, gene_spread[:, None] + 0.05, severity + 0.05)
    return [np.ones(1), *map(np.log, sizes)]


@dataclass(frozen=True)
class ErrorModel:
    """Errors are logistic, and wider for large changes, variable genes and severe stresses.

    `coefficients` gives the log of their scale. `reach` is the interval's half width in units of
    that scale, set so that it covers 90% of held-out cells. `noise_share` is the part of a
    typical squared error that does not grow with the levels; its default serves a file without
    one.
    """

    coefficients: np.ndarray
    reach: np.ndarray
    noise_share: np.ndarray = field(default_factory=lambda: np.array(0.4))

    @classmethod
    def fit(
        cls,
        predicted: np.ndarray,
        observed: np.ndarray,
        gene_spread: np.ndarray,
        levels: np.ndarray,
        fitted: np.ndarray | None = None,
    ) -> "ErrorModel":
        """From genes x conditions of held-out predictions, NaN elsewhere.

        `fitted` predicts the same cells after training on them, if whole conditions were held out.
        """
        cells = np.flatnonzero(np.isfinite(predicted + observed))
        cells = np.random.default_rng(0).permutation(cells)[:_MOST_CELLS]
        at = np.unravel_index(cells, predicted.shape)
        terms = _terms(predicted, gene_spread, severity_of(levels))
        x = np.column_stack([np.broadcast_to(term, predicted.shape)[at] for term in terms])
        errors = np.abs(predicted[at] - observed[at]).astype(float) + 1e-4

        def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
            z = errors * np.exp(-x @ coefficients)
            value = np.mean(x @ coefficients + z + 2 * np.log1p(np.exp(-z)))
            return float(value), x.T @ (1 - z * np.tanh(z / 2)) / len(z)

        bounds = [(-10, 10)] + [(0, 1.5)] * (len(terms) - 1)
        coefficients = minimize(loss, np.zeros(len(terms)), jac=True, bounds=bounds).x
        reach = np.quantile(errors * np.exp(-x @ coefficients), COVERAGE)
        share = _noise_share(predicted, observed, levels, fitted)
        return cls(coefficients, np.array(reach), np.array(share))

    def _fitted_scale(
        self, predicted: np.ndarray, gene_spread: np.ndarray, severity: np.ndarray
    ) -> np.ndarray:
        terms = _terms(predicted, gene_spread, severity)
        return np.asarray(np.exp(sum(c * t for c, t in zip(self.coefficients, terms, strict=True))))

    def _scale(self, forecast: Forecast, gene_spread: np.ndarray) -> np.ndarray:
        scale = self._fitted_scale(forecast.predicted, gene_spread, forecast.severity)
        far = forecast.distance > _CALIBRATED
        # Take the error at levels of the usual size. Its noise stays as they grow, while the
        # error of the weights grows with them.
        times, rest = forecast.distance[far], forecast.unstressed
        usual = rest + (forecast.predicted[:, far] - rest) / times
        grown = self._fitted_scale(usual, gene_spread, forecast.severity[far] / times)
        grown *= np.sqrt(self.noise_share + (1 - self.noise_share) * times**2)
        trust = np.interp(times, (_CALIBRATED, _EXTRAPOLATED), (0, 1))
        scale[:, far] += trust * np.maximum(grown - scale[:, far], 0)
        # The filled levels' error is near normal, and adds to the interval as such.
        per_scale = ndtri((1 + COVERAGE) / 2) / self.reach
        return np.asarray(np.sqrt(scale**2 + per_scale**2 * forecast.gap_variance))

    def describe(
        self, forecast: Forecast, gene_spread: np.ndarray, threshold: float
    ) -> dict[str, np.ndarray]:
        predicted, scale = forecast.predicted, self._scale(forecast, gene_spread)
        down, up = (expit((sign * predicted - threshold) / scale) for sign in (-1, 1))
        return {
            "lower": predicted - self.reach * scale,
            "upper": predicted + self.reach * scale,
            "p_down": down,
            "p_baseline": 1 - down - up,
            "p_up": up,
        }


def _noise_share(
    predicted: np.ndarray, observed: np.ndarray, levels: np.ndarray, fitted: np.ndarray | None
) -> float:
    """The lower of two upper bounds on the noise, over the held-out mean squared error.

    One follows the conditions' errors back to levels of 0. The other is the geometric mean of
    training and held-out error, which is the noise for an unbiased regression.
    """
    squared = np.square(predicted - observed, dtype=float)
    held = np.isfinite(squared)
    total, used = squared[held].mean() + 1e-12, held.any(axis=0)
    bounds, size = [1.0], np.square(severity_of(levels[used]), dtype=float)
    if len(size) > 3 and size.std() > 1e-6 * size.mean():
        line, covariance = np.polyfit(size, np.nanmean(squared[:, used], axis=0), 1, cov=True)
        bounds.append((line[1] + np.sqrt(covariance[1, 1])) / total)
    if fitted is not None:
        bounds.append(np.sqrt(np.square(fitted - observed)[held].mean() / total))
    return max(0.0, float(min(bounds)))
