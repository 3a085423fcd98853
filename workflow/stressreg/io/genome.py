"""Genomes, gene annotations, gene names and FASTA records."""

import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pyfaidx
from Bio.SeqIO.FastaIO import SimpleFastaParser

from stressreg.errors import InputError, some
from stressreg.io.text import open_file, read_grid, read_text

_ATTRIBUTE = re.compile(r'\s*([^\s=;]+)[ =]+(?:"([^"]*)"|([^;]*))')
_ID_KEYS = ("gene_id", "locus_tag", "ID")


def read_annotation(path: Path | str) -> pd.DataFrame:
    """The genes of a GTF or GFF3 file, indexed by systematic name.

    Columns: `chromosome`, `start` and `end` (from 1, inclusive), `strand`, `name`, `aliases`.
    A GTF without gene lines gives each gene the span of its features.
    """
    genes, parts = [], []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.startswith("##FASTA"):
            break
        if not line.strip() or line.startswith(("#", "track ", "browser ")):
            continue
        cells = line.split("\t")
        if len(cells) < 9 or not (cells[3].isdigit() and cells[4].isdigit()):
            raise InputError(f"{path}, row {number}: is not GTF or GFF3 (nine tab-separated cells)")
        if cells[2].lower().endswith("gene") and cells[6] in "+-":
            genes.append(cells)
        elif not genes and "gene_id" in cells[8] and cells[6] in "+-":
            parts.append(cells)
    table = pd.DataFrame([_gene(cells) for cells in genes or parts])
    if table.empty or table["gene"].eq("").all():
        raise InputError(f"{path}: has no genes with a gene_id, locus_tag or ID")
    # A gene that is listed on two chromosomes keeps its first place.
    table = table[table["chromosome"] == table.groupby("gene")["chromosome"].transform("first")]
    how = dict.fromkeys(table.columns[1:], "first") | {"start": "min", "end": "max"}
    return table[table["gene"] != ""].groupby("gene", sort=False).agg(how)


def _gene(cells: list[str]) -> dict[str, object]:
    tags = {key: unquote(a or b).strip() for key, a, b in _ATTRIBUTE.findall(cells[8])}
    gene = next((tags[key] for key in _ID_KEYS if tags.get(key)), "")
    aliases = ",".join(tags.get(key, "") for key in ("Alias", "gene_synonym", "old_locus_tag"))
    return {
        "gene": re.sub(r"^gene[:-]", "", gene),
        "chromosome": cells[0],
        "start": int(cells[3]),
        "end": int(cells[4]),
        "strand": cells[6],
        "name": tags.get("gene_name") or tags.get("gene") or tags.get("Name", ""),
        "aliases": aliases.replace(",", "|").strip("|"),
    }


def read_names(path: Path | str) -> pd.DataFrame:
    """`name` and `aliases` by systematic name, from SGD_features.tab or a table of those three."""
    lines = [line.split("\t") for line in read_text(path).split("\n") if line.strip()]
    if lines and re.fullmatch(r"S\d{9}", lines[0][0]):
        # Read without the csv module, because SGD's descriptions hold stray quotation marks.
        rows = [cells[3:6] for cells in lines if len(cells) > 5 and cells[3]]
    else:
        rows = [[*cells, "", ""] for _, cells in read_grid(path).records()]
        order = [0, 1, 2]
        for start, row in enumerate(rows[:20], 1):
            places = {cell.lower(): i for i, cell in enumerate(row)}
            if {"gene", "name"} <= places.keys():
                order = [places["gene"], places["name"], places.get("aliases", -1)]
                rows = rows[start:]
                break
        rows = [[(row + [""] * max(order))[i] for i in order] for row in rows if row[order[0]]]
    if not any(name or aliases for _, name, aliases in rows):
        raise InputError(f"{path}: needs the columns gene (the systematic name), name and aliases")
    table = pd.DataFrame(rows, columns=["gene", "name", "aliases"])
    return table.drop_duplicates("gene").set_index("gene")


@contextmanager
def open_genome(path: Path | str) -> Iterator[pyfaidx.Fasta]:
    """Index a tidy copy, as pyfaidx needs even lines, no gzip and a place to write."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            with (
                open_file(path, "rt", encoding="utf-8-sig") as lines,
                open(f"{folder}/genome.fa", "w") as copy,
            ):
                for title, sequence in SimpleFastaParser(lines):
                    copy.write(f">{title}\n{sequence}\n")
            genome = pyfaidx.Fasta(f"{folder}/genome.fa", as_raw=True)
        except (pyfaidx.FastaIndexingError, OSError, EOFError, ValueError, TypeError) as error:
            raise InputError(f"{path}: is not a readable FASTA file ({error})") from None
        with genome:
            yield genome


def read_sequences(path: Path | str) -> dict[str, str]:
    """The DNA records of a small FASTA file, by the first word of their titles."""
    records = [
        ((title.split() or [""])[0], sequence.upper())
        for title, sequence in SimpleFastaParser(io.StringIO(read_text(path)))
    ]
    names = pd.Index([name for name, _ in records])
    if names.empty or "" in names:
        raise InputError(f"{path}: is not FASTA. Each sequence needs a line `>name` above it")
    if names.has_duplicates:
        raise InputError(f"{path}: repeats the names {some(names[names.duplicated()])}")
    if bad := [n for n, dna in records if not re.fullmatch("[ACGTNRYKMSWBDHV]+", dna)]:
        raise InputError(f"{path}: these sequences are empty or not DNA: {some(bad)}")
    return dict(records)
