"""The sample sheet: what each column of the expression table is."""

import functools
import logging
import re
from pathlib import Path
from typing import Any

import pandas as pd

from stressreg.errors import InputError, Problems, some
from stressreg.io.sheet_cells import SheetCells, is_blank, read_cells

log = logging.getLogger(__name__)

COLUMNS = (
    *("sample", "column", "series", "stress", "category", "time", "replicate", "genotype"),
    *("reference", "note"),
)
WILD_TYPE = "wild type"
WILD_SPELLINGS = r"wt|wild[ _-]?type"
_MINUTES = {"": 1, "m": 1, "'": 1, "\u2032": 1, "\u2019": 1, "s": 1 / 60, "h": 60, "d": 1440}
_TIME = re.compile(
    r"(?:t ?=? ?(?=.*\D$|0$))?(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)\s*"
    r"(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|['\u2032\u2019]|)\.?",
    re.I,
)


def minutes(text: str) -> float | None:
    """`90`, `90'`, `T90 min` and `1,5 h` are all 90 minutes."""
    found = _TIME.fullmatch(text.strip())
    if not found or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[1]):
        return None
    return float(found[1].replace(",", ".")) * _MINUTES[found[2][:1].lower()]


def read_samples(path: Path | str) -> pd.DataFrame:
    """The sheet, indexed by sample, with every column filled in and these added:

    `condition` names the group of replicates; `baseline` lists the samples to subtract;
    `control` marks the samples that are part of their own baseline; `row` is the line in the file.
    """
    problems = Problems()
    table = read_cells(path, problems)
    problems += _header_problems(table, list(COLUMNS), str(path))
    names = _names_like_blanks(table, str(path), problems)
    records = []
    for line, cells in table.rows.items():
        record = _record(cells, names)
        found = _mistakes(record)
        problems += [f"{path}, row {line}, column {where}: {what}" for where, what in found]
        wrong = {where for where, _ in found}
        if "sample" not in wrong:
            records.append({k: v for k, v in record.items() if k not in wrong} | {"row": line})
    if not records:
        problems.check()
    sheet = _complete(pd.DataFrame(records, columns=[*COLUMNS, "row"]))
    for column in ("sample", "column"):
        repeated = sheet[sheet[column].duplicated() & sheet[column].notna()]
        problems += [
            f"{path}, row {line}, column {column}: {value} is listed twice"
            for line, value in zip(repeated["row"], repeated[column], strict=True)
        ]
    sheet = sheet.drop_duplicates("sample").set_index("sample")
    sheet["baseline"] = _baselines(sheet, str(path), problems)
    sheet["control"] = [name in baseline for name, baseline in sheet["baseline"].items()]
    problems += _disagreements(sheet, str(path))
    problems.check()
    return sheet


def _header_problems(table: SheetCells, known: list[str], path: str) -> list[str]:
    """Other columns are left out, unless the analysis would then miss what they say."""
    problems, left_out = [], []
    for i, label in enumerate(table.header):
        place = f"{path}, row {table.line}, column {i + 1}"
        if label in known:
            problems += [f"{place}: {label!r} is repeated"] * (label in table.header[:i])
        elif (meant := table.meant(label, known)) and meant != "note":
            problems.append(
                f"{place}: {label!r} is unknown. Did you mean {meant}? Rename it, or add a "
                f"column `{meant}`, which may be empty"
            )
        elif label or i == 0:
            left_out.append(label or "row names")
    if left_out:
        log.info("%s: left out the columns %s", path, some(left_out, 200))
    return problems


def _names_like_blanks(table: SheetCells, path: str, problems: Problems) -> set[str]:
    """Samples such as `NA`. As a reference that means the sample, unless it also marks gaps."""
    rows = table.rows.values()
    names = {row["sample"] for row in rows if row.get("sample") and is_blank(row["sample"])}
    gaps = {row.get(key) for row in rows for key in ("category", "time", "replicate", "genotype")}
    references = {row.get("reference", "") for row in rows}
    if "" not in references:
        problems += [
            f"{path}, column reference: {name} is a sample, and also stands for empty cells. "
            "Leave those cells empty"
            for name in names & gaps & references
        ]
    return names


def _record(cells: dict[str, str], names: set[str]) -> dict[str, Any]:
    record: dict[str, Any] = {
        label: cell
        for label, cell in cells.items()
        if label in COLUMNS
        and (not is_blank(cell) or (label in ("sample", "reference") and cell in names))
    }
    if (time := minutes(record.get("time", ""))) is not None:
        record["time"] = time
    if found := re.fullmatch(r"(\d+)([.,]0+)?", record.get("column", "")):
        record["column"] = int(found[1])
    return record


