"""Regulator levels as a model's input, with gaps filled as the training conditions suggest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.expression.task import Task, mean_of

MAX_LOG2 = 30
"""A billion-fold change, which is beyond the range of any array or sequencing run."""


def check_levels(levels: pd.DataFrame) -> None:
    """Refuses samples x regulators that hold a value which no log2 ratio takes."""
    values = levels.to_numpy(float)
    rows, columns = np.nonzero(np.abs(values) > MAX_LOG2)
    if len(rows):
        cells = (
            f"{values[r, c]:g} for {levels.columns[c]} in {levels.index[r]}"
            for r, c in zip(rows, columns, strict=True)
        )
        raise InputError(
            f"impossible regulator levels: {some(cells, 3)}. A log2 ratio lies between "
            f"-{MAX_LOG2} and {MAX_LOG2}. If such a number marks a missing value, leave its cell "
            "empty; if the table does not hold log2 ratios, give its scale with --scale"
        )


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
                known = self.basis[~gaps]
                gram = known.T @ known + self.noise * np.eye(known.shape[1])
                row[gaps] = self.basis[gaps] @ np.linalg.solve(gram, known.T @ row[~gaps])
        return centred + self.centre
