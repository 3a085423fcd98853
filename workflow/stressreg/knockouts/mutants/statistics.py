"""Moderated tests of contrasts: edgeR's quasi-likelihood for counts, and limma's t for the rest."""

from dataclasses import dataclass

import edgepython as edger
import numpy as np
import pandas as pd
from scipy.special import stdtr

from stressreg.knockouts.mutants.design import Design
from stressreg.numerics.fdr import benjamini_hochberg
from stressreg.terms import LEVEL_SCALES

_LEAST_GENES = 20
"""Fewer say too little about the variance that genes share."""


@dataclass(frozen=True)
class Tested:
    """Genes x contrasts, in log2. NaN where there is no value or no test."""

    estimate: np.ndarray
    se: np.ndarray
    p: np.ndarray

    @property
    def q(self) -> np.ndarray:
        """Over the tested genes of each contrast."""
        return benjamini_hochberg(self.p)

    def first(self) -> np.ndarray:
        """Genes x the estimate, se, p and q of the first contrast."""
        return np.column_stack([v[:, 0] for v in (self.estimate, self.se, self.p, self.q)])


def moderated(
    measured: pd.DataFrame, logs: pd.DataFrame, scale: str, design: Design, contrasts: np.ndarray
) -> Tested:
    """`measured` is genes x samples on `scale`, `logs` its log2, and `contrasts` groups x a few.

    Only their own groups are fitted. Cultures differ more in some conditions than in others, and
    a variance pooled over the study would make false findings in those.
    """
    found = np.full((3, len(logs), contrasts.shape[1]), np.nan)
    if not contrasts.any():
        return Tested(*found)
    replicated, groups = design.replicated(contrasts), contrasts.any(axis=1)
    own = design.members[:, groups].any(axis=1)
    members, contrasts = design.members[own][:, groups], contrasts[groups]
    values, counts = (table[design.groups.index[own]].to_numpy(float) for table in (logs, measured))
    found[0] = contrast_of(group_means(values, members), contrasts)
    if replicated.any():
        # The count model takes no gaps, so a gene with one is tested on its logarithms.
        counted = ~np.isnan(counts).any(axis=1) & (scale == "counts")
        if counted.any():
            found[1:, counted], tested = _count_model(counts[counted].clip(0), members, contrasts)
            found[0, counted] = np.where(np.isnan(tested), found[0, counted], tested)
        if not counted.all():
            linear = _linear_model(values, members, contrasts, scale in LEVEL_SCALES)
            found[1:, ~counted] = linear[:, ~counted]
    found[1:, :, ~replicated] = np.nan
    found[:, :, ~contrasts.any(axis=0)] = np.nan
    return Tested(*found)


def group_means(logs: np.ndarray, members: np.ndarray) -> np.ndarray:
    """Genes x groups, over the values that are there."""
    sizes = ~np.isnan(logs) @ members
    return np.asarray(np.nan_to_num(logs) @ members / np.where(sizes > 0, sizes, np.nan))


def contrast_of(means: np.ndarray, contrasts: np.ndarray) -> np.ndarray:
    """A gap spoils only the contrasts that use its group."""
    return np.where(np.isnan(means) @ (contrasts != 0), np.nan, np.nan_to_num(means) @ contrasts)


def _linear_model(
    logs: np.ndarray, members: np.ndarray, contrasts: np.ndarray, trend: bool
) -> np.ndarray:
    """`se` and `p`. With `trend`, a gene's variance is drawn to that of equally bright genes."""
    found = np.full((2, len(logs), contrasts.shape[1]), np.nan)
    means, sizes = group_means(logs, members), ~np.isnan(logs) @ members
    degrees = (sizes - 1).clip(min=0).sum(axis=1)
    squares = np.nansum(np.square(logs - np.nan_to_num(means) @ members.T), axis=1)
    # A gene that is never detected has no variance, and would shrink that of all the others.
    varies = np.fmax.reduce(logs, axis=1) > np.fmin.reduce(logs, axis=1)
    used = varies & (degrees > 0)
    if (squares[used] > 1e-12).sum() < _LEAST_GENES:
        return found
    means, sizes, degrees = means[used], sizes[used], degrees[used]
    level = np.nanmean(logs[used], axis=1) if trend else None
    prior = edger.squeeze_var(squares[used] / degrees, degrees, covariate=level, robust=True)
    unscaled = contrast_of(1 / np.where(sizes > 0, sizes, np.nan), np.square(contrasts))
    se = np.sqrt(prior["var_post"][:, None] * np.where(unscaled > 0, unscaled, np.nan))
    total = np.minimum(degrees + prior["df_prior"], degrees.sum())
    found[:, used] = se, 2 * stdtr(total[:, None], -np.abs(contrast_of(means, contrasts) / se))
    return found


def _count_model(
    counts: np.ndarray, members: np.ndarray, contrasts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`se` and `p`, and the estimates, of the genes with enough reads. Counts may be fractions."""
    found = np.full((3, len(counts), contrasts.shape[1]), np.nan)
    used = np.asarray(edger.filter_by_expr(counts, design=members))
    if used.sum() >= _LEAST_GENES:
        counts = counts[used]
        depth = counts.sum(axis=0) * edger.calc_norm_factors(counts)
        fit = edger.glm_ql_fit(counts, design=members, offset=np.log(depth), robust=True)
        expected = np.exp(fit["coefficients"] @ members.T) * depth
        dispersion = fit["dispersion"] / fit["average.ql.dispersion"]
        information = (expected / (1 + dispersion * expected)) @ members
        variance = fit["s2.post"][:, None] * (1 / information @ np.square(contrasts))
        found[0, used] = np.sqrt(variance) / np.log(2)
        found[2, used] = fit["coefficients"] @ contrasts / np.log(2)
        for column in np.flatnonzero(contrasts.any(axis=0)):
            test = edger.glm_ql_ftest(fit, contrast=contrasts[:, column])
            found[1, used, column] = test["table"]["PValue"]
    return found[:2], found[2]
