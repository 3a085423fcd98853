"""Gene lists, and relations between genes as edge lists or as matrices."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.matrix import NAME_HEADER, read_matrix
from stressreg.io.numbers import MISSING, decimal_mark, is_number, to_numbers
from stressreg.io.rda import read_rda
from stressreg.io.text import COMMENTS, Grid, kind_of, read_grid, read_text

Finder = Callable[[str], str | None]
"""Gives the gene that a name stands for, if there is one."""

_LIST_HEADERS = ("tf", "tfs", "regulator", "regulators")
_SOURCE = re.compile(
    r"(tfs?|sources?|from)([\W_].*|name|id|gene.*|symbol)?"
    r"|(regulator|(transcription.?)?factor|delet|mutant|knockout).*",
    re.IGNORECASE,
)
_TARGET = re.compile(r"(target|regulated|gene|orf|locus).*|to|tg", re.IGNORECASE)


@dataclass(frozen=True)
class EdgeList:
    """`pairs` has `source` and `target`; `columns` has the file's other cells as text.

    A list of one TF's targets has no `source`. A column without a header is `column 3` and so on;
    `numbering` gives each column's header by its place in the file, from 1.
    """

    pairs: pd.DataFrame
    columns: pd.DataFrame
    numbering: dict[str, str]


def read_list(path: Path | str) -> list[str]:
    """Gene names: the first column of a table, or one name a line."""
    grid = read_grid(path)
    names = [next(filter(None, cells)) for _, cells in grid.records()]
    names = [n for n in names if not NAME_HEADER.fullmatch(n) and n.lower() not in _LIST_HEADERS]
    if not names:
        raise InputError(f"{path}: lists no genes")
    return names


def read_edges(path: Path | str, find: Finder) -> EdgeList | pd.DataFrame:
    """A list of pairs, or a matrix as genes x TFs, in which the TFs are the shorter side."""
    if kind_of(path) == ".gmt":
        sets = [line.split("\t") for line in read_text(path).split("\n")]
        pairs = [(cells[0], gene.strip()) for cells in sets for gene in cells[2:] if gene.strip()]
        table = pd.DataFrame(pairs, columns=["source", "target"])
        return EdgeList(table, table[[]], {})
    if kind_of(path) in (".rda", ".rdata"):
        matrix = read_rda(path)
    else:
        grid = read_grid(path)
        key = _matrix_key(grid, find)
        if key is None:
            return _read_list(grid, find)
        matrix = read_matrix(_without_first_columns(grid, key)).values
    return matrix if matrix.shape[0] >= matrix.shape[1] else matrix.T


def _share(test: Callable[[str], object], cells: Iterable[str]) -> float:
    filled = [cell for cell in cells if cell not in MISSING]
    return sum(bool(test(cell)) for cell in filled) / max(1, len(filled))


def holds_numbers(cells: pd.Series) -> bool:
    return _share(is_number, cells[~cells.isin(MISSING)].head(200)) > 0.5


def column_numbers(cells: pd.Series, path: str) -> np.ndarray:
    """A column's numbers, with NaN for empty cells."""
    codes, distinct = pd.factorize(cells)
    values, bad = to_numbers(pd.Series(distinct), decimal_mark(distinct[:5000], path))
    if bad.any():
        raise InputError(f"{path}, {cells.name}: these are not numbers: {some(distinct[bad])}")
    return np.asarray(values[codes])


def _gene_columns(sample: pd.DataFrame, find: Finder, numbers: bool) -> list[int]:
    """The columns of known genes. Of an id and a name for the same gene, the first is kept."""
    kept: dict[int, list[str | None]] = {}
    for place, cells in sample.items():
        if holds_numbers(cells) == numbers:
            genes = [find(cell) for cell in cells]
            known = sum(map(bool, genes))
            repeats = (
                sum(a == b for a, b in zip(genes, other, strict=True) if a) > 0.8 * known
                for other in kept.values()
            )
            if known > 0.3 * len(genes) and not any(repeats):
                kept[place] = genes
    return list(kept)


