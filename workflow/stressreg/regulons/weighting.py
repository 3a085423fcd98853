"""From regulons to the model that reads activities, and the TFs that it cannot tell apart."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.special import expit
from sklearn.utils.extmath import randomized_svd

from stressreg.regulons.activity import ActivityModel, design, gene_scale
from stressreg.regulons.calibration import calibrated
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.network import Regulons

FAMILY_CORRELATION = 0.6
_PATTERNS, _CONDITIONS_PER_PATTERN, _PATTERN_SIZE = 8, 6, 0.02


def gene_weights(rank_score: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """A gene weighs more the surer a target it is, and the more it moves at all."""
    return np.asarray(expit(0.6 * (rank_score - 8)) * spread[:, None] ** 0.7)


def activity_model(
    regulons: Regulons, compendium: Compendium, label: Callable[[str], str]
) -> ActivityModel:
    weights = gene_weights(regulons.rank_score, compendium.spread)
    scaled = compendium.values * gene_scale(compendium.spread)
    count = min(_PATTERNS, scaled.shape[1] // _CONDITIONS_PER_PATTERN)
    axes, sizes, _ = randomized_svd(scaled, max(1, count), random_state=0)
    patterns = (axes * sizes / (sizes[0] + 1e-9))[:, :count] * _PATTERN_SIZE * len(axes) ** 0.5
    genes, tfs = regulons.planes.genes.to_numpy(str), regulons.planes.tfs.to_numpy(str)
    model = ActivityModel(genes, tfs, tfs, weights, compendium.spread, patterns, np.ones(len(tfs)))
    model = calibrated(model, compendium)
    return replace(model, families=_families(model, label))


def _families(model: ActivityModel, label: Callable[[str], str]) -> np.ndarray:
    """For each TF, the names of all in its group, whose weights correlate on average."""
    labels = pd.Series(map(label, model.tfs))
    if len(labels) < 2:
        return labels.to_numpy(str)
    x = design(model, np.ones(len(model.genes), bool))[0]
    x /= np.linalg.norm(x, axis=0) + 1e-9
    distances = (1 - x.T @ x)[np.triu_indices(len(labels), 1)].clip(0)
    tree = hierarchy.linkage(distances, "average")
    groups = hierarchy.fcluster(tree, 1 - FAMILY_CORRELATION, "distance")
    return labels.groupby(groups).transform(lambda own: "/".join(sorted(own))).to_numpy(str)
