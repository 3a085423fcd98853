"""Known motifs as a starting point for filters."""

import numpy as np


def choose_motifs(sites: np.ndarray, loadings: np.ndarray, count: int) -> list[int]:
    """Forward selection: the columns of `sites` that in turn explain most of `loadings`."""
    sites = (sites - sites.mean(axis=0)) / (sites.std(axis=0) + 1e-6)
    gram, association = sites.T @ sites, sites.T @ loadings
    chosen = []
    for _ in range(min(count, sites.shape[1])):
        best = int(np.square(association).sum(axis=1).argmax())
        share = gram[:, best] / (gram[best, best] + 1e-3)
        association = association - np.outer(share, association[best])
        gram = gram - np.outer(share, gram[best])
        chosen.append(best)
    return chosen


def as_filter(matrix: np.ndarray, width: int) -> np.ndarray:
    """A motif's most informative `width` positions, centred, as weights around zero."""
    if len(matrix) > width:
        information = (matrix * np.log(matrix + 1e-9)).sum(axis=1)
        start = np.convolve(information, np.ones(width), "valid").argmax()
        matrix = matrix[start : start + width]
    spare = width - len(matrix)
    return np.pad(matrix - 0.25, ((spare // 2, spare - spare // 2), (0, 0)))
