"""False discovery rates. SciPy has them too, in a module that takes a second to import."""

import numpy as np


def benjamini_hochberg(p: np.ndarray) -> np.ndarray:
    """The q-values of each column."""
    order = np.argsort(p, axis=0)[::-1]
    ranks = np.arange(len(p), 0, -1).reshape(-1, *[1] * (p.ndim - 1))
    q = np.empty(p.shape)
    lowest = np.minimum.accumulate(np.take_along_axis(p, order, 0) * len(p) / ranks, axis=0)
    np.put_along_axis(q, order, lowest.clip(max=1), 0)
    return q
