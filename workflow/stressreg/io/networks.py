"""Gene lists and relations between genes, as edge lists or as matrices."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.matrix import NAME_HEADER, read_matrix
from stressreg.io.numbers import MISSING, decimal_mark, is_number, to_numbers
from stressreg.io.rda import read_rda
from stressreg.io.text import Grid, kind_of, read_grid, read_text

_LIST_HEADERS = ("tf", "tfs", "regulator", "regulators")
_SOURCE = re.compile(r"(tf|regulator|source|transcription.factor|factor|from)s?(\W.*|_.*)?", re.I)
_TARGET = re.compile(r"(target|gene|orf|to$).*", re.IGNORECASE)
_P_VALUE = re.compile(r"p(.?val(ue)?)?", re.IGNORECASE)


def read_list(path: Path | str) -> list[str]:
    """Gene names: the first column of a table, or one name a line."""
    grid = read_grid(path)
    names = [next(filter(None, cells)) for _, cells in grid.records()]
    names = [n for n in names if not NAME_HEADER.fullmatch(n) and n.lower() not in _LIST_HEADERS]
    if not names:
        raise InputError(f"{path}: lists no genes")
    return names


def read_edges(path: Path | str, is_gene: Callable[[str], bool]) -> pd.DataFrame:
    """A relation from TFs to genes, as `source`, `target` and `value` (1 in a plain list).

    In a matrix the TFs are the shorter side, and every filled cell is returned, zeros included.
    """
    if kind_of(path) in (".rda", ".rdata"):
        return _from_matrix(read_rda(path))
    grid = read_grid(path)
    rows = grid.records()
    second = [cells[1] for _, cells in rows[:500] if len(cells) > 1 and cells[1] not in MISSING]
    if not second:
        raise InputError(f"{path}: needs two columns, TF and target, or a matrix")
    if np.mean([is_number(cell) for cell in second]) > 0.5 or len(rows[-1][1]) > 20:
        return _from_matrix(read_matrix(grid).values)
    return _from_list(grid, [cells for _, cells in rows if len(cells) > 1], is_gene)


def _from_matrix(matrix: pd.DataFrame) -> pd.DataFrame:
    matrix = matrix if matrix.shape[0] >= matrix.shape[1] else matrix.T
    rows, columns = np.nonzero(matrix.notna().to_numpy())
    values = matrix.to_numpy()[rows, columns]
    return pd.DataFrame(
        {"source": matrix.columns[columns], "target": matrix.index[rows], "value": values}
    )


def _from_list(grid: Grid, rows: list[list[str]], is_gene: Callable[[str], bool]) -> pd.DataFrame:
    start = next((i for i, row in enumerate(rows) if sum(map(is_gene, row)) >= 2), 0)
    header = rows[start - 1] if start else []

    def column(pattern: re.Pattern[str]) -> int | None:
        return next((i for i, label in enumerate(header) if pattern.fullmatch(label)), None)

    table = pd.DataFrame(rows[start:])
    genes = [i for i in table if table[i].head(200).fillna("").map(is_gene).mean() > 0.3]
    source, target = column(_SOURCE), column(_TARGET)
    if source is None or target is None:
        source, target = genes[:2] if len(genes) > 1 else (0, 1)
    edges = pd.DataFrame({"source": table[source], "target": table[target], "value": 1.0})
    numeric = [i for i in table if table[i].head(200).fillna("").map(is_number).mean() > 0.5]
    score = column(_P_VALUE)
    if score is None and len(numeric) == 1 and table.shape[1] == 3:
        score = numeric[0]
    if score is not None:
        cells = table[score].fillna("")
        edges["value"], bad = to_numbers(cells, decimal_mark(cells.head(5000), grid.path))
        if bad.any():
            raise InputError(f"{grid.path}, column {score + 1}: not numbers: {some(cells[bad])}")
    return edges[edges["source"].ne("") & edges["target"].ne("")].dropna()


def read_interactions(path: Path | str, is_gene: Callable[[str], bool]) -> pd.DataFrame:
    """Pairs of proteins as `source` and `target`. A typed network gives its `ppi` rows."""
    lines = read_text(path).split("\n") if kind_of(path) == ".tab" else []
    typed = [line.split("\t")[1:3] for line in lines if line.startswith("ppi\t")]
    if typed:
        return pd.DataFrame(typed, columns=["source", "target"])
    edges = read_edges(path, is_gene)
    return edges.loc[edges["value"] != 0, ["source", "target"]]
