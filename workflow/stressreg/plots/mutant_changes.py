"""What stands out in a mutant. The figure and the report's findings share this choice."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.plots.families import leading

GENE_Q = 0.05
"""The q-value up to which a gene differs in a mutant."""


@dataclass(frozen=True)
class Changes:
    """One mutant at one condition. `change` and `activity` are interactions if `of_response`.

    `genes` begins with those that pass, largest change first. `families` is as from `leading`.
    """

    genotype: str
    condition: str
    of_response: bool
    genes: pd.DataFrame
    families: pd.DataFrame

    @property
    def tested(self) -> bool:
        return bool(self.genes["q"].notna().any())

    @property
    def strength(self) -> tuple[bool, int, float]:
        return self.of_response, self.genes["passes"].sum(), self.genes["change"].abs().mean()


def changes(effects: pd.DataFrame, activities: pd.DataFrame, most: int) -> list[Changes]:
    """The strongest comparisons, by genotype. Genotypes take turns, so that none is crowded out."""
    found = list(_each(effects, activities))
    ranked = sorted(range(len(found)), key=lambda i: found[i].strength, reverse=True)
    genotypes = pd.Series([found[i].genotype for i in ranked], ranked)
    turns = genotypes.groupby(genotypes).cumcount().sort_values(kind="stable")
    first = {genotype: i for i, genotype in enumerate(effects["genotype"].unique())}
    return sorted((found[i] for i in turns.index[:most]), key=lambda one: first[one.genotype])


def _each(effects: pd.DataFrame, activities: pd.DataFrame) -> Iterator[Changes]:
    keys = ["genotype", "condition"]
    by_comparison = dict(list(activities.groupby(keys)))
    for key, genes in effects.dropna(subset="effect").groupby(keys, sort=False):
        tfs = by_comparison.get(key, activities.head(0))
        if of_response := bool(genes["interaction"].notna().any()):
            genes = genes.assign(effect=genes["interaction"], q=genes["interaction_q"])
            tfs = tfs.assign(
                activity=tfs["interaction"], z=tfs["interaction_z"], q=tfs["interaction_q"]
            )
        genes = genes.assign(change=genes["effect"], passes=genes["q"] <= GENE_Q)
        genes = genes.sort_values("change", key=np.abs, ascending=False).dropna(subset="change")
        genes = genes.sort_values("passes", ascending=False, kind="stable")
        families = leading(tfs.dropna(subset="z"), "condition")
        yield Changes(key[0], key[1], of_response, genes, families)
