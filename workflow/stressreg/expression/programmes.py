"""Expression programmes: the few profiles over conditions from which genes' responses are mixed."""

from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd


@dataclass(frozen=True)
class Programmes:
    """Principal components. `profiles` is programmes x conditions."""

    mean: np.ndarray
    profiles: np.ndarray

    @classmethod
    def fit(cls, filled: np.ndarray, count: int) -> "Programmes":
        mean = filled.mean(axis=0)
        return cls(
            mean, randomized_svd(filled - mean, min(count, *filled.shape), random_state=0)[2]
        )

    def loadings(self, filled: np.ndarray) -> np.ndarray:
        return np.asarray((filled - self.mean) @ self.profiles.T, np.float32)

    def values(self, loadings: np.ndarray) -> np.ndarray:
        return np.asarray(loadings @ self.profiles[: loadings.shape[1]] + self.mean)
