"""Pearson's r. A constant predicts nothing, and so scores 0."""

import numpy as np


def correlation(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Along the last axis, in the precision of the arrays."""
    a, b = (v - v.sum(axis=-1, keepdims=True) / max(1, v.shape[-1]) for v in (a, b))
    spread_a, spread_b = np.vecdot(a, a), np.vecdot(b, b)
    varies = (spread_a > 1e-10) & (spread_b > 1e-10)
    return np.where(varies, np.vecdot(a, b) / np.sqrt(np.where(varies, spread_a * spread_b, 1)), 0)


def pearson(a: np.ndarray, b: np.ndarray) -> float:
    """Of two vectors, in double precision. NaN if either has a gap."""
    a, b = np.asarray(a, float), np.asarray(b, float)
    return np.nan if np.isnan(a + b).any() else float(correlation(a, b))


def correlation_from_sums(sums: np.ndarray) -> np.ndarray:
    """From the count and the sums of x, y, xx, yy and xy on the last axis, which can be pooled."""
    n, x, y, xx, yy, xy = np.moveaxis(sums, -1, 0)
    spread = np.maximum(xx - x * x / n, 0) * np.maximum(yy - y * y / n, 0)
    return np.asarray((xy - x * y / n) / (np.sqrt(spread) + 1e-9))
