"""GEO's files: what a series matrix says of its samples, and a platform's genes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from stressreg.errors import InputError, some
from stressreg.io.samples import WILD_TYPE
from stressreg.io.text import Grid, read_grid

_GENE_COLUMNS = ("orf", "platform.orf", "locus.tag", "gene.?symbol", "gene.?name", "gene")
_GENOTYPE = re.compile(r"genotype[^:]*:\s*(.+)", re.I)
_WILD = re.compile(r"(^|\()(wild[ _-]?type|wt)\b", re.I)
_CHANNEL = re.compile(r"!sample_(?:source_name|characteristics)_ch([12])")
_REPLICATE = re.compile(r"(?<![a-z])(bio\w* )?rep(licate)?[\W_]*\d+|^(dye|label|batch)\b.*")


@dataclass(frozen=True)
class Channels:
    """What was hybridised in each channel of a two-colour array, and the first one's dye."""

    first: tuple[str, ...]
    second: tuple[str, ...]
    dye: str


@dataclass(frozen=True)
class Preamble:
    """What stands above the table. A sample with a mutant in either channel is a mutant."""

    platform: str = "?"
    titles: dict[str, str] = field(default_factory=dict)
    genotypes: dict[str, str] = field(default_factory=dict)
    channels: dict[str, Channels] = field(default_factory=dict)


def is_series_matrix(grid: Grid) -> bool:
    return b"!series_matrix_table_begin" in grid.content


def is_dataset(grid: Grid) -> bool:
    return b"!dataset_table_begin" in grid.content


def read_preamble(grid: Grid) -> Preamble:
    fields: dict[str, list[str]] = {}
    declared = defaultdict(set)
    contents: dict[tuple[int, str], tuple[str, ...]] = defaultdict(tuple)
    rows = grid.rows()
    for _, (label, *cells) in rows:
        name = label.lower()
        fields.setdefault(name, cells)
        if name == "id_ref":
            break
        for i, cell in enumerate(cells if name.startswith("!sample_characteristics") else ()):
            if found := _GENOTYPE.fullmatch(cell):
                declared[i].add(WILD_TYPE if _WILD.search(found[1]) else found[1])
        if channel := _CHANNEL.fullmatch(name):
            for i, cell in enumerate(cells):
                if text := _REPLICATE.sub("", cell.lower()).strip(" _,-"):
                    contents[i, channel[1]] = tuple(sorted({*contents[i, channel[1]], text}))
    if all(row[0].startswith("!") for _, row in rows):
        raise InputError(
            f"{grid.path}: is a GEO series matrix without values, as for RNA-seq. Take the counts "
            "from the supplementary files of the series"
        )
    samples = fields.get("id_ref", [])
    # The series lists the platforms of all its matrices; the samples name this one's.
    platforms = set(fields.get("!sample_platform_id") or fields.get("!series_platform_id", []))
    if len(platforms := platforms - {""}) > 1:
        raise InputError(
            f"{grid.path}: mixes the platforms {some(sorted(platforms))}. Give the matrix of one"
        )
    # Without a wild type to differ from, a genotype may only be the strain's background.
    contrasted = any(WILD_TYPE in names for names in declared.values())
    dyes = dict(enumerate(fields.get("!sample_label_ch1", [])))
    return Preamble(
        next(iter(platforms), "?"),
        dict(zip(samples, fields.get("!sample_title", []), strict=False)),
        {
            sample: " vs ".join(sorted(declared[i] - {WILD_TYPE})) or WILD_TYPE
            for i, sample in enumerate(samples)
            if contrasted and declared[i]
        },
        {
            sample: Channels(contents[i, "1"], contents[i, "2"], dyes.get(i, "").lower())
            for i, sample in enumerate(samples)
            if contents[i, "2"] and contents[i, "1"] != contents[i, "2"]
        },
    )


def read_platform(path: Path | str, accession: str = "?") -> dict[str, str]:
    """Each probe's gene, for the probes that measure exactly one."""
    rows = _platform_rows(read_grid(path), accession)
    start = next((i for i, row in enumerate(rows) if row[0].upper() == "ID"), len(rows))
    # `Name` is filled for control spots too, so it stands in only where nothing else names genes.
    for patterns in (_GENE_COLUMNS, ("name",)):
        columns = [
            {row[0]: row[i] for row in rows[start + 1 :] if len(row) > i and is_one_gene(row[i])}
            for pattern in patterns
            for i, label in enumerate(rows[start] if start < len(rows) else ())
            if re.fullmatch(pattern, label, re.IGNORECASE)
        ]
        if most := max(map(len, columns), default=0):
            return next(genes for genes in columns if len(genes) > most / 2)
    raise InputError(f"{path}: a platform table needs a column ID and one of ORF or Gene Symbol")


def is_one_gene(cell: str) -> bool:
    return bool(cell) and "///" not in cell and not cell.startswith("--")


def _platform_rows(grid: Grid, accession: str) -> list[list[str]]:
    """The platform's table alone: a family file goes on with other platforms and the samples."""
    text = grid.content.decode()
    parts = re.split(r"(?im)^\^PLATFORM *= *(GPL\d+)\b", text)
    if sections := dict(zip(parts[1::2], parts[2::2], strict=True)):
        if accession not in sections and (accession != "?" or len(sections) > 1):
            raise InputError(
                f"{grid.path}: describes {some(sections)}, and the samples' platform is "
                f"{accession}. Give that platform's file with --platform, or `inputs: platform:`"
            )
        text = sections.get(accession, parts[2])
    text = re.split(r"(?im)^!platform_table_end", text, maxsplit=1)[0]
    if not re.search(r'(?im)^"?ID"?\t', text):
        return [cells for _, cells in grid.records()]
    # SOFT has no quoting: a quotation mark in a description is a character like any other.
    return [[cell.strip(' "') for cell in line.split("\t")] for line in text.split("\n")]
