"""What the measured mutants change, in plain words."""

from collections.abc import Iterator

import pandas as pd

from stressreg.plots.families import ACTIVITY_Q
from stressreg.plots.mutant_changes import GENE_Q, Changes, changes

_MOST_LINES, _NAMED = 12, 5


def mutant_findings(effects: pd.DataFrame, activities: pd.DataFrame) -> Iterator[str]:
    """One line for each genotype, at the condition where it differs most."""
    genotypes = effects["genotype"].nunique()
    for one in changes(effects, activities, min(genotypes, _MOST_LINES)):
        parts = [f"{one.genotype} at {one.condition}: {_genes(one)}", _direct(one), _tfs(one)]
        yield " ".join(filter(None, parts))
    if genotypes > _MOST_LINES:
        yield f"{genotypes - _MOST_LINES} more genotypes are in mutant_effects.tsv."


def left_out_findings(table: pd.DataFrame) -> Iterator[str]:
    yield (
        f"Samples of mutants that could not be compared with the wild type: "
        f"{table['samples'].sum()}. mutants_not_compared.tsv says why."
    )


def _genes(one: Changes) -> str:
    what = "response" if one.of_response else "level"
    if not one.tested:
        return (
            f"the {what} differs at least twofold from the wild type's for "
            f"{one.genes['change'].abs().ge(1).sum():,} of {len(one.genes):,} genes. With too "
            "few replicates or genes for a test, this may be noise."
        )
    found = one.genes[one.genes["passes"]]
    if found.empty:
        return f"no gene's {what} differs from the wild type's at q \u2264 {GENE_Q}."
    sides = [
        f"{way} for {len(own):,} (most for {', '.join(own['name'].head(_NAMED))})"
        for way, own in found.groupby(found["change"].lt(0).map({True: "lower", False: "higher"}))
    ]
    return (
        f"of {one.genes['q'].count():,} genes tested against the wild type, the {what} is "
        f"{' and '.join(sides[::-1])}, at q \u2264 {GENE_Q}."
    )


def _direct(one: Changes) -> str:
    tested = one.genes[one.genes["q"].notna()]
    direct = tested["direct"].eq(True).fillna(False)
    if not direct.any() or direct.all() or not tested["passes"].any():
        return ""
    return (
        f"That includes {tested['passes'][direct].sum():,} of {direct.sum():,} likely direct "
        f"targets, and {tested['passes'][~direct].mean():.1%} of the other genes."
    )


def _tfs(one: Changes) -> str:
    if one.families.empty:
        return ""
    found = one.families[one.families["passes"]]
    sides = [
        f"{verb} for {', '.join(found.loc[chosen, 'family'].head(_NAMED))}"
        + (f" and {chosen.sum() - _NAMED} more" if chosen.sum() > _NAMED else "")
        for verb, chosen in (("lost", found["z"] < 0), ("gained", found["z"] > 0))
        if chosen.any()
    ]
    if not sides:
        return f"No TF's activity differs at q \u2264 {ACTIVITY_Q}."
    return f"TF activity is {'; it is '.join(sides)}."
