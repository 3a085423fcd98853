"""A labelled numeric matrix from a table as people save it.

Finds the header, the column of row names and the columns of numbers, and notes all that it
leaves out.
"""

import io
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.columns import describes_genes
from stressreg.io.numbers import MISSING, decimal_mark, is_number, to_numbers
from stressreg.io.text import COMMENTS, Grid, Row

MAX_LONG_SIDE, MAX_SHORT_SIDE, MAX_CELLS = 200_000, 5_000, 250_000_000
_SAMPLED_COLUMNS = 40
_SPARE = 100
"""Rows and columns that may turn out to be annotation, and so do not count before parsing."""

NAME_HEADER = re.compile(
    r"(uid|y?orf|id|id.?ref|probe.?(set)?.?(id|name)?|locus(.?tag)?|systematic.?name|feature.?id"
    r"|(ensembl.?|entrez.?)?genes?.?(id|name|symbol)?|name|symbol|tracking.id|target.id)",
    re.IGNORECASE,
)
SAMPLE_HEADER = re.compile(r"(sample|condition|array|experiment)s?.?(id|name)?", re.IGNORECASE)
_NO_GENE = re.compile(
    r"eweight|eorder|totals?|sum|mean|average|[!#`].*|__\w+"
    r"|n_(unmapped|multimapping|nofeature|ambiguous)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Matrix:
    """`values` has the file's row and column names; `corner` is the header over the row names.

    `texts` are the columns of text that were left out, with their labels.
    """

    values: pd.DataFrame
    corner: str
    notes: list[str]
    texts: list[tuple[str, pd.Series]] = field(default_factory=list)


def read_matrix(grid: Grid, decimal: str = "auto", keep: Collection[str] = ()) -> Matrix:
    """Read every column of numbers. Repeated row and column names are kept as they are.

    Rows and columns named in `keep` are never taken for a summary or for annotation.
    """
    head = list(itertools.islice(grid.rows(), 300))
    line, header, body = _find_header(head, grid.path)
    check_size(grid.path, grid.content.count(b"\n") - line, len(header), _SPARE)
    if decimal == "auto":
        sample = (cell for _, row in body for cell in row[1 :: 1 + len(row) // _SAMPLED_COLUMNS])
        decimal = decimal_mark(sample, grid.path) if grid.separator != "," else "."
        if grid.separator == "," and any("," in c and is_number(c) for _, r in body for c in r):
            decimal = decimal_mark(sample, grid.path)
    notes = [f"skipped the lines above the header in row {line}"] if head[0][0] < line else []
    key = _name_column(header, body)
    cells = _parse(grid, line, len(header), key, decimal)
    names = cells.pop(key).str.strip()
    if names.head(100).str.fullmatch(r"-?\d+[.,]\d+").mean() > 0.5:
        raise InputError(f"{grid.path}: has values and no gene names in column {key + 1}")
    if weight := _weight_column(header):
        # In PCL and CDT files position decides, and the row AID names the nodes of a tree.
        last = weight + (header[weight + 1 : weight + 2] == ["GORDER"])
        before = [i for i in range(last + 1) if i != key]
        notes.append(f"left out annotation columns: {some((header[i] for i in before), 200)}")
        genes = (names != "AID") | (np.arange(len(names)) > 0)
        names, cells = names[genes], cells.drop(columns=before)[genes]
    if not (genes := _gene_rows(names, cells, header[key], keep, notes)).all():
        names, cells = names[genes], cells[genes]
    columns = _numeric_columns(cells, [*header, ""], decimal, keep, grid.path, notes)
    if not columns or names.empty:
        raise InputError(f"{grid.path}: found no column of numbers under the header in row {line}")
    values = np.column_stack(list(columns.values()))
    if (infinite := np.isinf(values)).any():
        notes.append(f"took infinite values for missing in {some(names[infinite.any(axis=1)])}")
        values[infinite] = np.nan
    labels = [header[position] for position in columns]
    texts = [(label, cells[i]) for i, label in enumerate(header) if i in cells and i not in columns]
    frame = pd.DataFrame(values, names.tolist(), labels, copy=False)
    return Matrix(frame, header[key], notes, texts)


def within_limits(rows: int, columns: int, spare: int = 0) -> bool:
    short, long = sorted(max(0, side - spare) for side in (rows, columns))
    return long <= MAX_LONG_SIDE and short <= MAX_SHORT_SIDE and long * short <= MAX_CELLS


def check_size(path: str, rows: int, columns: int, spare: int = 0) -> None:
    if not within_limits(rows, columns, spare):
        raise InputError(
            f"{path}: {rows:,} rows by {columns:,} columns is past the limit of "
            f"{MAX_LONG_SIDE:,} genes, {MAX_SHORT_SIDE:,} samples and {MAX_CELLS:,} cells"
        )


def _find_header(head: list[Row], path: str) -> tuple[int, list[str], list[Row]]:
    """The header's line and cells, and the first rows under it."""
    filled = [sum(map(bool, row)) for _, row in head]
    plain = [n for n, (_, row) in zip(filled, head, strict=True) if row[0][:1] not in COMMENTS]
    enough = max(1, np.median(plain[len(plain) // 2 :] or [1]) / 2)
    wide = [row for n, row in zip(filled, head, strict=True) if n > enough]
    wide = [row for row in wide if not row[1][0].startswith(("!", "^"))]
    first = next((i for i, (_, row) in enumerate(wide) if any(map(is_number, row[1:]))), None)
    if first is None:
        raise InputError(f"{path}: found no table of numbers. Genes need a row or a column each")
    if _is_header(wide[first][1], [row for _, row in wide[:first]]):
        first += 1
    above = [row for row in head if row[0] < wide[0][0] and row[1][0][:1] not in COMMENTS]
    if first == 0 and above and max(filled) == 2:
        # Over one sample and a blank corner, the header has a single cell.
        wide, first = [above[-1], *wide], 1
    if first == 0:
        raise InputError(
            f"{path}, row {wide[0][0]}: holds numbers where the header should be. Add a row of "
            "sample names, or call the first column `gene` if these numbers are the names"
        )
    line, header = max(reversed(wide[:first]), key=lambda row: len(set(row[1]) - {""}))
    body = [row for row in head if row[0] > line]
    if not body:
        raise InputError(f"{path}: has a header in row {line} and no rows under it")
    header = [header[0].lstrip("# "), *header[1:]]
    # R's write.table leaves out the header of the row names.
    if all(len(row) == len(header) + 1 for _, row in body) and any(row[-1] for _, row in body):
        header = ["", *header]
    return line, header, body


def _is_header(row: list[str], above: list[list[str]]) -> bool:
    """Whether the first row with numbers holds sample labels, such as times, and no values."""
    cells = [cell for cell in row if cell]
    corner = cells[0].lstrip("# ")
    if NAME_HEADER.fullmatch(corner) or SAMPLE_HEADER.fullmatch(corner):
        return True
    if any(sum(map(bool, other)) >= len(cells) - 1 for other in above):
        return False
    blank_corner = not row[0] and is_number(corner)
    return blank_corner or sum(map(is_number, cells)) < (len(cells) - 1) / 4


def _weight_column(header: list[str]) -> int:
    """Where a PCL or CDT file has GWEIGHT, or 0."""
    return next((i for i, label in enumerate(header) if label.upper() == "GWEIGHT"), 0)


def _name_column(header: list[str], body: list[Row]) -> int:
    """The first column of distinct texts; else the first that is filled (numeric gene IDs)."""
    columns = [[row[i] for _, row in body if i < len(row)] for i in range(min(len(header), 8))]
    texts = [
        {c for c in column if c.lower() not in MISSING and not is_number(c)} for column in columns
    ]
    distinct = [i for i, text in enumerate(texts) if len(text) > len(body) / 3]
    named = [i for i in range(len(columns)) if NAME_HEADER.fullmatch(header[i])]
    filled = [i for i, column in enumerate(columns) if any(column)]
    if header[0].upper() == "ID_REF":
        return int(header[1:2] == ["IDENTIFIER"])
    if _weight_column(header):
        return filled[0] + (header[filled[0]].upper() == "GID")
    return ([i for i in distinct if i in named] or named or distinct or filled or [0])[0]


def _parse(grid: Grid, line: int, width: int, key: int, decimal: str) -> pd.DataFrame:
    """All cells under the header, indexed by row number, with one spare column on the right."""
    content = io.BytesIO(grid.content)
    start = sum(len(content.readline()) for _ in range(line))
    # A first row of full width makes pandas hold every later row to it.
    first = (grid.separator.join(['""'] * (width + 1)) + "\n").encode()
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                io.BytesIO(first + memoryview(grid.content)[start:]),
                sep=grid.separator,
                header=None,
                # With a space in front, a gene called NA is no gap. Setting the gaps of each
                # column apart would take several times as long as the parsing.
                converters={key: " {}".format},
                decimal=decimal,
                na_values=MISSING,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError as error:
        found = re.search(r"in line (\d+)", str(error))
        cause = f", row {int(found[1]) + line - 1}: has more cells than the header" if found else ""
        raise InputError(grid.path + (cause or ": a quotation mark is never closed")) from None
    return cells.set_axis(cells.index + line).iloc[1:]


def _gene_rows(
    names: pd.Series, cells: pd.DataFrame, corner: str, keep: Collection[str], notes: list[str]
) -> pd.Series:
    empty = cells.isna().all(axis=1)
    unnamed = names == ""
    other = (names.str.fullmatch(_NO_GENE) & ~names.isin(keep)) | ((names == corner) & ~unnamed)
    footer = empty & ~unnamed & empty[::-1].cummin()[::-1] & names.str.contains(" ")
    if (unnamed & ~empty).any():
        notes.append(f"left out rows without a name: {some(names.index[unnamed & ~empty])}")
    if (other | footer).any():
        notes.append(f"left out rows that are no genes: {some(names[other | footer], 10)}")
    return ~(unnamed | other | footer)


def _numeric_columns(
    cells: pd.DataFrame,
    header: list[str],
    decimal: str,
    keep: Collection[str],
    path: str,
    notes: list[str],
) -> dict[int, np.ndarray]:
    columns, problems, annotation = {}, [], []
    left_out: Counter[str] = Counter()
    for position, column in cells.items():
        label = header[position]
        if column.dtype.kind in "fi":
            values, bad = column.to_numpy(float), np.zeros(len(column), bool)
        else:
            values, bad = _mixed_column(column, decimal)
        numbers = np.isfinite(values).sum()
        if not label and not numbers and not bad.any():
            left_out["empty"] += position < len(header) - 1
        elif bad.sum() > numbers and label not in keep:
            annotation.append(label or f"column {position + 1}")
        elif not label and position == 0:
            annotation.append("column 1")
        elif not label:
            row = column.index[np.isfinite(values)][0]
            problems.append(
                f"{path}, row {row}, column {position + 1}: has a number but no header. "
                "Name the column, or remove the extra cell"
            )
        else:
            with np.errstate(over="ignore"):
                columns[position] = values.astype(np.float32)
            wrong = bad.any() and (label in keep or not describes_genes(label))
            problems += [
                f"{path}, row {row}, column {position + 1} ({label}): {cell!r} is not a number. "
                "Correct it, or leave it empty"
                for row, cell in (column[bad].head(5).items() if wrong else ())
            ]
    if problems:
        raise InputError(*problems[:50])
    if annotation:
        notes.append(f"left out columns of text: {some(annotation, 200)}")
    if left_out["empty"]:
        notes.append(f"left out {left_out['empty']} empty columns")
    return columns


def _mixed_column(column: pd.Series, decimal: str) -> tuple[np.ndarray, np.ndarray]:
    """pandas parses a long file in pieces, so one column can hold both numbers and text."""
    parsed = column.map(lambda cell: type(cell) in (int, float)).to_numpy(bool)
    values, bad = np.empty(len(column)), np.zeros(len(column), bool)
    values[parsed] = column[parsed].to_numpy(float)
    values[~parsed], bad[~parsed] = to_numbers(column[~parsed], decimal)
    return values, bad
