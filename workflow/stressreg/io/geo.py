"""GEO series matrices: titles and genotypes from the preamble, genes from the platform file."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from stressreg.errors import InputError
from stressreg.io.samples import WILD_TYPE
from stressreg.io.text import Grid, read_grid

_GENE_COLUMNS = ("orf", "platform.orf", "locus.tag", "gene.?symbol", "gene.?name", "gene", "name")
_GENOTYPE = re.compile(r"genotype[^:]*:\s*(.+)", re.I)
_WILD = re.compile(r"(^|\()(wild[ _-]?type|wt)\b", re.I)


@dataclass(frozen=True)
class Preamble:
    """What stands above the table. A sample with a mutant in either channel is a mutant."""

    platform: str = "?"
    titles: dict[str, str] = field(default_factory=dict)
    genotypes: dict[str, str] = field(default_factory=dict)


def is_series_matrix(grid: Grid) -> bool:
    return b"!series_matrix_table_begin" in grid.content


def read_preamble(grid: Grid) -> Preamble:
    fields: dict[str, list[str]] = {}
    declared = defaultdict(set)
    for _, (label, *cells) in grid.rows():
        name = label.lower()
        fields.setdefault(name, cells)
        if name == "id_ref":
            break
        for i, cell in enumerate(cells if name.startswith("!sample_characteristics") else ()):
            if found := _GENOTYPE.fullmatch(cell):
                declared[i].add(WILD_TYPE if _WILD.search(found[1]) else found[1])
    samples = fields.get("id_ref", [])
    # Without a wild type to differ from, a genotype may only be the strain's background.
    contrasted = any(WILD_TYPE in names for names in declared.values())
    return Preamble(
        next(iter(fields.get("!series_platform_id", [])), "?"),
        dict(zip(samples, fields.get("!sample_title", []), strict=False)),
        {
            sample: " vs ".join(sorted(declared[i] - {WILD_TYPE})) or WILD_TYPE
            for i, sample in enumerate(samples)
            if contrasted and declared[i]
        },
    )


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
