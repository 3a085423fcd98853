"""p- and q-values. SciPy has them too, but takes longer to import than a command takes to run."""

import numpy as np


def benjamini_hochberg(p: np.ndarray) -> np.ndarray:
    """The q-values of each column. A missing p stays missing and is not counted."""
    order = np.argsort(p, axis=0)[::-1]
    ranks = np.arange(len(p), 0, -1).reshape(-1, *[1] * (p.ndim - 1))
    q, tests = np.empty(p.shape), (~np.isnan(p)).sum(axis=0)
    lowest = np.fmin.accumulate(np.take_along_axis(p, order, 0) * tests / ranks, axis=0)
    np.put_along_axis(q, order, lowest.clip(max=1), 0)
    return q


def student_p(t: np.ndarray, degrees: int) -> np.ndarray:
    """Two-sided, for an even number of degrees of freedom, where it is a short polynomial."""
    rest = degrees / (degrees + np.square(t))
    terms = np.cumprod([1, *((2 * k - 1) / (2 * k) for k in range(1, degrees // 2))])
    p = 1 - np.sqrt(1 - rest) * np.polynomial.polynomial.polyval(rest, terms)
    return np.asarray(p.clip(1e-15))
