"""How likely a gene is to be a TF's target before its own experiments are looked at.

That is learned from the other genes: those that move with it, and those with its motifs.
"""

from collections.abc import Iterator

import numpy as np
from scipy import linalg
from sklearn.linear_model import LogisticRegression

from stressreg.numerics.ridge import penalised
from stressreg.regulons.planes import standardised

_LANDMARKS, _SHARPNESS, _PENALTY = 1500, 2.0, 1.0
_PAIRS_TO_LEARN_FROM = 100_000


def expected_log_odds(
    targets: np.ndarray, embedding: np.ndarray, tf_embedding: np.ndarray, motifs: np.ndarray
) -> np.ndarray:
    """Genes x TFs, from `targets` (0 to 1) and `motifs` of that shape.

    Only genes with any target value teach, and a gene's own values never enter its features.
    """
    known, rng = np.asarray(targets.any(axis=1)), np.random.default_rng(0)
    pairs, weight = _sample(np.where(known[:, None], targets, np.nan), rng)
    kernel = _kernel_features(embedding, motifs, known, rng)
    share = _left_out_ridge(kernel, targets, known)

    def features() -> Iterator[np.ndarray]:
        others = targets.sum(axis=0) - targets
        base = (others + 0.3) / known.sum()
        yield from (np.log(base), share, share / np.sqrt(base), np.log(share.clip(0) + base / 2))
        own = np.square(embedding).sum(axis=1, keepdims=True) * targets
        background = embedding @ embedding[known].mean(axis=0)
        yield (embedding @ (embedding.T @ targets) - own) / (others + 1) - background[:, None]
        yield embedding @ tf_embedding.T
        # How well this TF's motif marks its other targets.
        trust = ((motifs * targets).sum(axis=0) - motifs * targets + 1) / (others + 1)
        yield from (motifs, trust, motifs * trust)

    x = np.column_stack([feature.ravel()[pairs] for feature in features()])
    slopes, intercept = fit_logistic(x, targets.ravel()[pairs], weight)
    odds = np.full(targets.shape, intercept, np.float32)
    for slope, feature in zip(slopes.tolist(), features(), strict=True):
        odds += slope * feature
    return odds


def _sample(labels: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Flat positions of pairs above 0 and at 0, and how many pairs each stands for."""
    groups = [np.flatnonzero(labels > 0), np.flatnonzero(labels == 0)]
    drawn = [rng.choice(g, min(len(g), _PAIRS_TO_LEARN_FROM), replace=False) for g in groups]
    stands_for = [len(group) / max(1, len(part)) for group, part in zip(groups, drawn, strict=True)]
    return np.concatenate(drawn), np.repeat(stands_for, [len(part) for part in drawn])


def fit_logistic(x: np.ndarray, y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, float]:
    """Slopes and intercept, for labels from 0 to 1. Half a pair of each label keeps them finite."""
    centre, spread = x.mean(axis=0), x.std(axis=0) + 1e-3
    x = np.vstack([(x - centre) / spread, np.zeros(x.shape[1])])
    y, weight = np.append(y, 0.5), np.append(weight, 1)
    weight = np.concatenate([weight * y, weight * (1 - y)])
    used = weight > 0
    model = LogisticRegression(solver="newton-cholesky").fit(
        np.vstack([x, x])[used], np.repeat([1, 0], len(y))[used], weight[used]
    )
    slopes = model.coef_[0] / spread
    return slopes, float(model.intercept_[0] - slopes @ centre)


def _kernel_features(
    embedding: np.ndarray, motifs: np.ndarray, known: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Nystroem's features, which keep kernel regression linear in the genes."""
    sites = standardised(motifs).clip(0)
    sites -= sites.mean(axis=0)
    sites /= np.linalg.norm(sites, axis=1, keepdims=True).clip(1e-6)
    marks = rng.permutation(np.flatnonzero(known))[:_LANDMARKS]
    shared = sites @ sites[marks].T
    kernel = np.exp(_SHARPNESS * (embedding @ embedding[marks].T - 1)) * (1 + shared / 2)
    kernel += 0.15 * shared
    root = linalg.cholesky(penalised(kernel[marks], 0.01), lower=True).astype(np.float32)
    return np.asarray(linalg.solve_triangular(root, kernel.T, lower=True).T)


def _left_out_ridge(x: np.ndarray, targets: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each gene's predicted excess over a TF's mean, from all known genes but itself."""
    taught = x[known]
    root = linalg.cholesky(penalised(taught.T @ taught, _PENALTY), lower=True).astype(np.float32)
    white = linalg.solve_triangular(root, x.T, lower=True).T
    mean = targets[known].mean(axis=0)
    excess = (targets - mean) * known[:, None]
    leverage = (np.square(white).sum(axis=1) * known)[:, None]
    # The mean, too, holds the gene's own value.
    pull = (white @ white[known].sum(axis=0))[:, None] - leverage
    fitted = (
        white @ (white.T @ excess) - leverage * excess + pull * excess / max(1, known.sum() - 1)
    )
    return np.asarray(fitted / (1 - leverage))
