"""Which knockouts and over-expressions can be simulated, and what each one changes."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from stressreg.data.names import GeneNames
from stressreg.errors import InputError, some
from stressreg.io.motifs import Motif, from_consensus

LOG2_SHIFT = 5.0


@dataclass(frozen=True)
class Perturbation:
    """TFs whose log2 level shifts, with the motifs whose sites are masked.

    `without_motif` names those of the TFs that have none.
    """

    name: str
    tfs: tuple[str, ...]
    motifs: tuple[Motif, ...]
    shift: float = -LOG2_SHIFT
    without_motif: tuple[str, ...] = ()


@dataclass(frozen=True)
class Perturbations:
    """`declared` is the config's `knockouts`, which may give a set of TFs a motif of its own."""

    names: GeneNames
    motifs: dict[str, list[Motif]]
    regulators: list[str]
    declared: list[dict[str, Any]]
    with_regulon: Collection[str] = ()

    def genes(self, tfs: str) -> tuple[str, ...]:
        parts = [tfs] if self.names.knows(tfs) else [part.strip() for part in tfs.split(",")]
        return tuple(dict.fromkeys(map(self.names.resolve, parts)))

    def possible(self, gene: str) -> bool:
        """Whether a network can simulate its loss."""
        return gene in self.motifs or gene in self.regulators

    def by_sequence(self, tfs: str) -> bool:
        """Whether each of these TFs has a site to mask or a level to lower."""
        return bool(self._declared_motif(tfs)) or all(map(self.possible, self.genes(tfs)))

    def _declared_motif(self, tfs: str) -> str:
        same = (k for k in self.declared if set(self.genes(k["tfs"])) == set(self.genes(tfs)))
        return str(next(filter(None, (knockout["motif"] for knockout in same)), ""))

    def get(self, tfs: str, overexpress: bool = False) -> Perturbation:
        """From names joined by commas. Refuses a TF that has no site, no level and no regulon."""
        genes = self.genes(tfs)
        consensus = self._declared_motif(tfs)
        if unknown := [
            g
            for g in genes
            if not (self.names.knows(g) or self.possible(g) or g in self.with_regulon)
        ]:
            raise InputError(f"cannot perturb {some(map(repr, unknown))}: no gene has this name")
        stuck = [g for g in genes if g not in self.regulators and g not in self.with_regulon]
        if not overexpress:
            stuck = [g for g in stuck if not consensus and g not in self.motifs]
        if stuck:
            also = "" if overexpress else " and no motif. Give it one under `knockouts`"
            raise InputError(
                f"cannot perturb {some(map(self.names.label, stuck))}: "
                f"it is not among the measured regulators, and has no regulon{also}"
            )
        name = self.names.labels(genes)
        if overexpress:
            return Perturbation(f"{name} overexpressed", genes, (), LOG2_SHIFT)
        if consensus:
            return Perturbation(name, genes, (from_consensus(name, consensus),))
        known = tuple(motif for gene in genes for motif in self.motifs.get(gene, []))
        without = tuple(self.names.label(gene) for gene in genes if gene not in self.motifs)
        return Perturbation(name, genes, known, without_motif=without)

    def all_declared(self) -> list[Perturbation]:
        return [self.get(knockout["tfs"], knockout["overexpress"]) for knockout in self.declared]
