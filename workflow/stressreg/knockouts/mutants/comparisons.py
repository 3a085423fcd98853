"""Which samples of a mutant are compared with which of the wild type."""

from dataclasses import dataclass

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.io.samples import WILD_TYPE
from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.mutants.genotypes import tfs_of


@dataclass(frozen=True)
class Comparison:
    """The samples of one series and time. `condition` is the wild type's name for it."""

    genotype: str
    condition: str
    mutant: tuple[str, ...]
    wild: tuple[str, ...]


def comparisons_of(sheet: pd.DataFrame) -> list[Comparison]:
    """One for each mutant's condition. `wild` is empty where the wild type was not measured."""
    # A series without times may hold a strain's controls beside its stressed samples.
    mixed = sheet.groupby("condition")["control"].transform("nunique") > 1
    place = [sheet["series"], sheet["time"]]
    apart = mixed.groupby(place, dropna=False).transform("any") & sheet["control"]
    comparisons = []
    for (_, _, controls), samples in sheet.groupby([*place, apart], sort=False, dropna=False):
        is_wild = samples["genotype"] == WILD_TYPE
        wild = tuple(samples.index[is_wild])
        for genotype, own in samples[~is_wild].groupby("genotype", sort=False):
            condition = own["condition"].iloc[0].removesuffix(f" [{genotype}]")
            condition += " (control)" if controls else ""
            comparisons.append(Comparison(genotype, condition, tuple(own.index), wild))
    return comparisons


def as_experiments(arrays: pd.DataFrame, sheet: pd.DataFrame, names: GeneNames) -> list[Experiment]:
    """The deletions that simulated ones can be scored on. `arrays` are against their controls."""
    experiments = []
    for pair in comparisons_of(sheet[sheet.index.isin(arrays.columns)]):
        genotype = tfs_of(pair.genotype, names)
        if pair.wild and genotype.deleted and not genotype.overexpressed:
            response = arrays[list(pair.wild)].mean(axis=1)
            effect = arrays[list(pair.mutant)].mean(axis=1) - response
            knockout = names.labels(genotype.deleted)
            experiments.append(Experiment(pair.condition, knockout, response, effect))
    return experiments
