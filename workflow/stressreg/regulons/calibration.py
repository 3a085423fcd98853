"""The size of an activity's error, from nulls in which genes keep their correlation."""

from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from stressreg.regulons.activity import (
    DEGREES_OF_FREEDOM,
    MIN_GENES,
    ActivityModel,
    Regression,
    robust_spread,
)
from stressreg.regulons.compendium import Compendium

_MOST_INFLATION = 1.5
"""Beyond this, what the patterns leave of a condition is TFs at work and no longer a null."""
_PAIRS_OF_PRIOR, _LEAST_PAIRS = 20, 5
_FDR, _PAIRS_WITH_FINDINGS = 0.05, 0.03


def calibrated(model: ActivityModel, compendium: Compendium) -> ActivityModel:
    """First from what the main patterns leave of each condition, then from the replicates.

    A TF whose targets differ between replicates gets a larger error. If replicates still differ
    significantly, all errors grow until few pairs do.
    """
    fit = Regression.of(model, compendium.values)
    null = fit.reader @ fit.rest / fit.noise.clip(1e-6)
    common = np.clip(np.median(robust_spread(null, axis=1)), 1, _MOST_INFLATION)
    model = replace(model, noise=float(np.median(fit.noise)), inflation=np.full(len(null), common))
    pairs = compendium.replicates[:, np.isfinite(compendium.replicates).sum(axis=0) >= MIN_GENES]
    if pairs.shape[1] < _LEAST_PAIRS:
        return model
    fit = Regression.of(model, pairs)
    scores = fit.scores / np.sqrt(fit.coverage)
    model = replace(model, inflation=common * _scale(scores / model.errors(fit)).clip(1))
    # Benjamini and Hochberg find something if any z passes the cut for its rank.
    z = -np.sort(-np.abs(scores / model.errors(fit)), axis=0)
    cuts = -stdtrit(DEGREES_OF_FREEDOM, _FDR / 2 * np.arange(1, len(z) + 1) / len(z))
    needed = np.quantile((z / cuts[:, None]).max(axis=0), 1 - _PAIRS_WITH_FINDINGS)
    return replace(model, inflation=model.inflation * max(1, needed))


def _scale(z: np.ndarray) -> np.ndarray:
    """Of Student's t for each row, by expectation maximisation, and drawn towards 1."""
    squares, variance = np.square(z), np.ones((len(z), 1))
    for _ in range(20):
        trust = (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM + squares / variance)
        total = (trust * squares).sum(axis=1, keepdims=True)
        variance = (total + _PAIRS_OF_PRIOR) / (z.shape[1] + _PAIRS_OF_PRIOR)
    return np.asarray(np.sqrt(variance[:, 0]))
