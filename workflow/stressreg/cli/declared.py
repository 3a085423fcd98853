"""The user's own table of samples, from which `init` starts its draft."""

import logging
from pathlib import Path

from stressreg.errors import Problems, some
from stressreg.io.samples import minutes
from stressreg.io.sheet_cells import is_blank, read_cells

log = logging.getLogger(__name__)

_COLUMNS = ("series", "stress", "category", "time", "replicate", "genotype", "reference", "note")
_UNITS = {"hour": "h", "hr": "h", "h": "h", "day": "d", "d": "d"}

Declared = dict[str, dict[str, str]]
"""The filled cells of each sample, by the sheet's columns and by `treatment`."""


def read_declared(path: Path | str) -> Declared:
    """Columns such as `condition` become `treatment`, which is read like a label."""
    problems = Problems()
    table = read_cells(path, problems)
    others = [label for label in table.header if label and label not in ("sample", *_COLUMNS)]
    meant = {label: label for label in _COLUMNS if label in table.header}
    for label in others:
        if column := table.meant(label, _COLUMNS, constant=("series", "time")):
            meant[label] = "treatment" if column == "series" else column
            log.info("%s: took the column %s for %s", path, label, meant[label])
    if left_out := [label for label in others if label not in meant]:
        log.info("%s: left out the columns %s", path, some(left_out, 200))
    declared: Declared = {}
    for line, row in table.rows.items():
        cells: dict[str, str] = {}
        for label, column in meant.items():
            if not is_blank(cell := row.get(label, "")):
                cell = _with_unit(cell, label) if column == "time" else cell
                cells[column] = f"{cells.get(column, '')} {cell}".strip()
        if "time" in cells and minutes(cells["time"]) is None:
            problems.append(f"{path}, row {line}: {cells['time']!r} is no time such as 15 or 2 h")
        if not row.get("sample") or row["sample"] in declared:
            problems.append(f"{path}, row {line}, column sample: is empty or listed twice")
        declared[row.get("sample", "")] = cells
    problems.check()
    return declared


def _with_unit(cell: str, header: str) -> str:
    """A bare number under `time (h)` is in hours."""
    words = "".join(c if c.isalpha() else " " for c in header).split()
    unit = _UNITS.get(words[-1].removesuffix("s"), "")
    return cell + unit if cell[-1].isdigit() else cell
