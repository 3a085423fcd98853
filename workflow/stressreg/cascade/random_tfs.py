"""Random TFs that resemble a cascade's own, so that only their tie to the gene differs."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

_MOST_STRATA, _TFS_PER_STRATUM = 4, 10
# Leaves a choice where few regulations are documented: all TFs share this many further uses.
_SPARE_USES = 10


def count_uses(
    jobs: list[dict[str, Any]], possible: list[list[str]], tfs: list[str]
) -> dict[str, list[int]]:
    """For each module, how often each of `tfs` is an input elsewhere.

    That is in the other modules' jobs, and in the upstream lists of all `possible` module TFs.
    Well-studied stress TFs are picked most, and they predict any gene that answers stress.
    """
    own: dict[str, Counter[str]] = defaultdict(Counter)
    for job in jobs:
        own[job["module"]].update({up for inputs in job["cascade"].values() for up in inputs})
    total = sum(own.values(), Counter(up for inputs in possible for up in inputs))
    return {module: [total[tf] - uses[tf] for tf in tfs] for module, uses in own.items()}


@dataclass(frozen=True)
class RandomTfs:
    """For each TF, its stratum of variance and its weight in a draw."""

    stratum: np.ndarray
    weight: np.ndarray

    @classmethod
    def matching(cls, profiles: np.ndarray, uses: np.ndarray, allowed: np.ndarray) -> "RandomTfs":
        """`uses` comes from `count_uses`, and `allowed` marks the rows that may be drawn."""
        weight = np.where(allowed, uses + _SPARE_USES / len(uses), 0)
        share, order = weight / weight.sum(), profiles.var(axis=1).argsort()
        strata = np.clip(1 // (_TFS_PER_STRATUM * (share @ share)), 1, _MOST_STRATA)
        below = (share[order].cumsum() - share[order] / 2)[order.argsort()]
        return cls(np.minimum(below * strata, strata - 1).astype(int), weight)

    def draw(self, inputs: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
        """`count` sets of different TFs, each from the stratum of the input that it replaces.

        The cascade's own TFs stay in the draw. Without them, a cascade that held the gene's best
        predictor by luck would beat every draw, and its p would be far too small.
        """
        drawn = np.empty((count, len(inputs)), int)
        for stratum in set(self.stratum[inputs].tolist()):
            places = np.flatnonzero(self.stratum[inputs] == stratum)
            pool = np.flatnonzero((self.stratum == stratum) & (self.weight > 0))
            waits = rng.exponential(size=(count, len(pool))) / self.weight[pool]
            drawn[:, places] = rng.permuted(pool[waits.argsort()[:, : len(places)]], axis=1)
        return drawn
