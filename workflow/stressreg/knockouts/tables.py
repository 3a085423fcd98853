"""Predictions and their knockouts as result tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames


def long_table(
    genes: np.ndarray,
    conditions: pd.Index,
    columns: Mapping[str, np.ndarray | pd.DataFrame],
    names: GeneNames,
) -> pd.DataFrame:
    """Matrices of genes x conditions as one row for each pair, with the gene's name beside it."""
    pairs = pd.MultiIndex.from_product([genes, conditions], names=["gene", "condition"])
    table = pd.DataFrame({name: np.asarray(v).ravel() for name, v in columns.items()}, pairs)
    return names.beside(table.reset_index(), "gene")


def knockout_table(parts: Mapping[str, pd.DataFrame], names: GeneNames) -> pd.DataFrame:
    """What `Method.effects` gives, with a column for each part."""
    effect = parts["effect"]
    return long_table(effect.index.to_numpy(), effect.columns, parts, names)


def mark_targets(predicted: pd.DataFrame, knockout: str, targets: set[str]) -> pd.DataFrame:
    """The effects in a long table of one knockout, and whether each gene is a known target."""
    table = predicted.assign(knockout=knockout, known=predicted["gene"].isin(targets))
    return table.filter(["knockout", "gene", "name", "condition", "known", "joint", "effect"])
