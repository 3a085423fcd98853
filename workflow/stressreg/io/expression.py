"""An expression table of any supported kind, as genes by samples with its scale."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io import geo
from stressreg.io.columns import named_scale, sample_columns, sample_key
from stressreg.io.dye_swaps import inverted_arrays
from stressreg.io.layout import genes_in_columns, refuse_long_table
from stressreg.io.matrix import Matrix, check_size, read_matrix, within_limits
from stressreg.io.rda import read_rda
from stressreg.io.scales import checked_scale, refuse_z_scores
from stressreg.io.text import WORKBOOKS, Grid, kind_of, preview, read_grid
from stressreg.terms import LEVEL_SCALES


@dataclass(frozen=True)
class Expression:
    """`values` is genes x samples. Sample names are unique; gene names are as in the file."""

    values: pd.DataFrame
    scale: str
    notes: list[str]
    preamble: geo.Preamble = field(default_factory=geo.Preamble)
    platform: Path | str | None = None
    scale_source: str = "declared"

    def describe(self) -> str:
        """One line of what was taken."""
        genes, samples = self.values.index.nunique(), self.values.columns
        return (
            f"{genes:,} genes, {len(samples):,} sample{'s' * (len(samples) != 1)} "
            f"({some(samples, 3)}), "
            f"scale {self.scale} ({self.scale_source})"
        )


def read_expression(
    path: Path | str,
    platform: Path | str | None = None,
    sheet: str | int | None = None,
    scale: str = "auto",
    genes_in: str = "auto",
    decimal: str = "auto",
    *,
    samples: Collection[str] = (),
    is_gene: Callable[[str], bool] | None = None,
    positions: Collection[int] = (),
) -> Expression:
    """Read a table. The first keywords are those of the config's `table` section.

    `samples` are the labels that a sample sheet lists, and `positions` its column numbers. Listed
    labels are kept whatever they are called, and the listed samples alone decide the scale.
    They, and else `is_gene`, decide which way the table lies.
    """
    if genes_in not in ("auto", "rows", "columns") or decimal not in ("auto", ".", ","):
        raise InputError("genes_in is auto, rows or columns, and decimal is auto, `.` or `,`")
    try:
        matrix, preamble = _read(path, sheet, decimal, samples)
    except MemoryError:
        raise InputError(f"{path}: is too large for the memory at hand") from None
    values, notes = matrix.values, matrix.notes
    refuse_long_table(matrix, str(path))
    if genes_in == "auto" and genes_in_columns(matrix, samples, is_gene, str(path)):
        genes_in = "columns"
        notes.append("took the columns for genes (set `genes_in: rows` if they are samples)")
    values = values.T if genes_in == "columns" else values
    labels = _unique(list(values.columns), notes)
    values = _samples_of(values, labels, samples, str(path), notes)
    check_size(str(path), *values.shape)
    if preamble and not platform:
        platform = _platform_beside(path, preamble.platform, notes)
    preamble = preamble or geo.Preamble()
    if platform:
        values = _probes_to_genes(values, platform, preamble.platform, notes)
    if repeated := list(values.index[values.index.duplicated()].unique()):
        notes.append(f"genes with several rows, which are averaged: {some(repeated)}")
    if empty := list(values.columns[values.isna().all()]):
        notes.append(f"samples without any value: {some(empty, 200)}")
    if len(empty) == values.shape[1]:
        raise InputError(f"{path}: holds no numbers")
    wanted = set(map(sample_key, samples))
    listed = [sample_key(label) in wanted or i in positions for i, label in enumerate(values, 1)]
    used = values.loc[:, listed] if any(listed) and not all(listed) else values
    source = "detected" if scale == "auto" else "declared"
    if scale == "auto" and (named := named_scale(used, labels)):
        scale, source = named, "detected from the header"
    elif scale == "auto" and used is not values:
        # Genes are standardised over all the samples, so a part of those does not show it.
        refuse_z_scores(values, str(path))
    scale = checked_scale(used, scale, str(path))
    if preamble.channels and scale not in LEVEL_SCALES:
        values = _turn_swaps(values, scale, preamble, notes)
    return Expression(values, scale, notes, preamble, platform, source)


def _read(
    path: Path | str, sheet: str | int | None, decimal: str, samples: Collection[str]
) -> tuple[Matrix, geo.Preamble | None]:
    """The numbers, and the preamble if the file is a series matrix."""
    if kind_of(path) in (".rda", ".rdata"):
        return Matrix(read_rda(path).astype(np.float32), "gene", []), None
    if kind_of(path) not in WORKBOOKS and (large := preview(path)):
        _refuse_oversized(*large, decimal)
    grid = read_grid(path, sheet)
    if geo.is_series_matrix(grid):
        preamble = geo.read_preamble(grid)
        return read_matrix(grid, decimal), preamble
    if b"!sample_table_begin" in grid.content or b"!platform_table_begin" in grid.content:
        raise InputError(
            f"{path}: is a GEO family or platform file. Give the series matrix as the table, and "
            "this file with --platform"
        )
    if not geo.is_dataset(grid):
        return read_matrix(grid, decimal, samples), None
    matrix = read_matrix(
        replace(grid, content=grid.content.split(b"!dataset_table_end")[0]), decimal
    )
    values = matrix.values.filter(regex=r"^GSM\d+$")
    genes = values.index.where(values.index.map(geo.is_one_gene))
    return Matrix(_single_genes(values, genes, matrix.notes), matrix.corner, matrix.notes), None


def _refuse_oversized(start: Grid, lines: int, decimal: str) -> None:
    """Judge a large file by its first rows and its number of lines, before it is held in memory."""
    widest = max(line.count(start.separator.encode()) for line in start.content.split(b"\n"))
    if within_limits(lines, widest + 1):
        return
    try:
        values = read_matrix(start, decimal).values
        lines -= start.content.count(b"\n") - len(values)
        columns = int(sample_columns(values).sum())
    except InputError:
        # Reading the whole file names the problem, if it is not the size.
        columns = max((len(row) for _, row in start.rows()), default=1) - 1
    check_size(start.path, lines, columns)


def _samples_of(
    values: pd.DataFrame, labels: list[str], listed: Collection[str], path: str, notes: list[str]
) -> pd.DataFrame:
    kept = sample_columns(values, listed) | pd.Index(labels).isin(list(listed))
    values = values.set_axis(labels, axis=1)
    if not kept.any():
        raise InputError(
            f"{path}: has statistics or annotation ({some(labels, 10)}), but no sample and no fold "
            "change. If these are samples, list them in the sample sheet"
        )
    if kept.all():
        return values
    notes.append(
        "left out columns of annotation, statistics or another measure (a sample sheet that lists "
        f"one keeps it): {some(values.columns[~kept], 200)}"
    )
    return values.loc[:, kept]


def _turn_swaps(
    values: pd.DataFrame, scale: str, preamble: geo.Preamble, notes: list[str]
) -> pd.DataFrame:
    plain = scale == "ratio"
    swaps = inverted_arrays(np.log2(values.where(values > 0)) if plain else values, preamble)
    if swaps:
        turned = values[list(swaps)]
        values = values.copy()
        values[list(swaps)] = 1 / turned.where(turned > 0) if plain else -turned
        pairs = [f"{name} (as {lead})" for name, lead in swaps.items()]
        notes.append(f"turned dye swaps round: {some(pairs, 200)}")
    return values


def _platform_beside(table: Path | str, accession: str, notes: list[str]) -> Path | None:
    if re.fullmatch(r"GPL\d+", accession):
        for path in sorted(Path(table).parent.glob(f"{accession}[._-]*")):
            notes.append(f"took the probes' genes from {path}")
            return path
    notes.append(f"rows are probes: give the platform file of {accession} to get genes")
    return None


def _probes_to_genes(
    values: pd.DataFrame, platform: Path | str, accession: str, notes: list[str]
) -> pd.DataFrame:
    genes = values.index.map(geo.read_platform(platform, accession))
    if genes.isna().all():
        raise InputError(f"{platform}: has none of the table's probes ({some(values.index)})")
    return _single_genes(values, genes, notes)


def _single_genes(values: pd.DataFrame, genes: pd.Index, notes: list[str]) -> pd.DataFrame:
    if lost := list(values.index[genes.isna()]):
        notes.append(f"left out {len(lost)} probes without a single gene: {some(lost)}")
    return values.set_axis(genes)[genes.notna()]


def _unique(labels: list[str], notes: list[str]) -> list[str]:
    """Number the repeats of a label: `heat`, `heat #2`."""
    seen: Counter[str] = Counter()
    unique = []
    for label in labels:
        name = label
        while seen[name]:
            seen[label] += 1
            name = f"{label} #{seen[label]}"
        seen[name] += 1
        unique.append(name)
    if renamed := [new for old, new in zip(labels, unique, strict=True) if old != new]:
        notes.append(f"numbered repeated sample labels: {some(renamed, 200)}")
    return unique
