"""Which TFs a motif belongs to, from the labels that its library gives it."""

import re

from stressreg.data.names import GeneNames
from stressreg.io.motifs import Motif

_PARTNERS = re.compile(r"::|[,+]")
_SEPARATORS = re.compile(r"[_.&|()/$;]")


def tfs_of(motif: Motif, names: GeneNames) -> list[str]:
    """Systematic names, or the motif's own name if no label holds a gene's.

    A label that is a name wins over one that only contains a name.
    """
    labels = (motif.name, *motif.aliases)
    for find in (names.find, lambda label: _within(label, names)):
        for label in labels:
            parts = [label] if names.knows(label) else _PARTNERS.split(label)
            if any(genes := [find(part) for part in parts]):
                # A partner that the annotation lacks may still be a measured regulator.
                genes = [g or _within(p, names) or p for g, p in zip(genes, parts, strict=True)]
                return list(dict.fromkeys(filter(None, genes)))
    return motif.name.split("::")


def _within(label: str, names: GeneNames) -> str | None:
    """The first word that names a gene. Numbers and single letters are versions and grades."""
    words = (w for w in _SEPARATORS.split(label) if len(w) > 1 and not w.isdigit())
    return next(filter(None, map(names.find, words)), None)
