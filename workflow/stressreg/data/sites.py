"""Where the motifs of a library lie in promoters, on either strand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from stressreg.data.names import GeneNames
from stressreg.io.motifs import Motif, allowed, spellings

MIN_BITS = 10
"""A vaguer consensus than five fixed bases is found all over every promoter."""
_CORE_BITS = 12
_SITE_P = 1e-4


def motifs_by_tf(motifs: list[Motif], names: GeneNames) -> dict[str, list[Motif]]:
    """The motifs that can mark sites, by systematic name. `A::B` counts for both TFs."""
    found = defaultdict(list)
    for motif in motifs:
        if not motif.consensus or _bits(spellings(motif.consensus)[0]) >= MIN_BITS:
            for name in motif.name.split("::"):
                found[names.resolve(name)].append(motif)
    return dict(found)


def _bits(word: str) -> float:
    return float(np.log2(4 / allowed(word).sum(axis=1)).sum())


class SiteFinder:
    """Scans promoters (genes x positions, as codes) for one motif after another."""

    def __init__(self, promoters: np.ndarray) -> None:
        self.promoters = promoters
        self._planes: dict[bytes, np.ndarray] = {}

    def starts(self, motifs: list[Motif]) -> np.ndarray:
        """Genes x positions: where a site of any of these motifs starts."""
        return self._unpack([hits for motif in motifs for hits, _ in self._hits(motif)])

    def covered(self, motifs: list[Motif]) -> np.ndarray:
        """Genes x positions: the bases that a site depends on, which leaves out its gaps."""
        packed = self._blank()
        for motif in motifs:
            for hits, offsets in self._hits(motif):
                for offset in offsets:
                    packed[offset:] |= hits[: len(hits) - offset]
        return self._unpack([packed])

    def _blank(self) -> np.ndarray:
        """Positions x genes with eight genes to a byte, so that one AND tests eight promoters."""
        genes, length = self.promoters.shape
        return np.zeros((length, -(-genes // 8)), np.uint8)

    def _unpack(self, planes: list[np.ndarray]) -> np.ndarray:
        packed = np.bitwise_or.reduce([self._blank(), *planes])
        return np.unpackbits(packed, axis=1, count=len(self.promoters)).view(bool).T

    def _plane(self, bases: np.ndarray) -> np.ndarray:
        if bases.tobytes() not in self._planes:
            present = np.append(bases, False)[self.promoters.T]
            self._planes[bases.tobytes()] = np.ascontiguousarray(np.packbits(present, axis=1))
        return self._planes[bases.tobytes()]

    def _hits(self, motif: Motif) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Packed site starts, with the offsets of the bases that matter."""
        if not motif.consensus:
            yield self._matrix_hits(motif.matrix), np.arange(len(motif.matrix))
            return
        for word in spellings(motif.consensus):
            core = re.sub("[a-z]", "N", word)
            pattern = allowed((core if _bits(core) >= _CORE_BITS else word).strip("NnXx"))
            starts = self.promoters.shape[1] - len(pattern) + 1
            for strand in (pattern, pattern[::-1, ::-1]) if starts > 0 else ():
                offsets = np.flatnonzero(~strand.all(axis=1))
                hits = self._blank()
                hits[:starts] = 255
                for offset in offsets:
                    hits[:starts] &= self._plane(strand[offset])[offset : offset + starts]
                yield hits, offsets

    @cached_property
    def _one_hot(self) -> np.ndarray:
        return (self.promoters[:, None, :] == np.arange(4)[:, None]).view(np.int8)

    def _matrix_hits(self, matrix: np.ndarray) -> np.ndarray:
        from memelite import fimo  # Slow to import, and only needed for weight matrices.

        # No word reaches p = 1e-4 with a short matrix, so its best words always count.
        informative = int((matrix.max(axis=1) > 0.4).sum())
        threshold = max(_SITE_P, 1.5 * 0.25 ** max(informative, 5))
        sites = fimo({"motif": matrix.T.copy()}, self._one_hot, threshold=threshold)[0]
        hits = np.zeros(self.promoters.shape[::-1], bool)
        hits[sites["start"].to_numpy(int), sites["sequence_name"].to_numpy(int)] = True
        return np.packbits(hits, axis=1)
