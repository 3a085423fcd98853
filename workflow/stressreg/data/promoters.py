"""Promoters as integer codes: A, C, G, T and N are 0 to 4, and the last base touches the gene."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.genome import open_genome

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
    """Which genes lie on a sequence of the genome. Refuses if most do not."""
    chromosomes = list(chromosomes)
    present = annotation["chromosome"].isin(chromosomes)
    if present.mean() < 0.5:
        raise InputError(
            f"{genome_path}: names its chromosomes {some(chromosomes, 3)}, but the annotation "
            f"names them {some(annotation['chromosome'][~present].unique(), 3)}. Take both files "
            "from one release, or rename the chromosomes in one of them"
        )
    return present


def extract_promoters(
    genome_path: Path | str, annotation: pd.DataFrame, length: int
) -> pd.DataFrame:
    """Genes x positions: the `length` bases upstream of each gene, read on the gene's strand."""
    promoters = {}
    with open_genome(genome_path) as genome:
        present = annotation[check_chromosomes(annotation, genome.keys(), genome_path)]
        for gene in present.itertuples():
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
