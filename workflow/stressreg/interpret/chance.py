"""How well filters match a motif library by chance, and which filters do better than that.

Tomtom's own null is too kind: any filter's strongest segments resemble what is common in
promoters, and so do many known motifs.
"""

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from stressreg.expression.registry import CONTROLS
from stressreg.interpret.filters import strongest_segments, weight_matrix
from stressreg.terms import MOTIF_Q

_DRAWS, _LEAST, _BLOCK = 10, 600, 600


def untrained_motifs(
    width: int, filters: int, promoters: np.ndarray, seed: int
) -> list[np.ndarray]:
    """The motifs of enough random filters to judge a model that has this many."""
    rng, motifs = np.random.default_rng([seed, width]), list[np.ndarray]()
    while len(motifs) < max(_DRAWS * filters, _LEAST):
        kernel = rng.standard_normal((width, 4, _BLOCK), np.float32)
        motifs += map(weight_matrix, strongest_segments(kernel, promoters).bases)
    return motifs


def q_against_chance(filters: pd.DataFrame, untrained: dict[int, np.ndarray]) -> pd.Series:
    """The false discovery rate of each filter among its model's.

    `filters` has each one's `model`, `width` and best `p`, and `untrained` the best p of random
    filters by width. If a control beats those, then training as such brings matches about, and
    the control's filters set the bar as well.
    """

    def adjusted(shares: pd.Series) -> pd.Series:
        return shares.groupby(filters["model"]).transform(false_discovery_control)

    shares = pd.Series(1.0, filters.index)
    for width, own in filters.groupby("width")["p"]:
        shares[own.index] = (1 + _as_good(untrained[width], own)) / (1 + len(untrained[width]))
    passing = filters["model"][adjusted(shares) <= MOTIF_Q]
    for control in set(passing) & set(CONTROLS):
        null = filters["p"][filters["model"] == control].to_numpy()
        shares = shares.clip(lower=_as_good(null, filters["p"]) / len(null))
    return adjusted(shares)


def _as_good(null: np.ndarray, p: pd.Series) -> np.ndarray:
    """Ties count, since perfect matches to one motif all have the same p."""
    return np.searchsorted(np.sort(null), p.to_numpy() * (1 + 1e-6), "right")
