"""Motif libraries in MEME, JASPAR, HOMER or TRANSFAC format."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

import numpy as np
from Bio.Data.IUPACData import ambiguous_dna_values

from stressreg.errors import InputError
from stressreg.io.motif_matrices import probabilities
from stressreg.io.text import read_text

BASES = "ACGT"
CONSENSUS = re.compile(r"(?:[ACGTRYKMSWBDHVNX]|N\{\d+(?:,\d+)?\})+", re.IGNORECASE)
_GAP = re.compile(r"N\{(\d+)(?:,(\d+))?\}", re.IGNORECASE)
_NUMBERS = re.compile(r"[-+.\deE\s]+")


@dataclass(frozen=True)
class Motif:
    """A TF's site. `matrix` is positions x ACGT probabilities.

    `consensus` is set for a motif that is defined by IUPAC letters, in which lower case marks a
    weak preference and `N{3}` or `N{6,38}` a gap. `aliases` are the file's other labels for the
    motif, any of which may hold the name of its TF.
    """

    name: str
    matrix: np.ndarray
    consensus: str = ""
    aliases: tuple[str, ...] = ()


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
    lines = (line.strip() for line in read_text(path).split("\n"))
    text = "\n".join(line for line in lines if line and not line.startswith("#"))
    try:
        if re.search(r"^MOTIF\s", text, re.MULTILINE):
            motifs = list(map(_meme, re.split(r"^MOTIF\s+", text, flags=re.MULTILINE)[1:]))
        elif re.search(r"^>", text, re.MULTILINE):
            motifs = list(map(_headed, re.split(r"^>", text, flags=re.MULTILINE)[1:]))
        else:
            motifs = list(filter(None, map(_transfac, re.split(r"^//", text, flags=re.MULTILINE))))
    except ValueError as error:
        raise InputError(f"{path}: has a malformed motif ({error})") from None
    if not motifs:
        raise InputError(f"{path}: holds no motifs in MEME, JASPAR, HOMER or TRANSFAC format")
    return motifs


def _motif(labels: list[str], rows: object) -> Motif:
    """`labels` come in the order in which they are likely to name the TF."""
    if not (labels := list(dict.fromkeys(filter(None, labels)))):
        raise ValueError("a matrix has no name")
    matrix = probabilities(labels[0], rows)
    # The site itself is a common label, and a short one could pass for a gene.
    named = [x for x in labels if not (len(x) == len(matrix) and CONSENSUS.fullmatch(x))]
    name, *aliases = named or labels
    return Motif(name, matrix, aliases=tuple(aliases))


def _meme(block: str) -> Motif:
    # Biopython rounds probabilities to counts and drops the second name, which is often the TF's.
    labels = block.split("\n")[0].split()[:2][::-1]
    for title in ("letter-probability matrix", "log-odds matrix"):
        if title in block:
            lines = block.split(title)[1].split("\n")[1:]
            rows = [line.split() for line in takewhile(_NUMBERS.fullmatch, lines)]
            # MEME's own log-odds are whole hundredths of a bit.
            if title.startswith("log") and not any("." in cell for row in rows for cell in row):
                return _motif(labels, [[float(cell) / 100 for cell in row] for row in rows])
            return _motif(labels, rows)
    raise ValueError(f"{labels[0]} has no letter-probability matrix")


def _headed(block: str) -> Motif:
    """JASPAR has a row for each base, and HOMER one for each position."""
    header, *lines = block.strip("\n").split("\n")
    rows = [re.sub(r"[][|:]", " ", line).split() for line in lines]
    words = header.split()
    if sorted(row[0].upper() for row in rows if row) == list(BASES):
        rows = [row[1:] for row in sorted(rows, key=lambda row: row[0].upper())]
    elif len(words) > 2 and CONSENSUS.fullmatch(words[0]) and _NUMBERS.fullmatch(words[2]):
        # HOMER writes `TF(family)/source`, and some families bear the name of a gene.
        return _motif([re.sub(r"(?<=\w)\([^()]*\)$", "", words[1].split("/")[0])], rows)
    if len(rows) == 4 and len({len(row) for row in rows}) == 1:
        return _motif(words[:2][::-1], list(zip(*rows, strict=True)))
    return _motif(words[:2][::-1], rows)


def _transfac(block: str) -> Motif | None:
    lines = [line.split() for line in block.split("\n") if len(line.split()) > 1]
    fields = {line[0].upper(): line[1:] for line in reversed(lines)}
    rows = [line[1:5] for line in lines if line[0].isdigit()]
    labels = [fields[key][0] for key in ("NA", "ID", "AC") if key in fields]
    description = " ".join(fields.get("DE", []))
    if not rows or not (labels or description):
        return None
    # A description of several words may mention other genes than the TF.
    motif = _motif([*labels, description] if " " not in description else labels, rows)
    order = "".join(fields.get("P0") or fields.get("PO") or BASES)[:4].upper().replace("U", "T")
    if sorted(order) != list(BASES):
        raise ValueError(f"the P0 line of {motif.name} must list the bases A, C, G and T")
    matrix = motif.matrix[:, [order.index(base) for base in BASES]]
    if consensus := _defining_consensus(description, matrix):
        aliases = tuple(alias for alias in motif.aliases if alias != description)
        return replace(from_consensus(motif.name, consensus), aliases=aliases)
    return replace(motif, matrix=matrix)


def _defining_consensus(word: str, matrix: np.ndarray) -> str:
    """`word` if the matrix was made from it, as YEASTRACT's are, which lose their gaps that way."""
    if len(word) < 5 or not CONSENSUS.fullmatch(word):
        return ""
    if _GAP.search(word):
        return word
    letters = word if len(word) == len(matrix) else re.sub("[NnXx]", "", word)
    if len(letters) != len(matrix):
        return ""
    plain = allowed(letters) / allowed(letters).sum(axis=1, keepdims=True)
    weak = np.array([[letter.islower()] for letter in letters])
    if np.allclose(matrix, np.where(weak, plain / 3 + 1 / 6, plain), atol=0.005):
        return word
    return word.upper() if np.allclose(matrix, plain, atol=0.005) else ""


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
