"""The sample sheet: what each column of the expression table is."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from stressreg.errors import InputError, Problems
from stressreg.io.schema import load_schema, violations
from stressreg.io.store import unguarded
from stressreg.io.text import read_grid

WILD_TYPE = "wild type"
_MINUTES = {"": 1, "m": 1, "s": 1 / 60, "h": 60, "d": 1440}
_TIME = re.compile(
    r"(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)\s*"
    r"(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|)\.?",
    re.I,
)
_BLANK = ("", "na", "n/a", "nan", "-")


def minutes(text: str) -> float | None:
    """`90`, `90 min` and `1,5 h` are all 90 minutes."""
    found = _TIME.fullmatch(text.strip())
    if not found or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[1]):
        return None
    return float(found[1].replace(",", ".")) * _MINUTES[found[2][:1].lower()]


def read_samples(path: Path | str) -> pd.DataFrame:
    """The sheet, indexed by sample, with every column filled in and these added:

    `condition` names the group of replicates; `baseline` lists the samples to subtract;
    `control` marks the samples that are part of their own baseline; `row` is the line in the file.
    """
    rows = read_grid(path).records()
    start = next((i for i, (_, row) in enumerate(rows) if "sample" in map(str.lower, row)), None)
    if start is None or start == len(rows) - 1:
        raise InputError(f"{path}: needs a header with a column `sample`, and rows under it")
    header = [label.lower() for label in rows[start][1]]
    schema = load_schema("samples")
    problems = Problems(
        f"{path}, row {rows[start][0]}, column {i}: {label!r} is repeated or unknown. "
        f"The columns are {', '.join(schema['properties'])}"
        for i, label in enumerate(header, 1)
        if label and (label not in schema["properties"] or label in header[: i - 1])
    )
    records = []
    for line, cells in rows[start + 1 :]:
        if [cell.lower() for cell in cells] == header:
            continue
        if any(cell and not label for label, cell in zip([*header, ""], cells, strict=False)):
            problems.append(f"{path}, row {line}: has a cell that no header names")
        record = _record(dict(zip(header, cells, strict=False)), schema)
        found = violations(record, schema)
        problems += [f"{path}, row {line}, column {where}: {what}" for where, what in found]
        wrong = {where for where, _ in found}
        if "sample" not in wrong:
            records.append({k: v for k, v in record.items() if k not in wrong} | {"row": line})
    if not records:
        problems.check()
    sheet = _complete(pd.DataFrame(records, columns=[*schema["properties"], "row"]))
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


def _record(cells: dict[str, str], schema: dict[str, Any]) -> dict[str, Any]:
    record: dict[str, Any] = {
        label: unguarded(cell)
        for label, cell in cells.items()
        if label in schema["properties"] and cell.lower() not in _BLANK
    }
    if (time := minutes(record.get("time", ""))) is not None:
        record["time"] = time
    if found := re.fullmatch(r"(\d+)([.,]0+)?", record.get("column", "")):
        record["column"] = int(found[1])
    return record


def _complete(sheet: pd.DataFrame) -> pd.DataFrame:
    sheet = sheet.astype({"time": float, "column": "Int64"})
    texts = sheet.columns.difference(["time", "column", "row"])
    sheet[texts] = sheet[texts].astype(object).fillna("").astype(str)
    sheet["series"] = sheet["series"].replace("", None).fillna(sheet["sample"])
    sheet["stress"] = sheet["stress"].replace("", None).fillna(sheet["series"])
    wild = sheet["genotype"].str.fullmatch(r"|wt|wild[ _-]?type", case=False)
    sheet["genotype"] = sheet["genotype"].mask(wild, WILD_TYPE)
    for column in ("series", "stress", "category", "genotype"):
        # `Heat` and `heat` are one stress: the first spelling stands for both.
        sheet[column] = sheet.groupby(sheet[column].str.lower())[column].transform("first")
    time = sheet["time"].map(lambda t: "" if pd.isna(t) else f" {t:g} min")
    sheet["condition"] = sheet["series"] + time + (" [" + sheet["genotype"] + "]").mask(wild, "")
    return sheet


def _baselines(sheet: pd.DataFrame, path: str, problems: Problems) -> list[tuple[str, ...]]:
    """`reference` lists samples, or a series whose earliest samples are meant, joined by `|`."""
    known = {
        series.lower(): tuple(group.index[group["time"].fillna(0) == group["time"].fillna(0).min()])
        for series, group in sheet.groupby("series")
    } | {name.lower(): (name,) for name in sheet.index}
    baselines = []
    for line, reference in zip(sheet["row"], sheet["reference"], strict=True):
        parts = [reference] if reference.lower() in known else reference.split("|")
        names = [part.strip() for part in parts if part.strip()]
        problems += [
            f"{path}, row {line}, column reference: {name!r} is no sample and no series"
            for name in names
            if name.lower() not in known
        ]
        baselines.append(tuple(s for name in names for s in known.get(name.lower(), ())))
    return baselines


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
