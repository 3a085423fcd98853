"""Regulator levels as a model's input, with gaps filled as the training conditions suggest."""

from dataclasses import dataclass

import numpy as np

from stressreg.expression.task import Task, mean_of
from stressreg.numerics.ridge import penalised, ridge_weights

_PRIOR_REGULATORS = 3


@dataclass(frozen=True)
class LevelScaling:
    """`centre` is each regulator's mean. `basis` (R x rank) holds their main joint patterns."""

    centre: np.ndarray
    basis: np.ndarray
    noise: np.ndarray

    @classmethod
    def fit(cls, task: Task) -> "LevelScaling":
        levels = task.levels[task.seen]
        centre = mean_of(levels, axis=0)
        centred = np.nan_to_num(levels - centre)
        _, strength, patterns = np.linalg.svd(centred / np.sqrt(len(levels)), full_matrices=False)
        rank = min(30, max(1, len(strength) // 3))
        noise = np.square(strength[rank:]).sum() / levels.shape[1] + 1e-3
        return cls(centre, patterns[:rank].T * strength[:rank], np.array(noise))

    def __call__(self, levels: np.ndarray) -> np.ndarray:
        """Conditions x regulators. A gap gets its expected value given the other regulators."""
        centred = (levels - self.centre).astype(np.float32)
        for row in centred:
            gaps = np.isnan(row)
            if gaps.any():
                patterns = ridge_weights(self.basis[~gaps], row[~gaps], self.noise)
                row[gaps] = self.basis[gaps] @ patterns
        return centred + self.centre

    @property
    def severity(self) -> float:
        """The root mean square of the training levels."""
        variance = np.square(self.basis).sum(axis=1) + self.noise
        return float(np.sqrt(np.mean(variance + np.square(self.centre))))

    def gap_variance(
        self, levels: np.ndarray, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """What the filled levels leave open: the variance of `weights @ levels`, and of a level.

        The first is genes x conditions, and the second each condition's mean over regulators.
        Levels follow a Student's t, so the further a condition's known ones lie from the training
        patterns, the less certain are its gaps.
        """
        through, own = np.zeros((len(weights), len(levels)), np.float32), np.zeros(len(levels))
        patterns, pattern_of = np.unique(np.isnan(levels), axis=0, return_inverse=True)
        for number in np.flatnonzero(patterns.any(axis=1)):
            gaps, rows = patterns[number], pattern_of.ravel() == number
            known, centred = self.basis[~gaps], (levels[rows] - self.centre)[:, ~gaps]
            gram = penalised(known.T @ known, self.noise)
            root = np.linalg.inv(np.linalg.cholesky(gram)).T
            unexplained = np.square(centred).sum(axis=1) - np.square(centred @ known @ root).sum(1)
            noise = (unexplained.clip(0) + _PRIOR_REGULATORS * self.noise) / (
                len(known) + _PRIOR_REGULATORS - 2
            )
            shared, used = (self.basis[gaps] @ root).astype(np.float32), weights[:, gaps]
            size = np.square(used @ shared).sum(axis=1) + np.square(used).sum(axis=1)
            through[:, rows] = np.outer(size, noise)
            own[rows] = noise * (np.square(shared).sum() + gaps.sum()) / len(gaps)
        return through, own
