"""Log-odds scores of a weight matrix in every window of every promoter, and their p-values."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

_STEPS = 128
"""Scores are whole multiples of 1/128 bit, so that sums and their distribution are exact."""
_PSEUDOCOUNT = 0.01
_WORD, _CODES = 6, 5
_BASES_PER_BLOCK = 2**15


def base_frequencies(promoters: np.ndarray) -> np.ndarray:
    """Of ACGT on both strands. A handful of promoters gives nearly equal ones."""
    counts = np.array([np.count_nonzero(promoters == base) for base in range(4)]) + 100
    return np.asarray((counts + counts[::-1]) / (2 * counts.sum()))


def log_odds(matrix: np.ndarray, background: np.ndarray) -> np.ndarray:
    """Positions x ACGT, in bits."""
    odds = (matrix / background + _PSEUDOCOUNT) / (1 + _PSEUDOCOUNT)
    return np.asarray(np.round(_STEPS * np.log2(odds)) / _STEPS)


def score_cut(weights: np.ndarray, background: np.ndarray, p: float) -> float:
    """The lowest score that a random window reaches with a chance of at most `p`, on one strand.

    It lies above every score if even the best word is more common than that.
    """
    lowest = weights.min(axis=1, keepdims=True)
    chances = np.ones(1)
    for steps in np.round(_STEPS * (weights - lowest)).astype(int):
        grown = np.zeros(len(chances) + steps.max())
        for step, frequency in zip(steps, background, strict=True):
            grown[step : step + len(chances)] += frequency * chances
        chances = grown
    too_common = np.count_nonzero(np.cumsum(chances[::-1]) > p)
    return float(lowest.sum() + too_common / _STEPS)


class WindowScanner:
    """Scores promoters (genes x positions, as codes) by looking up six bases at a time."""

    def __init__(self, promoters: np.ndarray) -> None:
        self.length = promoters.shape[1]
        padded = np.pad(promoters, ((0, 0), (0, _WORD - 1)))
        self._words = np.zeros(promoters.shape, np.uint16)
        for offset in range(_WORD):
            self._words *= _CODES
            self._words += padded[:, offset : offset + self.length].astype(np.uint16)

    def scores(self, weights: np.ndarray) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """Blocks of genes that fit the processor's cache, with the scores of either strand.

        Scores are genes x window starts. N scores as the worst base of its position.
        """
        windows = self.length - len(weights) + 1
        if windows < 1:
            return
        # One complex number holds both strands, which halves the look-ups.
        forward, reverse = (
            np.column_stack([w, w.min(axis=1)]) for w in (weights, weights[::-1, ::-1])
        )
        both = np.pad(forward + 1j * reverse, ((0, -len(weights) % _WORD), (0, 0)))
        tables = [
            reduce(np.add.outer, part).ravel()
            for part in both.astype(np.complex64).reshape(-1, _WORD, _CODES)
        ]
        step = max(1, _BASES_PER_BLOCK // self.length)
        for first in range(0, len(self._words), step):
            genes = slice(first, first + step)
            words = self._words[genes].astype(np.intp)
            total = tables[0].take(words, mode="wrap")[:, :windows]
            for number, table in enumerate(tables[1:], 1):
                start = number * _WORD
                total += table.take(words, mode="wrap")[:, start : start + windows]
            yield genes, total.real, total.imag
