"""Published claims beside this run's results. Each claim is a small query on a result table."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from stressreg.errors import InputError
from stressreg.io.store import read_table


def compare(claims: list[dict[str, Any]], tables: Mapping[str, str]) -> pd.DataFrame:
    """`tables` gives each table's path. A claim about a part that did not run has no `ours`."""
    read = {
        name: read_table(tables[name]) for name in {c["table"] for c in claims} & {*tables.keys()}
    }
    rows = []
    for claim in claims:
        ours, detail = (
            _measure(read[claim["table"]], claim) if claim["table"] in read else (np.nan, "")
        )
        detail = "Not measured in this run." if np.isnan(ours) else detail
        rows.append((claim["claim"], claim["published"], ours, f"{detail} {claim['note']}".strip()))
    return pd.DataFrame(rows, columns=["claim", "published", "ours", "note"])


def _measure(table: pd.DataFrame, claim: dict[str, Any]) -> tuple[float, str]:
    if unknown := {claim["column"], *claim["where"]} - {*table.columns}:
        raise InputError(
            f"claim {claim['claim']!r}: {claim['table']} has no column {unknown.pop()}"
        )
    for column, wanted in claim["where"].items():
        if isinstance(wanted, dict):
            low, high = wanted.get("above", -np.inf), wanted.get("at_most", np.inf)
            table = table[table[column].between(low, high, "right")]
        else:
            table = table[table[column].isin(wanted if isinstance(wanted, list) else [wanted])]
    values = table[claim["column"]].replace("", None).dropna()
    if claim["statistic"] == "distinct":
        return values.nunique(), ""
    if values.empty:
        return np.nan, ""
    if claim["statistic"] == "share":
        above = values > claim["above"]
        return round(above.mean(), 3), f"{above.sum()} of {len(values)}."
    return round(values.mean(), 3), ""
