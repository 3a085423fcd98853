"""A sheet's mutants as contrasts between groups of replicates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.io.samples import WILD_TYPE
from stressreg.knockouts.mutants.comparisons import Comparison, comparisons_of

LABELS = ["genotype", "condition", "series", "stress", "time", "effect_of"]
_ALONE = "no wild-type sample has this series and time"
_UNSIGNED = ". If these arrays compare two strains directly, their sign is unknown"
_REFERENCES = "both strains' ratios are their own reference, so they differ by nothing"


@dataclass(frozen=True)
class Design:
    """`groups` numbers each sample's group of replicates, and `labels` has a row a comparison.

    `effect`, `interaction` and the wild type's `response` are groups x comparisons of weights.
    A column of zeros is a contrast that the sheet does not allow.
    """

    groups: pd.Series
    labels: pd.DataFrame
    effect: np.ndarray
    interaction: np.ndarray
    response: np.ndarray
    left_out: pd.DataFrame

    @property
    def members(self) -> np.ndarray:
        """Samples x groups, with a 1 for each sample."""
        return np.eye(len(self.effect))[self.groups.to_numpy()]

    def replicated(self, contrasts: np.ndarray) -> np.ndarray:
        """Whether any of a contrast's own groups shows how much replicates differ."""
        return np.asarray((contrasts[self.members.sum(axis=0) > 1] != 0).any(axis=0))

    @classmethod
    def of(cls, sheet: pd.DataFrame, levels: bool) -> "Design":
        """`levels` says that samples are comparable as they are, unlike ratios."""
        if levels:
            references = {name for baseline in sheet["baseline"] for name in baseline}
            unreferenced = sheet["baseline"].map(len).eq(0) & sheet.index.isin(references)
            sheet = sheet.assign(control=sheet["control"] | unreferenced)
        groups = sheet.groupby(["condition", "control"], sort=False).ngroup()
        labels, contrasts, left_out = [], [], []
        for pair in comparisons_of(sheet):
            found = _contrasts(pair, sheet, groups, levels) if pair.wild else None
            if found is None or not found[0].any():
                reason = _REFERENCES if pair.wild else _ALONE + ("" if levels else _UNSIGNED)
                left_out.append((pair.genotype, pair.condition, len(pair.mutant), reason))
                continue
            place = sheet.loc[pair.mutant[0], ["series", "stress", "time"]]
            effect_of = "level" if levels else "response"
            labels.append((pair.genotype, pair.condition, *place, effect_of))
            contrasts.append(found)
        weights = np.reshape(contrasts, (len(labels), 3, groups.nunique())).transpose(1, 2, 0)
        used = np.flatnonzero(weights.any(axis=(0, 2)))
        effect, interaction, response = weights[:, used]
        groups = groups[groups.isin(used)]
        return cls(
            pd.Series(np.searchsorted(used, groups), groups.index),
            pd.DataFrame(labels, columns=LABELS),
            effect,
            interaction,
            response,
            pd.DataFrame(left_out, columns=["genotype", "condition", "samples", "reason"]),
        )


def _contrasts(
    pair: Comparison, sheet: pd.DataFrame, groups: pd.Series, levels: bool
) -> np.ndarray:
    """Effect, interaction and the wild type's response, as weights of the groups."""

    def mean(samples: tuple[str, ...]) -> np.ndarray:
        counts = np.bincount(groups[list(samples)], minlength=groups.nunique())
        return counts / max(len(samples), 1)

    def response(samples: tuple[str, ...]) -> np.ndarray:
        return mean(samples) - np.mean([mean(sheet.at[s, "baseline"]) for s in samples], axis=0)

    def has_own_control(samples: tuple[str, ...], genotype: str) -> bool:
        baselines = sheet.loc[list(samples), "baseline"]
        own = all(sheet.at[s, "genotype"] == genotype for baseline in baselines for s in baseline)
        return own and (not levels or all(baselines))

    wild = response(pair.wild)
    difference = response(pair.mutant) - wild
    effect = mean(pair.mutant) - mean(pair.wild) if levels else difference
    responds = has_own_control(pair.wild, WILD_TYPE)
    interacts = responds and has_own_control(pair.mutant, pair.genotype)
    weights = np.array([effect, difference * interacts, wild * responds])
    return np.where(np.abs(weights) < 1e-9, 0, weights)
