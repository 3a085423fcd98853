"""Genomes, gene names and FASTA records."""

import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pyfaidx
from Bio.SeqIO.FastaIO import SimpleFastaParser

from stressreg.errors import InputError, some
from stressreg.io.text import open_file, read_grid, read_text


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


def sequence_lengths(genome: pyfaidx.Fasta) -> dict[str, int]:
    return {sequence.name: len(sequence) for sequence in genome}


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
