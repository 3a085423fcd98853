"""Measured knockouts, against which simulated ones are scored."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from stressreg.data.limits import MIN_CONDITIONS
from stressreg.data.names import GeneNames
from stressreg.data.splits import unscored
from stressreg.errors import InputError, Problems, some
from stressreg.io.edges import read_list
from stressreg.io.matrix import read_matrix
from stressreg.io.samples import WILD_TYPE, conditions_of
from stressreg.io.text import read_grid


@dataclass(frozen=True)
class Experiment:
    """By gene: the wild type's `response` to the stress, and the `effect` (mutant minus that)."""

    name: str
    knockout: str
    response: pd.Series
    effect: pd.Series


def check_experiments(declared: list[dict[str, Any]], sheet: pd.DataFrame) -> None:
    """Refuse experiments on the study's own samples that the final models could not be kept from.

    Samples that the sheet lacks are for `load_experiments` to name.
    """
    problems, own = Problems(), [entry for entry in declared if not entry.get("file")]
    for entry in own:
        for key in ("wild_type", "mutant", "effect"):
            listed = sheet[sheet.index.isin(entry.get(key, []))]
            place = f"experiment {entry['name']}, `{key}`"
            wild = listed.index[listed["genotype"] == WILD_TYPE]
            if key != "wild_type" and len(wild):
                problems.append(
                    f"{place}: the sample sheet has {some(wild, 20)} as wild type, so the models "
                    "would train on what they are scored against. Fill in the sheet's column "
                    f"`genotype`, such as {entry['knockout'].lower()}"
                )
            elif len(controls := listed.index[listed["control"]]):
                problems.append(
                    f"{place}: {some(controls, 20)} is a reference, which has no response. "
                    "List only stressed samples"
                )
    conditions = conditions_of(sheet[sheet["genotype"] == WILD_TYPE]).index
    # With fewer conditions than this, no model is trained at all.
    if not problems and len(conditions) >= MIN_CONDITIONS:
        unscored(conditions, [name for entry in own for name in entry["wild_type"]], sheet)
    problems.check()


def load_experiments(
    declared: list[dict[str, Any]], arrays: pd.DataFrame, names: GeneNames
) -> list[Experiment]:
    """From the config's `experiments`, which name columns of `arrays` or of a file."""

    @functools.cache
    def table(path: str) -> pd.DataFrame:
        values = names.resolve_rows(read_matrix(read_grid(path)).values, path).values
        return values.rename(columns=lambda label: " ".join(label.split()))

    experiments = []
    for entry in declared:
        values = table(entry["file"]) if entry["file"] else arrays
        wanted = entry["wild_type"] + entry["mutant"] + entry["effect"]
        if absent := [label for label in wanted if label not in values]:
            raise InputError(
                f"experiment {entry['name']}: {some(map(repr, absent))} is not among the "
                f"samples of {entry['file'] or 'the sheet'} ({some(values.columns)})"
            )
        if bool(entry["mutant"]) == bool(entry["effect"]):
            raise InputError(f"experiment {entry['name']}: give either `mutant` or `effect`")
        response = values[entry["wild_type"]].mean(axis=1)
        effect = values[entry["mutant"] or entry["effect"]].mean(axis=1)
        effect = effect - response if entry["mutant"] else effect
        experiments.append(Experiment(entry["name"], entry["knockout"], response, effect))
    return experiments


def load_panel(panel: dict[str, str], names: GeneNames) -> pd.DataFrame:
    """Genes x deleted TFs without stress, from a bare matrix and two lists that label it."""
    genes, tfs = ([names.resolve(n) for n in read_list(panel[key])] for key in ("genes", "tfs"))
    try:
        values = np.array([cells for _, cells in read_grid(panel["values"]).records()], float)
        return pd.DataFrame(values, genes, tfs).groupby(level=0).mean()
    except ValueError:
        raise InputError(
            f"{panel['values']}: must hold {len(genes)} rows of {len(tfs)} numbers and no header"
        ) from None


def load_targets(targets: dict[str, Any], names: GeneNames) -> set[str]:
    """The genes in the first column of the rows that have `label` in any other."""
    rows = [cells for _, cells in read_grid(targets["file"]).records()]
    genes = {
        names.resolve(row[0]) for row in rows if not targets["label"] or targets["label"] in row
    }
    if not genes:
        raise InputError(f"{targets['file']}: has no row with the label {targets['label']!r}")
    return genes


def panel_experiments(panel: dict[str, Any], names: GeneNames) -> list[Experiment]:
    """One for each deletion of the config's `panel`. Without stress, every ratio is 0."""
    tables = {panel["name"]: load_panel(panel, names)} if panel["values"] else {}
    if path := panel["genome_wide"]:
        values = names.resolve_rows(read_matrix(read_grid(path)).values, path).values
        tables[f"{panel['name']}_genome"] = values.T.groupby(names.resolve).mean().T
    calm = pd.Series(0.0, pd.Index(names.table["gene"]))
    return [Experiment(name, tf, calm, table[tf]) for name, table in tables.items() for tf in table]
