"""An expression table of any supported kind, as genes by samples with its scale."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io import geo
from stressreg.io.matrix import NAME_HEADER, SAMPLE_HEADER, Matrix, read_matrix
from stressreg.io.rda import read_rda
from stressreg.io.text import Grid, kind_of, read_grid


@dataclass(frozen=True)
class Expression:
    """`values` is genes x samples. Sample names are unique; gene names are as in the file."""

    values: pd.DataFrame
    scale: str
    notes: list[str]
    preamble: geo.Preamble = field(default_factory=geo.Preamble)
    platform: Path | str | None = None


def read_expression(
    path: Path | str,
    platform: Path | str | None = None,
    sheet: str | int | None = None,
    scale: str = "auto",
    genes_in: str = "auto",
    decimal: str = "auto",
) -> Expression:
    """Read a table. The keywords are those of the config's `table` section."""
    preamble = geo.Preamble()
    if kind_of(path) in (".rda", ".rdata"):
        matrix = Matrix(read_rda(path).astype(np.float32), "gene", [])
    else:
        grid = read_grid(path, sheet)
        matrix = read_matrix(grid, decimal)
        if geo.is_series_matrix(grid):
            preamble = geo.read_preamble(grid)
            platform = platform or _platform_beside(grid, preamble.platform, matrix.notes)
    values, notes = matrix.values, matrix.notes
    if genes_in == "columns" or (genes_in == "auto" and _looks_transposed(matrix)):
        values = values.T
        notes.append("took the columns for genes (set `genes_in: rows` if they are samples)")
    if platform:
        values = _probes_to_genes(values, platform, notes)
    values = values.set_axis(_unique(list(values.columns), notes), axis=1)
    if repeated := list(values.index[values.index.duplicated()].unique()):
        notes.append(f"genes with several rows, which are averaged: {some(repeated)}")
    if empty := list(values.columns[values.isna().all()]):
        notes.append(f"samples without any value: {some(empty, 200)}")
    if len(empty) == values.shape[1]:
        raise InputError(f"{path}: holds no numbers")
    return Expression(values, checked_scale(values, scale, str(path)), notes, preamble, platform)


def detect_scale(values: pd.DataFrame) -> str:
    """Tell log ratios from ratios, intensities, counts and TPM by their distribution."""
    sample = values.iloc[:, :: max(1, values.shape[1] // 50)].to_numpy(float)
    if np.isnan(sample).all():
        sample = values.to_numpy(float)
    known = sample[np.isfinite(sample)]
    median, top, negative = np.median(known), known.max(), (known < 0).mean()
    if negative > 0.02 and np.quantile(np.abs(known), 0.999) < 40:
        return "log_ratio" if median < 1.5 or negative > 0.25 else "log_intensity"
    if negative == 0:
        if np.allclose(np.median(np.nansum(sample, axis=0)), 1e6, rtol=0.02):
            return "tpm"
        if (known[known > 0] % 1 == 0).mean() > 0.6 if top > 0 else True:
            return "counts"
        if 0.7 < median < 1.4 and (known == 0).mean() < 0.01:
            return "ratio"
    return "log_intensity" if top < 30 else "intensity"


def checked_scale(values: pd.DataFrame, declared: str, path: str) -> str:
    found = detect_scale(values)
    if declared.startswith("log") and found in ("counts", "tpm", "intensity"):
        raise InputError(
            f"{path}: the scale is set to {declared}, but the values look like {found} "
            f"(up to {np.nanmax(values):g}). Set the scale to {found}"
        )
    return found if declared == "auto" else declared


def _looks_transposed(matrix: Matrix) -> bool:
    if SAMPLE_HEADER.fullmatch(matrix.corner):
        return matrix.values.shape[1] > matrix.values.shape[0]
    rows, columns = matrix.values.shape
    if NAME_HEADER.fullmatch(matrix.corner):
        # A transposed spreadsheet keeps its corner, so a named corner needs stronger evidence:
        # far more columns, or rows that read like descriptions of samples.
        spaced = [np.mean([" " in label for label in axis]) for axis in matrix.values.axes]
        return columns > max(10 * rows, 400) or (columns > rows and spaced[0] > spaced[1] + 0.3)
    return columns > max(rows, 30)


def _platform_beside(grid: Grid, accession: str, notes: list[str]) -> Path | None:
    if re.fullmatch(r"GPL\d+", accession):
        for path in sorted(Path(grid.path).parent.glob(f"{accession}[._-]*")):
            notes.append(f"took the probes' genes from {path}")
            return path
    notes.append(f"rows are probes: give the platform file of {accession} to get genes")
    return None


def _probes_to_genes(values: pd.DataFrame, platform: Path | str, notes: list[str]) -> pd.DataFrame:
    genes = values.index.map(geo.read_platform(platform))
    if genes.isna().all():
        raise InputError(f"{platform}: has none of the table's probes ({some(values.index)})")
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
