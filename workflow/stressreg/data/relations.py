"""Pairs of genes under systematic names."""

import logging
from pathlib import Path

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.errors import InputError, some
from stressreg.io.edges import read_interactions

log = logging.getLogger(__name__)


def resolve_pairs(pairs: pd.DataFrame, names: GeneNames, path: Path | str) -> pd.DataFrame:
    """`source` and `target` under systematic names. Refuses a side without any known gene."""
    if pairs.empty:
        raise InputError(f"{path}: holds no pair of genes")
    for end in ("source", "target"):
        if not any(map(names.knows, listed := pairs[end].unique())):
            raise InputError(
                f"{path}: names no known gene ({some(listed)}). Use the ids of the annotation, "
                "or give a table of names as `inputs: names`"
            )
    return pairs.assign(**{end: names.resolve_all(pairs[end]) for end in ("source", "target")})


def load_interactions(path: Path | str, names: GeneNames) -> set[tuple[str, str]]:
    """Each pair in both orders."""
    listed = resolve_pairs(read_interactions(path, names.find), names, path).to_numpy()
    pairs = {(a, b) for a, b in [*listed, *listed[:, ::-1]] if a != b}
    proteins = {a for a, _ in pairs}
    log.info(
        "%s: %d interactions; %d of their %d proteins are known genes",
        *(path, len(pairs) // 2, sum(map(names.knows, proteins)), len(proteins)),
    )
    return pairs