def _mistakes(record: dict[str, Any]) -> list[tuple[str, str]]:
    found = [] if "sample" in record else [("sample", "is required")]
    if isinstance(column := record.get("column", 1), str) or column < 1:
        found.append(("column", f"{column!r} is no position among the samples, counted from 1"))
    if isinstance(time := record.get("time"), str):
        found.append(("time", f"{time!r} is no time. Give minutes, or a unit as in 2 h"))
    return found


def _complete(sheet: pd.DataFrame) -> pd.DataFrame:
    sheet = sheet.astype({"time": float, "column": "Int64"})
    texts = sheet.columns.difference(["time", "column", "row"])
    sheet[texts] = sheet[texts].astype(object).fillna("").astype(str)
    sheet["series"] = sheet["series"].replace("", None).fillna(sheet["sample"])
    sheet["stress"] = sheet["stress"].replace("", None).fillna(sheet["series"])
    wild = sheet["genotype"].str.fullmatch(f"|{WILD_SPELLINGS}", case=False)
    sheet["genotype"] = sheet["genotype"].mask(wild, WILD_TYPE)
    for column in ("series", "stress", "category", "genotype"):
        # `Heat` and `heat` are one stress: the first spelling stands for both.
        sheet[column] = sheet.groupby(sheet[column].str.lower())[column].transform("first")
    time = sheet["time"].map(lambda t: "" if pd.isna(t) else f" {t:g} min")
    sheet["condition"] = sheet["series"] + time + (" [" + sheet["genotype"] + "]").mask(wild, "")
    return sheet


def _baselines(sheet: pd.DataFrame, path: str, problems: Problems) -> list[tuple[str, ...]]:
    """`reference` lists samples, or a series whose earliest samples are meant, joined by `|`."""
    samples = {name.lower(): name for name in sheet.index} | {name: name for name in sheet.index}
    series = sheet.groupby(sheet["series"].str.lower()).indices

    @functools.cache
    def resolve(name: str, genotype: str) -> tuple[str, ...]:
        if sample := samples.get(name, samples.get(name.lower())):
            return (sample,)
        if name.lower() not in series:
            raise InputError(f"{name!r} is no sample and no series")
        return _earliest(sheet.iloc[series[name.lower()]], genotype)

    baselines = []
    for line, reference, genotype in sheet[["row", "reference", "genotype"]].to_numpy():
        whole = reference.lower() in samples or reference.lower() in series
        baseline: list[str] = []
        for name in filter(None, map(str.strip, [reference] if whole else reference.split("|"))):
            try:
                baseline += resolve(name, genotype)
            except InputError as error:
                problems.append(f"{path}, row {line}, column reference: {error}")
        baselines.append(tuple(baseline))
    return baselines


def _earliest(series: pd.DataFrame, genotype: str) -> tuple[str, ...]:
    """The samples of one genotype with which a series begins. Genotypes are never averaged.

    A strain that joins the series later is already stressed by then, so it cannot be its own
    reference. It gets the wild type's, or that of the only genotype in the series.
    """
    times, name = series["time"].fillna(0), series["series"].iloc[0]
    first, present = series.loc[times == times.min(), "genotype"], series["genotype"].unique()
    for choice in (genotype, WILD_TYPE, *(present if len(present) == 1 else ())):
        if own := tuple(first.index[first == choice]):
            if choice != genotype:
                log.info("series %s does not begin with %s: took %s", name, genotype, some(own))
            return own
    raise InputError(
        f"series {name!r} begins with no sample of {genotype}, only of {some(first.unique())}. "
        "Name the samples to subtract"
    )


def _disagreements(sheet: pd.DataFrame, path: str) -> list[str]:
    """A series is held out as a whole, so it cannot lie in two stresses or categories."""
    return [
        f"{path}, row {line}, column {column}: differs from the first row of series {series!r}"
        for column in ("stress", "category")
        for line, series in sheet.loc[
            sheet[column] != sheet.groupby("series")[column].transform("first"), ["row", "series"]
        ].to_numpy()
    ]


def conditions_of(sheet: pd.DataFrame) -> pd.DataFrame:
    """One row for each condition that is not a control, indexed by its name."""
    columns = ["series", "stress", "category", "time", "genotype"]
    return sheet[~sheet["control"]].groupby("condition", sort=False)[columns].first()
