"""Motif libraries in MEME, JASPAR or TRANSFAC format."""

import io
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from Bio.Data.IUPACData import ambiguous_dna_values

from stressreg.errors import InputError
from stressreg.io.text import read_text

BASES = "ACGT"
CONSENSUS = re.compile(r"(?:[ACGTRYKMSWBDHVNX]|N\{\d+(?:,\d+)?\})+", re.IGNORECASE)
_GAP = re.compile(r"N\{(\d+)(?:,(\d+))?\}", re.IGNORECASE)


@dataclass(frozen=True)
class Motif:
    """A TF's site. `matrix` is positions x ACGT probabilities.

    `consensus` is set for a motif that is defined by IUPAC letters, in which lower case marks a
    weak preference and `N{3}` or `N{6,38}` a gap.
    """

    name: str
    matrix: np.ndarray
    consensus: str = ""


def spellings(consensus: str) -> list[str]:
    """The consensus with its gaps written out, once for every length that they can take."""
    gap = _GAP.search(consensus)
    if gap is None:
        return [consensus]
    return [
        consensus[: gap.start()] + "N" * length + rest
        for length in range(int(gap[1]), int(gap[2] or gap[1]) + 1)
        for rest in spellings(consensus[gap.end() :])
    ]


def allowed(word: str) -> np.ndarray:
    """Positions x ACGT: the bases that each IUPAC letter stands for."""
    return np.array([[b in ambiguous_dna_values[c] for b in BASES] for c in word.upper()])


def from_consensus(name: str, consensus: str) -> Motif:
    word = spellings(consensus)[0].strip("NnXx") or "N"
    matrix = allowed(word) / allowed(word).sum(axis=1, keepdims=True)
    weak = np.array([letter.islower() for letter in word])
    matrix[weak] = (matrix[weak] + 0.25) / 2
    return Motif(name, matrix, consensus)


def read_motifs(path: Path | str) -> list[Motif]:
    text = read_text(path)
    try:
        if re.search(r"^\s*MOTIF\s", text, re.MULTILINE):
            motifs = _meme(text)
        elif text.lstrip().startswith(">"):
            motifs = _jaspar(text)
        else:
            motifs = _transfac(text)
    except (ValueError, IndexError, KeyError, TypeError) as error:
        raise InputError(f"{path}: has a malformed motif ({error})") from None
    if not motifs:
        raise InputError(f"{path}: holds no motifs in MEME, JASPAR or TRANSFAC format")
    return motifs


def _from_counts(name: str, counts: object) -> Motif:
    matrix = np.array(counts, float)
    if matrix.ndim != 2 or matrix.shape[1] != 4 or not (matrix.sum(axis=1) > 0).all():
        raise ValueError(f"{name} needs four numbers at each position")
    return Motif(name, matrix / matrix.sum(axis=1, keepdims=True))


def _meme(text: str) -> list[Motif]:
    # Biopython rounds probabilities to counts and drops the second name, which is the TF's.
    motifs = []
    for block in re.split(r"^\s*MOTIF\s+", text, flags=re.MULTILINE)[1:]:
        name = block.split("\n")[0].split()[:2][-1]
        table = block.split("letter-probability matrix")[1].split("\n", 1)[1]
        numbers = re.match(r"[-+.\deE\s]*", table)
        rows = [line.split() for line in numbers[0].split("\n") if line.strip()] if numbers else []
        motifs.append(_from_counts(name, rows))
    return motifs


def _jaspar(text: str) -> list[Motif]:
    from Bio import motifs  # Slow to import, and only needed for this format.

    lines = "\n".join(line.strip() for line in text.split("\n") if line.strip())
    return [
        _from_counts(motif.name, np.array([motif.counts[base] for base in BASES]).T)
        for motif in motifs.parse(io.StringIO(lines), "jaspar")
    ]


def _transfac(text: str) -> list[Motif]:
    motifs = []
    for block in re.split(r"^//", text, flags=re.MULTILINE):
        lines = [line.split() for line in block.split("\n") if len(line.split()) > 1]
        fields = {line[0]: line[1:] for line in reversed(lines)}
        rows = [line[1:5] for line in lines if line[0].isdigit()]
        if not rows:
            continue
        name = (fields.get("NA") or fields.get("ID") or fields["AC"])[0]
        description = " ".join(fields.get("DE", []))
        # YEASTRACT's matrices leave out the gaps of the consensus that they were made from.
        if CONSENSUS.fullmatch(description) and len(description) >= max(5, len(rows)):
            motifs.append(from_consensus(name, description))
        else:
            motifs.append(_from_counts(name, rows))
    return motifs


def write_meme(motifs: list[Motif], path: Path | str) -> None:
    lines = ["MEME version 4", "", f"ALPHABET= {BASES}", "", "strands: + -", ""]
    for motif in motifs:
        lines += [
            f"MOTIF {motif.name}",
            f"letter-probability matrix: alength= 4 w= {len(motif.matrix)}",
            *(" ".join(f"{p:.6f}" for p in row) for row in motif.matrix),
            "",
        ]
    Path(path).write_text("\n".join(lines), "utf-8")
