"""A table of samples as people, R and pipelines save it, as cells under their headers."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from stressreg.errors import InputError, Problems
from stressreg.io.inferelator_sheet import DERIVED, LAYOUT, sheet_rows
from stressreg.io.store import unguarded
from stressreg.io.text import Row, read_grid

_SAMPLE = re.compile(r"samples?[ ._-]?(ids?|names?)?")
_ROW_NAMES = ("", "x", "...1", "unnamed: 0", "rowname", "row.names")
_OTHER_NAMES = {
    "series": r"(condition|treatment|group|experiment)s?",
    "time": r"time[ ._-]?(point)?s?([ ._(\[-]+(in )?(min\w*|h|hrs?|hours?|d|days?)[)\]]?)?"
    r"|min(ute)?s?|hours?|days?",
    "genotype": r"(strain|mutant|mutation|knockout)s?|genotype\W.*",
    "reference": r"ref|control|baseline",
}


@dataclass(frozen=True)
class SheetCells:
    """`header` is in lower case and stands on `line`. `rows` are cells by header, by line."""

    line: int
    header: list[str]
    rows: dict[int, dict[str, str]]

    def meant(
        self, label: str, known: Collection[str], constant: Collection[str] = ()
    ) -> str | None:
        """The missing one of the `known` columns that `label` misspells or calls otherwise.

        A column that says the same of all samples, such as their one strain, tells none apart. It
        counts as another name only for the columns in `constant`.
        """
        missing = [name for name in known if name not in self.header]
        typos = difflib.get_close_matches(label, missing, 1, 0.8)
        typos += [name for name in missing if sorted(name) == sorted(label)]
        synonyms = [name for name in missing if re.fullmatch(_OTHER_NAMES.get(name, name), label)]
        varies = len({row.get(label, "") for row in self.rows.values()}) > 1
        typos += [name for name in synonyms if varies or name in constant]
        return next(iter(typos), None)


def is_blank(cell: str) -> bool:
    """Whether the cell is empty or a mark for that. `Na` is sodium."""
    return cell != "Na" and cell.lower() in ("", "na", "n/a", "#n/a", "<na>", "nan", "-")


def read_cells(path: Path | str, problems: Problems) -> SheetCells:
    """The samples are in the column `sample`, or else in one like `sample_id` or in row names."""
    rows = read_grid(path).records()
    lowered = [[cell.lower() for cell in cells] for _, cells in rows]
    named = [i for i, cells in enumerate(lowered) if "sample" in cells or _is_linked(cells)] or [
        i for i, cells in enumerate(lowered) if any(map(_SAMPLE.fullmatch, cells))
    ]
    # A title above the header may be just `Samples`.
    start = next((i for i in named if sum(map(bool, lowered[i])) > 1), next(iter(named), 0))
    body = [
        row
        for row, cells in zip(rows[start + 1 :], lowered[start + 1 :], strict=True)
        if cells != lowered[start]
    ]
    header = lowered[start] if body else []
    if body and _has_bare_row_names(header, body):
        header = ["", *header]
    if "sample" not in header and not _is_linked(header):
        found = [i for i, label in enumerate(header) if _SAMPLE.fullmatch(label)]
        found = found or ([0] if header and header[0] in _ROW_NAMES else [])
        if len(found) != 1:
            raise InputError(f"{path}: needs a header with a column `sample`, and rows under it")
        header = ["sample" if i in found else label for i, label in enumerate(header)]
    by_line = {}
    for line, cells in body:
        labels = header + [""] * len(cells)
        if any(cell and not label for label, cell in zip(labels[1:], cells[1:], strict=False)):
            problems.append(f"{path}, row {line}: has a cell that no header names")
        by_line[line] = {k: unguarded(cell) for k, cell in zip(header, cells, strict=False) if k}
    table = SheetCells(rows[start][0], header, by_line)
    return _from_links(table, str(path), problems) if _is_linked(header) else table


def _is_linked(header: list[str]) -> bool:
    """Whether this is the Inferelator's layout."""
    return {"condname", "prevcol"} <= set(header) and "sample" not in header


def _from_links(table: SheetCells, path: str, problems: Problems) -> SheetCells:
    """Columns that the user has added, such as `genotype` or `series`, win over the derived."""
    filled = {
        line: {label: cell for label, cell in row.items() if not is_blank(cell)}
        for line, row in table.rows.items()
    }
    rows = {line: row | filled[line] for line, row in sheet_rows(filled, path, problems).items()}
    for line, row in rows.items():
        if "series" in filled[line] and "stress" not in filled[line]:
            del row["stress"]
    header = [label for label in table.header if label not in LAYOUT]
    header += [label for label in DERIVED if label not in header]
    return SheetCells(table.line, header, rows)


def _has_bare_row_names(header: list[str], body: list[Row]) -> bool:
    """R's `write.table` gives row names no header. Rows that only end in a separator have none."""
    if any(len(cells) != len(header) + 1 for _, cells in body):
        return False
    numbered = all(cells[0] == str(i) for i, (_, cells) in enumerate(body, 1))
    return numbered or any(cells[-1] for _, cells in body)
