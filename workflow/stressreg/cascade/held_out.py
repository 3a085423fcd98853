"""Ridge regression on held-out series, for a module's TFs and for random ones in their place."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.numerics.correlation import correlation
from stressreg.numerics.ridge import penalised

_FOLDS, _LEAST_SERIES, _PENALTY = 5, 3, 0.1
_DRAWS, _ENOUGH_HITS = (0, 100, 400, 2000), 10
_STRATA, _LEAST_STRATUM = 4, 40


def training_sets(conditions: pd.DataFrame) -> np.ndarray:
    """Folds x conditions. Whole series are held out, or stretches of time if series are few."""
    series = pd.factorize(conditions["series"])[0]
    fold = series % _FOLDS
    if series.max() + 1 < _LEAST_SERIES:
        place = np.lexsort((conditions["time"].to_numpy(float), series)).argsort()
        fold = place * _FOLDS // len(series)
    return np.asarray(fold != np.unique(fold)[:, None])


@dataclass(frozen=True)
class Regressions:
    """`inputs` is delays x TFs x conditions. Each of the `targets` has its `wiring` of TFs."""

    inputs: np.ndarray
    targets: np.ndarray
    wiring: list[np.ndarray]
    train: np.ndarray

    @property
    def spread(self) -> np.ndarray:
        return np.asarray(self.inputs[0].std(axis=1))

    def scores(self, stand_ins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row of TFs to use in place of 0, 1, ...: the held-out r, and each fold's delay.

        Every delay has as many weights, so a fold takes the one that fits its training set best.
        r is of deviations from the training mean, which itself runs against the held-out values.
        """
        weight = self.train / self.train.sum(axis=1, keepdims=True)
        each = weight[:, None, None]
        z = self.inputs - np.vecdot(self.inputs, each)[..., None]
        z /= np.sqrt(np.vecdot(np.square(z), each) + 1e-12)[..., None]
        fits, rests = [], (self.targets[:, None] - (self.targets @ weight.T)[..., None])
        error = np.zeros(())
        for rest, tfs in zip(rests[:, :, None, None], self.wiring, strict=True):
            x = z[:, :, stand_ins[:, tfs]]
            seen = x * each[:, None]
            slopes = np.linalg.solve(penalised(seen @ x.mT, _PENALTY), seen @ rest[..., None])
            fits.append((slopes.mT @ x)[..., 0, :])
            missed = np.vecdot(np.square(rest - fits[-1]), each)
            error = error + missed / (np.vecdot(np.square(rest), each) + 1e-12)
        delay, test = error.argmin(axis=1), ~self.train[:, None]
        folds, draws = np.ogrid[: len(weight), : len(stand_ins)]
        predicted = np.array([(fit[folds, delay, draws] * test).sum(axis=0) for fit in fits])
        observed = (rests[:, :, None] * test).sum(axis=1)
        return correlation(predicted, observed).mean(axis=0), delay


@functools.lru_cache(maxsize=8)
def _shuffles(tfs: int, seed: int) -> np.ndarray:
    """The identity, then permutations of ranks that keep each within its stratum."""
    stratum = np.arange(tfs) * np.clip(tfs // _LEAST_STRATUM, 1, _STRATA) // tfs
    keys = stratum + np.random.default_rng(seed).random((_DRAWS[-1], tfs))
    keys[0] = np.arange(tfs)
    return keys.argsort(axis=1)


def against_random(
    score: Callable[[np.ndarray], np.ndarray], spread: np.ndarray, seed: int
) -> tuple[float, float, float]:
    """The real TFs' score, the mean of random TFs of like `spread`, and p.

    A draw may hold the real TFs, so that p is no smaller than the number of TFs allows.
    """
    order, scores = spread.argsort(), np.empty(0)
    for start, stop in itertools.pairwise(_DRAWS):
        stand_ins = order[_shuffles(len(order), seed)[start:stop, order.argsort()]]
        scores = np.r_[scores, score(stand_ins)]
        reached = scores >= scores[0] - 1e-9
        if reached.sum() > _ENOUGH_HITS:
            break
    return scores[0], scores[1:].mean(), reached.mean() if scores[0] > 0 else 1.0
