"""GEO series matrices: sample titles from the preamble, genes from the platform file."""

import itertools
import re
from pathlib import Path

from stressreg.errors import InputError
from stressreg.io.text import Grid, read_grid

_GENE_COLUMNS = ("orf", "platform.orf", "locus.tag", "gene.?symbol", "gene.?name", "gene", "name")


def is_series_matrix(grid: Grid) -> bool:
    return b"!series_matrix_table_begin" in grid.content


def preamble(grid: Grid) -> dict[str, list[str]]:
    """The first line of each `!` field above the table."""
    fields: dict[str, list[str]] = {}
    for _, cells in itertools.takewhile(lambda row: row[1][0] != "ID_REF", grid.rows()):
        fields.setdefault(cells[0], cells[1:])
    return fields


def read_platform(path: Path | str) -> dict[str, str]:
    """Each probe's gene, for the probes that measure exactly one."""
    rows = [cells for _, cells in read_grid(path).records()]
    start = next((i for i, row in enumerate(rows) if row[0].upper() == "ID"), None)
    if start is not None:
        for pattern in _GENE_COLUMNS:
            for i, label in enumerate(rows[start]):
                if re.fullmatch(pattern, label, re.IGNORECASE):
                    genes = {row[0]: row[i] for row in rows[start + 1 :] if len(row) > i}
                    return {p: gene for p, gene in genes.items() if gene and "///" not in gene}
    raise InputError(f"{path}: a platform table needs a column ID and one of ORF or Gene Symbol")
