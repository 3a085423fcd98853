"""The `ridge` baseline: each gene's regression on the regulator levels."""

import numpy as np

from stressreg.expression.baselines.problem import Columns, Problem
from stressreg.expression.completion import Gaussian
from stressreg.expression.scaling import LevelScaling
from stressreg.expression.task import Task, squared_error
from stressreg.numerics.ridge import penalised

_PENALTIES = (0.01, 0.03, 0.1, 0.2, 0.4, 1.0, 3.0)
"""In units of a condition's mean squared length, so that they suit any number of regulators."""


def predict(problem: Problem) -> Columns:
    return problem.answer(predict_ridge(problem.task))


def ridge(values: np.ndarray, levels: np.ndarray, penalty: float) -> np.ndarray:
    """Each gene's ridge regression on the regulators, fitted to that gene's known values.

    Filling a gene's gaps with their conditional mean under the regression's kernel leaves its
    solution unchanged, so all genes share one solve. Unseen genes get the mean of the others.
    """
    known = np.isfinite(values)
    genes, seen = known.any(axis=1), known.any(axis=0)
    centred = (levels - levels[seen].mean(axis=0)).astype(float)
    kernel = centred @ centred[seen].T
    size = np.trace(kernel[seen]) / seen.sum() + 1e-9
    kernel += size  # The intercept, which is next to unpenalised.
    precision = np.linalg.inv(penalised(kernel[seen], penalty * size))
    filled = Gaussian(np.zeros(seen.sum()), precision).fill(values[np.ix_(genes, seen)])[0]
    predicted = np.empty(values.shape)
    predicted[genes] = filled @ (precision @ kernel.T)
    predicted[~genes] = predicted[genes].mean(axis=0)
    return predicted


def predict_ridge(task: Task, levels: np.ndarray | None = None) -> np.ndarray:
    """Predictions for the task's conditions, or for other `levels` (conditions x regulators)."""
    fill = LevelScaling.fit(task)
    own = fill(task.levels)
    errors = sum(
        np.array([squared_error(ridge(values, own, p), task.values, held) for p in _PENALTIES])
        for values, held in task.tuning()
    )
    penalty = _PENALTIES[np.argmin(errors)]
    if levels is None:
        return ridge(task.final, own, penalty)
    padded = np.pad(task.final, ((0, 0), (0, len(levels))), constant_values=np.nan)
    return ridge(padded, np.vstack([own, fill(levels)]), penalty)[:, len(own) :]
