"""From the numbers of a motif file, whether counts, probabilities or log-odds, to probabilities."""

import numpy as np

_LOG_BASES = (2.0, np.e, 10.0)
_GC_CONTENTS = sorted(np.linspace(0.2, 0.8, 61), key=lambda gc: abs(gc - 0.5))
_THIN = 0.05


def probabilities(name: str, rows: object) -> np.ndarray:
    """Positions x ACGT, each row summing to 1. A negative number marks a matrix of log-odds."""
    try:
        matrix = np.array(rows, float)
    except ValueError:
        matrix = np.empty(0)
    if matrix.ndim != 2 or matrix.shape[1] != 4 or not np.isfinite(matrix).all():
        raise ValueError(f"{name} needs four numbers at each position, one for each base")
    if not matrix.any():
        raise ValueError(f"{name} holds only zeros")
    if matrix.min() < 0:
        matrix = _undo_logarithm(matrix)
    # A position that next to no site covers, such as a spacer, says little about its base.
    totals = matrix.sum(axis=1, keepdims=True)
    matrix = matrix + np.maximum(_THIN * totals.max() - totals, 0) / 4
    return np.asarray(matrix / matrix.sum(axis=1, keepdims=True))


def _undo_logarithm(scores: np.ndarray) -> np.ndarray:
    """No format states the base or the background: the right pair makes each row sum to 1."""
    backgrounds = [np.array([1 - gc, gc, gc, 1 - gc]) / 2 for gc in _GC_CONTENTS]
    if scores.max() <= 0:
        backgrounds = [np.ones(4)]  # Logarithms of the probabilities themselves.
    readings = (b * base ** scores.clip(-99, 99) for b in backgrounds for base in _LOG_BASES)
    best = min(readings, key=lambda matrix: np.square(np.log(matrix.sum(axis=1))).sum())
    return np.asarray(best / best.sum(axis=1, keepdims=True))
