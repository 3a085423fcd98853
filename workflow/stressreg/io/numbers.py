"""Numbers as spreadsheets write them: decimal commas, grouped thousands, error codes."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from stressreg.errors import InputError

MISSING = frozenset(
    spelling
    for word in (
        *("", "-", "--", "\u2013", "\u2014", ".", "?", "na", "n/a", "n.a.", "nd", "n.d.", "NaN"),
        *("null", "none", "missing", "#n/a", "#na", "#nv", "#value!", "#wert!", "#div/0!"),
        *("#num!", "#ref!", "#name?", "#null!", "inf", "-inf", "-Inf", "<NA>", "-nan", "+nan"),
        *("+inf", "infinity", "-infinity", "-Infinity", "1.#qnan", "-1.#ind", "nan(ind)"),
    )
    for spelling in (word, word.lower(), word.upper(), word.capitalize())
)
_TIDY = str.maketrans({"\u2212": "-", " ": "", "\u202f": "", "'": "", "\u2019": ""})
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
_GROUPED = {mark: rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+" for mark in ".,"}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.translate(_TIDY)))


def decimal_mark(cells: Iterable[str], path: str) -> str:
    """Whether these cells use `.` or `,` for decimals. Refuses to guess about `1,234`."""
    numbers = [cell.translate(_TIDY) for cell in cells if is_number(cell)]
    votes = {".": 0, ",": 0}
    unclear = []
    for number in numbers:
        marks = [character for character in number if character in votes]
        if len(marks) > 1 and len(set(marks)) == 1:
            votes["," if marks[0] == "." else "."] += 1
        elif marks and re.fullmatch(_GROUPED[marks[-1]], number):
            unclear.append(number)
        elif marks:
            votes[marks[-1]] += 1
    if any(votes.values()) or not unclear:
        return max(votes, key=votes.__getitem__)
    if "." in unclear[0] and len(unclear) == len(numbers):
        return "."
    raise InputError(
        f"{path}: {unclear[0]!r} may be a decimal or a whole number with grouped thousands. "
        "Name the decimal mark: `table: decimal:` in the config, or --decimal"
    )


def to_numbers(cells: pd.Series, decimal: str) -> tuple[np.ndarray, np.ndarray]:
    """The cells' values, and a mask of those that are neither a number nor a missing value."""
    text = cells.fillna("").astype(str).str.strip()
    group = "," if decimal == "." else "."
    tidy = text.str.translate(_TIDY)
    grouped = tidy.str.fullmatch(rf"{_GROUPED[group]}(?:[{decimal}]\d*)?")
    tidy = tidy.mask(grouped, tidy.str.replace(group, "", regex=False))
    values = pd.to_numeric(tidy.str.replace(decimal, ".", regex=False), errors="coerce")
    values = values.mask(tidy.str.contains(group, regex=False)).to_numpy(float)
    return values, np.isnan(values) & ~text.str.lower().isin(MISSING).to_numpy()
