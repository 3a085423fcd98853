"""Fills a genes x conditions matrix from each gene's other conditions, by Gaussian EM."""

from dataclasses import dataclass

import numpy as np

from stressreg.expression.task import mean_of

MAX_CONDITIONS = 256
"""Wider tables are filled in groups of conditions, which keeps the time linear."""


@dataclass(frozen=True)
class Gaussian:
    """Every gene's profile is a draw from one normal distribution over conditions."""

    mean: np.ndarray
    precision: np.ndarray

    @classmethod
    def fit(cls, values: np.ndarray, shrinkage: float, rounds: int = 8) -> "Gaussian":
        values = values[np.isfinite(values).any(axis=1)].astype(float)
        mean = mean_of(values, axis=0)
        filled, spread = np.where(np.isnan(values), mean, values), np.zeros(1)
        floor = (shrinkage * np.nanvar(values) + 1e-9) * np.eye(len(mean))
        for _ in range(rounds):
            mean = filled.mean(axis=0)
            covariance = ((filled - mean).T @ (filled - mean) + spread) / len(values)
            model = cls(mean, np.linalg.inv(covariance + floor))
            filled, spread = model.fill(values)
        return model

    def leave_one_out(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's conditional mean given the gene's other known cells, and its spread."""
        filled = self.fill(values)[0]
        sharpness = np.tile(np.diag(self.precision), (len(values), 1))
        for row, gaps in zip(sharpness, np.isnan(values), strict=True):
            coupling = self.precision[gaps]
            row -= (np.linalg.solve(coupling[:, gaps], coupling) * coupling).sum(axis=0)
            row[gaps] = 1
        return filled - (filled - self.mean) @ self.precision / sharpness, sharpness**-0.5

    def fill(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`values` with each gap at its conditional mean, and the gaps' summed covariance."""
        width = len(self.mean)
        gaps = np.isnan(values)
        centred = np.where(gaps, 0.0, values - self.mean)
        pull = centred @ self.precision
        spread = np.zeros(width * width)
        counts = gaps.sum(axis=1)
        for count in np.unique(counts[(counts > 0) & (counts < width)]):
            same = np.flatnonzero(counts == count)
            for rows in np.array_split(same, 1 + len(same) * count**2 // 2**22):
                columns = np.nonzero(gaps[rows])[1].reshape(len(rows), count)
                pairs = columns[:, :, None] * width + columns[:, None, :]
                covariance = np.linalg.inv(self.precision.ravel()[pairs])
                at = (rows[:, None], columns)
                centred[at] = -np.einsum("gij,gj->gi", covariance, pull[at])
                spread += np.bincount(pairs.ravel(), covariance.ravel(), width * width)
        return centred + self.mean, spread.reshape(width, width)


def condition_groups(values: np.ndarray) -> list[np.ndarray]:
    """Runs of neighbouring conditions, leaving out those that have no value."""
    seen = np.flatnonzero(np.isfinite(values).any(axis=0))
    return np.array_split(seen, -(-len(seen) // MAX_CONDITIONS))


def complete(values: np.ndarray, shrinkage: float) -> np.ndarray:
    """An unseen gene gets the conditions' means, and an unseen condition the gene's mean."""
    filled = np.repeat(mean_of(values, axis=1)[:, None], values.shape[1], axis=1)
    for group in condition_groups(values):
        filled[:, group] = Gaussian.fit(values[:, group], shrinkage).fill(values[:, group])[0]
    return filled
