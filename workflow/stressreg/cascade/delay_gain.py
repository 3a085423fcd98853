"""Whether the TFs' earlier levels explain a gene beyond what their present levels do."""

from dataclasses import dataclass

import numpy as np

from stressreg.cascade.random_tfs import RandomTfs
from stressreg.cascade.sequential import sequential_p

# Variances are relative to that of the noise.
_PERSISTENCE, _CURVATURE, _EARLIER = (0, 0.4, 0.7, 0.9), (0, 3, 30), (0, 1, 5, 30, 300)
_SIMULATED, _RANDOM = 25, 5
"""The most draws from each null, in multiples of the permutations behind a delay's p."""
_BATCH, _FEWEST_CONTRASTS = 100, 3


def gain_p(
    shifted: np.ndarray,
    apart: np.ndarray,
    inputs: np.ndarray,
    random_tfs: RandomTfs,
    target: np.ndarray,
    permutations: int,
    rng: np.random.Generator,
) -> float:
    """The larger p of two nulls. `shifted` is TFs x steps x samples, and `inputs` indexes it.

    In one, the gene follows its TFs without delay. In the other it has nothing to do with them,
    but may answer stress late, so that the earlier levels of any TFs help.
    """
    if len(target) - len(inputs) - 1 < _FEWEST_CONTRASTS:
        return np.nan
    models = LagModels.of(shifted[inputs], apart)
    observed = models.likelihood(target[:, None])
    undelayed = models.contrasts @ models.roots[0, observed[0].argmax()]

    def simulated(count: int) -> np.ndarray:
        return _ratio(models.likelihood(undelayed @ rng.normal(size=(undelayed.shape[1], count))))

    def random(count: int) -> np.ndarray:
        others = (LagModels.of(shifted[tfs], apart) for tfs in random_tfs.draw(inputs, count, rng))
        return np.concatenate([_ratio(other.likelihood(target[:, None])) for other in others])

    (ratio,) = _ratio(observed)
    return max(
        sequential_p(ratio, simulated, _SIMULATED * (permutations + 1) - 1, _BATCH)[0],
        sequential_p(ratio, random, _RANDOM * (permutations + 1) - 1)[0],
    )


def _ratio(likelihood: np.ndarray) -> np.ndarray:
    """By how much the best model with earlier levels beats the best without."""
    return np.asarray(likelihood[1:].max(axis=(0, 1)) - likelihood[0].max(axis=0))


@dataclass(frozen=True)
class LagModels:
    """Gaussian models of a gene, with and without a linear term in the TFs' earlier levels.

    All are linear and smooth in the present levels, with noise that may persist within a series.
    `contrasts` (samples x contrasts) removes the linear part. `roots` are the Cholesky factors of
    the contrasts' covariance: variances of the earlier levels x other variances x contrasts².
    """

    contrasts: np.ndarray
    roots: np.ndarray

    @classmethod
    def of(cls, shifted: np.ndarray, apart: np.ndarray) -> "LagModels":
        """`shifted` is inputs x steps x samples, and `apart` comes from `steps_apart`."""
        shifted = shifted / (shifted[:, :1].std(axis=2, keepdims=True, dtype=float) + 1e-6)
        present, earlier = shifted[:, 0].T, np.concatenate(shifted[:, 1:]).T
        linear = np.c_[np.ones(len(present)), present]
        contrasts = np.linalg.qr(linear, "complete").Q[:, linear.shape[1] :]
        smooth = np.exp(-np.square(present[:, None] - present).mean(axis=-1) / 4)
        without = np.array([r**apart + c * smooth for r in _PERSISTENCE for c in _CURVATURE])
        added = np.multiply.outer(_EARLIER, earlier @ earlier.T / earlier.shape[1])
        covariance = contrasts.T @ without @ contrasts + (contrasts.T @ added @ contrasts)[:, None]
        return cls(contrasts, np.linalg.cholesky(covariance))

    def likelihood(self, genes: np.ndarray) -> np.ndarray:
        """Each model's restricted log likelihood for each column of `genes`, up to a constant."""
        squares = np.square(np.linalg.solve(self.roots, self.contrasts.T @ genes)).sum(axis=-2)
        volume = np.log(self.roots.diagonal(axis1=-2, axis2=-1)).sum(axis=-1, keepdims=True)
        return np.asarray(-volume - self.contrasts.shape[1] / 2 * np.log(squares + 1e-12))


def steps_apart(previous: np.ndarray) -> np.ndarray:
    """Samples x samples: the steps between two of one series, and infinity between series."""
    samples = np.arange(len(previous))
    apart, earlier, steps = np.full((len(samples),) * 2, np.inf), samples, 0
    while (has := earlier >= 0).any():
        apart[samples[has], earlier[has]] = steps
        earlier, steps = np.where(has, previous[earlier], -1), steps + 1
    return np.asarray(np.minimum(apart, apart.T))
