"""From the user's expression table and sample sheet to log2 ratios under systematic gene names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from stressreg.data import quality, ratios
from stressreg.data.names import GeneNames
from stressreg.errors import Problems, some
from stressreg.io.expression import Expression, read_expression
from stressreg.terms import LEVEL_SCALES


@dataclass(frozen=True)
class Prepared:
    """`arrays` and `against_control` are genes x arrays, as `ratios` makes them.

    `measured` has all the sheet's samples on `scale`, before any logarithm or subtraction.
    `notes` lists all that was left out or renamed, and `summary` says what was taken.
    """

    scale: str
    arrays: pd.DataFrame
    against_control: pd.DataFrame
    notes: pd.DataFrame
    summary: list[str]
    measured: pd.DataFrame


def read_samples_of(
    expression: str,
    platform: str | None,
    table: Mapping[str, Any],
    sheet: pd.DataFrame,
    is_gene: Callable[[str], bool] | None,
) -> Expression:
    """The expression table, in which the sheet decides what is a sample."""
    return read_expression(
        expression,
        platform,
        **table,
        samples=list(sheet.index[sheet["column"].isna()]),
        positions=set(sheet["column"].dropna()),
        is_gene=is_gene,
    )


def prepare(
    expression: str,
    platform: str | None,
    table: Mapping[str, Any],
    sheet: pd.DataFrame,
    sheet_path: str,
    names: GeneNames,
    centre: bool = False,
) -> Prepared:
    """`table` and `centre` are the config's settings. Raises one `InputError`."""
    read = read_samples_of(expression, platform, table, sheet, names.knows)
    problems = Problems()
    if not centre:
        with problems.collect():
            ratios.check_references(sheet, read.scale, sheet_path)
    with problems.collect():
        values, unlisted = ratios.select_samples(read.values, sheet, sheet_path)
        resolved = names.resolve_rows(values, expression)
    problems.check()
    values, reading = resolved.values.sort_index(), list(read.notes)
    if read.scale in ("ratio", "intensity") and (lost := (values <= 0).to_numpy().sum()):
        reading.append(
            f"{lost:,} values of 0 or less have no logarithm as {read.scale}, and count as "
            "missing; the scales counts and tpm keep zeros"
        )
    if centre and read.scale not in LEVEL_SCALES:
        reading.append(f"`centre` is for levels, and changes nothing in a table of {read.scale}")
    elif centre and (alone := sheet["baseline"].map(len).eq(0).sum()):
        reading.append(f"{alone:,} samples have no reference: compared with each gene's mean")
    arrays = ratios.log_ratios(values, sheet, read.scale, centre)
    against_control = ratios.against_control(arrays, sheet, read.scale)
    quality.check_replicates(against_control, sheet, sheet_path)
    labels = read.values.index.unique()
    summary = [
        f"{expression}: scale {read.scale} ({read.scale_source})",
        f"took {len(sheet):,} of {read.values.shape[1]:,} samples"
        + (f"; the sheet does not list {some(unlisted)}" if unlisted else ""),
        f"{sum(map(names.knows, labels)):,} of {len(labels):,} gene names are known",
        *reading,
    ]
    if numbers := sheet["column"].dropna().to_dict():
        pairs = (f"{sample} = {read.values.columns[i - 1]}" for sample, i in numbers.items())
        summary.insert(2, f"by column number: {some(pairs, 3)}")
    notes = quality.input_notes(reading, unlisted, resolved.report, arrays)
    return Prepared(read.scale, arrays, against_control, notes, summary, values)
