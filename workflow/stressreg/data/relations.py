"""Binding, regulations and interactions under systematic names."""

from pathlib import Path

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.errors import InputError, some
from stressreg.io.networks import read_edges, read_interactions

BOUND = 1e-4
"""The p-value that stands for a 1, or for a listed pair, in binding data without p-values."""


def _resolved(edges: pd.DataFrame, names: GeneNames, path: Path | str) -> pd.DataFrame:
    for end in ("source", "target"):
        if not any(map(names.knows, edges[end].unique())):
            raise InputError(
                f"{path}: names no gene of the annotation ({some(edges[end].unique())})"
            )
        edges[end] = names.resolve_all(edges[end])
    return edges


def load_binding(path: Path | str, names: GeneNames) -> pd.DataFrame:
    """Genes x TFs of p-values, from p-values, from 0 and 1, or from a list of bound pairs."""
    edges = _resolved(read_edges(path, names.knows), names, path)
    if not edges["value"].between(0, 1).all():
        raise InputError(
            f"{path}: holds values from {edges['value'].min():g} to {edges['value'].max():g}, "
            "but binding must be p-values, 0 and 1, or a list of pairs"
        )
    if edges["value"].isin([0, 1]).all():
        edges["value"] = edges["value"].map({0: 1.0, 1: BOUND})
    table = edges.groupby(["target", "source"])["value"].min().unstack()
    # In a list, what is not listed is not bound; in a matrix, a gap is a failed measurement.
    listed = table.isna().to_numpy().mean() > 0.5 or table.max(axis=None) < 0.5
    return table.fillna(1.0) if listed else table


def load_regulations(path: Path | str, names: GeneNames) -> pd.DataFrame:
    edges = read_edges(path, names.knows)
    return _resolved(
        edges[edges["value"] != 0].drop(columns="value"), names, path
    ).drop_duplicates()


def load_interactions(path: Path | str, names: GeneNames) -> set[tuple[str, str]]:
    """Each pair in both orders."""
    pairs = _resolved(read_interactions(path, names.knows), names, path).to_numpy()
    return {(a, b) for a, b in [*pairs, *pairs[:, ::-1]] if a != b}
