"""Each gene's weights on the regulators: ridge regression that favours its close regulators."""

from dataclasses import dataclass

import numpy as np

from stressreg.expression.task import Task, squared_error

_CLOSE = 24


@dataclass(frozen=True)
class GeneRidge:
    """`penalty` is in units of a condition's mean squared length. `focus` 0 is plain ridge."""

    penalty: float
    focus: float = 0.0

    def weights(self, levels: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Genes x (regulators + 1), from conditions x regulators and complete genes x conditions.

        The intercept is penalised like a regulator: without stress, nothing should change.
        """
        x = with_intercept(levels).astype(float)
        size = np.square(x).sum(axis=1)
        penalty = self.penalty * size.mean()
        # Strong stresses are also noisier.
        trust = (size / size.mean()) ** -0.25
        x, y = x * trust[:, None], values * trust
        left, singular, right = np.linalg.svd(x, full_matrices=False)
        damped = singular**2 + penalty
        weights = (y @ left) * (singular / damped) @ right
        if not self.focus:
            return np.asarray(weights)
        # Correlation after partial whitening, so that the general stress response does not decide.
        a, b = (y @ left) * damped**-0.25, right.T * (singular * damped**-0.25)
        affinity = np.square(a @ (b / (np.linalg.norm(b, axis=1, keepdims=True) + 1e-12)).T)
        affinity = affinity * affinity * affinity + 1e-30
        close = np.argpartition(-affinity, min(_CLOSE, x.shape[1]) - 1, axis=1)[:, :_CLOSE]
        extra = np.take_along_axis(affinity, close, 1) / affinity.mean(axis=1, keepdims=True)
        # Lowering the penalty on a few weights is a low-rank change of the shared inverse.
        relief = penalty * (1 - 1 / (1 + self.focus * extra + 1e-9))
        inverse = (np.eye(x.shape[1]) - right.T * (singular**2 / damped) @ right) / penalty
        core = np.eye(close.shape[1]) / relief[:, None] - inverse[close[:, :, None], close[:, None]]
        pull = np.linalg.solve(core, np.take_along_axis(weights, close, 1)[..., None])[..., 0]
        spread = np.zeros_like(weights)
        np.put_along_axis(spread, close, pull, 1)
        return np.asarray(weights + spread @ inverse)


def with_intercept(levels: np.ndarray) -> np.ndarray:
    return np.column_stack([levels, np.ones(len(levels), levels.dtype)])


def tune(task: Task, levels: np.ndarray, filled: np.ndarray) -> tuple[GeneRidge, np.ndarray]:
    """The best settings, and their predictions for the cells on which they were judged."""
    if task.split.new_conditions:
        candidates = [GeneRidge(p, f) for p in (0.06, 0.15, 0.4, 1.0) for f in (0.0, 0.15, 0.5)]
        # A thousand genes are plenty to choose two numbers.
        genes = slice(None, None, max(1, len(filled) // 1000))
    else:
        candidates, genes = [GeneRidge(p) for p in (1e-6, 1e-4, 1e-2)], slice(None)
    turns = [(np.isfinite(values).any(axis=0), held) for values, held in task.tuning()]

    def held_out(ridge: GeneRidge, genes: slice) -> np.ndarray:
        predicted = np.full(filled[genes].shape, np.nan, np.float32)
        for seen, held in turns:
            columns = held.any(axis=0)
            weights = ridge.weights(levels[seen], filled[genes][:, seen])
            values = weights @ with_intercept(levels[columns]).T
            predicted[:, columns] = np.where(held[genes][:, columns], values, np.nan)
        return predicted

    def error(ridge: GeneRidge) -> float:
        predicted = held_out(ridge, genes)
        return squared_error(predicted, task.values[genes], np.isfinite(predicted))

    best = min(candidates, key=error)
    return best, held_out(best, slice(None))
