"""Which way an expression table lies."""

from collections.abc import Callable, Collection

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.columns import sample_key
from stressreg.io.matrix import NAME_HEADER, SAMPLE_HEADER, Matrix


def genes_in_columns(
    matrix: Matrix, samples: Collection[str], is_gene: Callable[[str], bool] | None, path: str
) -> bool:
    """By the sheet's samples, else by known genes, else by the corner and the shape."""
    if matrix.corner.upper() in ("ID_REF", "IDENTIFIER"):
        return False
    axes = matrix.values.axes
    wanted = set(map(sample_key, samples))
    down, across = (len(wanted.intersection(map(sample_key, axis))) for axis in axes)
    if min(down, across) == 0 and max(down, across) > len(wanted) / 2:
        return down > across
    if is_gene:
        down, across = (sum(map(is_gene, axis)) for axis in axes)
        # Deletion strains are named after genes, so both sides can hold some.
        shares = down / len(axes[0]), across / len(axes[1])
        if down > across and shares[0] >= shares[1] / 2:
            return False
        if across > down and shares[1] > 2 * shares[0]:
            return True
        if shares[0] > 0.5 > shares[1] or (down and not across):
            return False
    rows, columns = matrix.values.shape
    if SAMPLE_HEADER.fullmatch(matrix.corner):
        return bool(columns > rows)
    if NAME_HEADER.fullmatch(matrix.corner):
        # A transposed spreadsheet keeps its corner, so a named corner needs stronger evidence:
        # far more columns, or rows that read like descriptions of samples.
        spaced = [np.mean([" " in label for label in axis]) for axis in axes]
        wordy = columns > rows and spaced[0] > spaced[1] + 0.3
        return bool(columns > max(10 * rows, 400) or wordy)
    if max(rows, 30) < columns < min(3 * rows, 1000):
        raise InputError(
            f"{path}: the genes may be its {rows} rows ({some(axes[0], 2)}) or its {columns} "
            f"columns ({some(axes[1], 2)}). Say which with --genes-in, or `table: genes_in:`"
        )
    return bool(columns > max(rows, 30))


def refuse_long_table(matrix: Matrix, path: str) -> None:
    """In a long table every gene has several rows, and a column tells the same few apart."""
    names = matrix.values.index
    if names.nunique() > len(names) / 2:
        return
    repeats = names.value_counts().max()
    numbers = list(matrix.values.items()) if matrix.values.shape[1] <= 3 else []
    for label, column in [*matrix.texts, *numbers]:
        cells = pd.Series(column.to_numpy())
        varies = cells.groupby(names.to_numpy()).nunique().median() > 1
        if varies and cells.nunique() <= min(2 * repeats, len(names) / 2):
            raise InputError(
                f"{path}: is a long table, with a row for each {matrix.corner or 'gene'} and "
                f"{label}. Pivot it to one row for each gene and one column for each sample"
            )
