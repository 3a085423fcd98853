"""Promoters as integer codes: A, C, G, T and N are 0 to 4, and the last base touches the gene."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.data.chromosomes import match_chromosomes
from stressreg.errors import InputError, some
from stressreg.io.genome import open_genome, sequence_lengths

log = logging.getLogger(__name__)

LETTERS = "ACGTN"
UNKNOWN = 4
_CODES = np.full(256, UNKNOWN, np.uint8)
_CODES[list(b"ACGTacgt")] = [0, 1, 2, 3] * 2
_COMPLEMENT = np.array([3, 2, 1, 0, UNKNOWN], np.uint8)


def encode(sequence: str, length: int) -> np.ndarray:
    """The last `length` bases, padded with N on the side away from the gene."""
    return _CODES[np.frombuffer(sequence[-length:].rjust(length, "N").encode(), np.uint8)]


def reverse_complement(codes: np.ndarray) -> np.ndarray:
    return _COMPLEMENT[codes[..., ::-1]]


def check_chromosomes(
    annotation: pd.DataFrame, chromosomes: Iterable[str], genome_path: Path | str
) -> pd.Series:
    """Each gene's sequence as the genome names it, or NaN. Refuses if most genes have none.

    If `chromosomes` maps names to lengths, a sequence is also recognised by its length.
    """
    lengths = chromosomes if isinstance(chromosomes, Mapping) else dict.fromkeys(chromosomes, 0)
    stated = annotation.get("chromosome_length", pd.Series(0, annotation.index))
    wanted = dict(zip(annotation["chromosome"], stated, strict=True))
    matches = match_chromosomes(wanted, lengths)
    if renamed := [f"{ours} as {theirs}" for ours, theirs in matches.items() if ours != theirs]:
        log.info("%s: has the annotation's %s", genome_path, some(renamed, 3))
    sequences = annotation["chromosome"].map(matches)
    missing = annotation["chromosome"][sequences.isna()]
    if len(missing) > len(annotation) / 2:
        raise InputError(
            f"{genome_path}: names its chromosomes {some(lengths, 3)}, but the annotation "
            f"names them {some(missing.unique(), 3)}. Take both files "
            "from one release, or rename the chromosomes in one of them"
        )
    if len(missing):
        log.warning(
            "%s: has no sequence %s, so %d of the annotation's %d genes have no promoter",
            *(genome_path, some(missing.unique(), 10), len(missing), len(annotation)),
        )
    return sequences


def promoter_notes(annotation: pd.DataFrame, promoters: pd.DataFrame) -> pd.DataFrame:
    """The genes without a promoter, as `name`, `gene` and `outcome`."""
    lost = annotation[~annotation.index.isin(promoters.index)]
    outcomes = [f"no promoter: the genome has no sequence {name}" for name in lost["chromosome"]]
    return pd.DataFrame({"name": lost.index, "gene": lost.index, "outcome": outcomes})


def extract_promoters(
    genome_path: Path | str, annotation: pd.DataFrame, length: int
) -> pd.DataFrame:
    """Genes x positions: the `length` bases upstream of each gene, read on the gene's strand."""
    promoters = {}
    with open_genome(genome_path) as genome:
        sequences = check_chromosomes(annotation, sequence_lengths(genome), genome_path)
        for gene in annotation.assign(chromosome=sequences)[sequences.notna()].itertuples():
            chromosome = genome[gene.chromosome]
            if gene.start > len(chromosome):
                raise InputError(
                    f"{genome_path}: {gene.chromosome} ends before its gene {gene.Index}. "
                    "The genome and the annotation are from different assemblies"
                )
            forward = gene.strand == "+"
            start = max(0, gene.start - 1 - length) if forward else gene.end
            end = gene.start - 1 if forward else min(len(chromosome), gene.end + length)
            bases = chromosome[start:end] if end > start else ""
            promoters[gene.Index] = (
                encode(bases, length)
                if forward
                else reverse_complement(encode(bases.ljust(length, "N"), length))
            )
    return pd.DataFrame(np.array(list(promoters.values())), list(promoters), range(-length, 0))


def unknown_promoters(genes: Iterable[str]) -> pd.DataFrame:
    """For a study without a genome: short stretches of N, which hold no site and join no genes."""
    return pd.DataFrame(UNKNOWN, list(genes), range(-64, 0), np.uint8)


def word_codes(codes: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each k-mer as a number, the smaller of its two strands, and whether it is free of N.

    Both arrays are promoters x (length - k + 1).
    """
    dtype = np.min_scalar_type(4**k - 1).type
    starts = codes.shape[1] - k + 1
    bases, unknown = (codes & 3).astype(dtype), codes == UNKNOWN
    forward, backward = np.zeros((2, len(codes), starts), dtype)
    blocked = np.zeros((len(codes), starts), bool)
    for i in range(k):
        forward |= bases[:, i : i + starts] << dtype(2 * (k - 1 - i))
        backward |= (dtype(3) - bases[:, i : i + starts]) << dtype(2 * i)
        blocked |= unknown[:, i : i + starts]
    return np.minimum(forward, backward), ~blocked