def _matrix_key(grid: Grid, find: Finder) -> int | None:
    """The column of row names, if genes head the columns of numbers; None for a list."""
    rows = (cells[:40] for _, cells in grid.rows())
    head = list(itertools.islice(rows, 300))
    body = pd.DataFrame(head[len(head) // 2 :]).fillna("")
    numeric = [place for place in body if place and holds_numbers(body[place])]
    genes = _gene_columns(body, find, numbers=False)
    if not numeric or len(genes) > 1:
        return None
    for row in head[:50]:
        labels = [row[place] for place in numeric if place < len(row)]
        if _share(lambda label: not is_number(label) and find(label), labels) > 0.3:
            return genes[0] if genes else 0
    return 0 if len(numeric) > 20 else None


def _without_first_columns(grid: Grid, count: int) -> Grid:
    if not count:
        return grid
    text = io.StringIO()
    writer = csv.writer(text, delimiter=grid.separator, lineterminator="\n")
    writer.writerows(cells[count:] for _, cells in grid.rows())
    return Grid(grid.path, text.getvalue().encode(), grid.separator)


def _read_list(grid: Grid, find: Finder) -> EdgeList:
    rows = [cells for _, cells in grid.rows()]
    header, start = _header(rows[:300], find)
    table = pd.DataFrame([row for row in rows[start:] if not row[0].startswith(COMMENTS)])
    if table.empty:
        raise InputError(f"{grid.path}: lists no genes")
    table = table.fillna("")
    if header and len(header) == table.shape[1] - 1 and table.iloc[:, -1].ne("").all():
        header = ["", *header]  # R leaves out the header of the row names.
    labels = [
        label if label and header.count(label) == 1 else f"column {place + 1}"
        for place, label in zip(table, itertools.chain(header, itertools.repeat("")), strict=False)
    ]
    ends = _ends(table.iloc[:: 1 + len(table) // 300], labels, find)
    table = table[table[list(ends.values())].ne("").all(axis=1)].reset_index(drop=True)
    pairs = pd.DataFrame({end: table[place] for end, place in ends.items()})
    others = table.set_axis(labels, axis=1).drop(columns=[labels[i] for i in ends.values()])
    return EdgeList(pairs, others, {str(place): label for place, label in enumerate(labels, 1)})


def _header(head: list[list[str]], find: Finder) -> tuple[list[str], int]:
    """The labels, if there are any, and the index of the row under them."""
    rows = [[re.sub(r"^#+ *|^\d+\)", "", cell) for cell in row] for row in head]

    def names_ends(row: list[str]) -> bool:
        labels = [cell for cell in row if cell.lower() == "tf" or not find(cell)]  # TF is a gene.
        return all(any(map(end.fullmatch, labels)) for end in (_SOURCE, _TARGET))

    def names_genes(index: int) -> bool:
        row = head[index]
        return not row[0].startswith(COMMENTS) and any(map(find, row)) and not names_ends(row)

    first = next(filter(names_genes, range(len(rows))), min(1, len(rows) - 1))
    filled = sum(map(bool, rows[first])) if rows else 0
    wide = [i for i in range(first) if sum(map(bool, rows[i])) >= max(filled - 1, min(filled, 2))]
    worded = [i for i in wide if not any(map(is_number, rows[i]))]
    plain = [i for i in worded if not head[i][0].startswith(COMMENTS)]
    found = [i for i in worded if names_ends(rows[i])][-1:] or plain[:1] or worded[-1:]
    return (rows[found[0]], found[0] + 1) if found else ([], first)


def _ends(sample: pd.DataFrame, labels: list[str], find: Finder) -> dict[str, int]:
    """The columns of TFs and of targets: by their headers, or else the first two of genes."""
    known = {place: _share(find, sample[place]) for place in sample}
    headed = {}
    for end, pattern in (("source", _SOURCE), ("target", _TARGET)):
        if places := [place for place in sample if pattern.fullmatch(labels[place])]:
            headed[end] = max(places, key=known.__getitem__)
    # A column `source` without genes may cite a paper.
    ends = {end: place for end, place in headed.items() if known[place]}
    genes = _gene_columns(sample, find, numbers=False)
    if len(ends) == 2 or (len(headed) == 2 and len(genes) < 2):
        return headed
    if len(genes) < 2:  # Entrez ids; among other columns, a count or a score could pass for one.
        leading = _gene_columns(sample.iloc[:, :2], find, numbers=True)
        genes = sorted(genes + [i for i in leading if labels[i].startswith("column ") or not genes])
    if len(genes) > 1:
        swapped = ends.get("source") == genes[1] or (
            ends.get("target") == genes[0] and not _TARGET.fullmatch(labels[genes[1]])
        )
        return dict(
            zip(("target", "source") if swapped else ("source", "target"), genes, strict=False)
        )
    texts = [place for place in sample if not holds_numbers(sample[place]) and any(sample[place])]
    first = (genes or texts or [0])[0]
    distinct = sample[first].nunique() > 0.8 * len(sample) and "source" not in ends
    if len(texts) < 2 or (genes == texts[:1] and distinct):
        return {"target": first}
    return {"source": texts[0], "target": texts[1]}


def read_interactions(path: Path | str, find: Finder) -> pd.DataFrame:
    """Pairs of proteins as `source` and `target`. A typed network gives its physical pairs."""
    lines = read_text(path).split("\n") if kind_of(path) == ".tab" else []
    typed = [line.split("\t")[1:3] for line in lines if line.startswith("ppi\t")]
    if typed:
        return pd.DataFrame(typed, columns=["source", "target"])
    edges = read_edges(path, find)
    if isinstance(edges, pd.DataFrame):
        rows, columns = np.nonzero(edges.fillna(0).to_numpy())
        return pd.DataFrame({"source": edges.columns[columns], "target": edges.index[rows]})
    if "source" not in edges.pairs:
        raise InputError(f"{path}: needs two columns of known genes, or a matrix")
    keep = ~edges.columns.isin(["genetic"]).any(axis=1)
    if edges.columns.shape[1] == 1 and holds_numbers(score := edges.columns.iloc[:, 0]):
        keep &= column_numbers(score, str(path)) != 0
    return edges.pairs[keep]
