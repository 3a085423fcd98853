"""The motif library under systematic TF names, and its sites in all promoters."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.sites import SiteFinder, motifs_by_tf
from stressreg.io.motifs import Motif

PROXIMAL = 600
"""Most working sites lie within this many bases of the gene."""


@dataclass(frozen=True)
class Library:
    """`motifs` are all as read; `by_tf` holds those that are specific enough to mark sites."""

    motifs: list[Motif]
    by_tf: dict[str, list[Motif]]

    @classmethod
    def load(cls, path: Path | str, names: GeneNames) -> "Library":
        records = json.loads(Path(path).read_text("utf-8"))
        motifs = [Motif(r["name"], np.array(r["matrix"]), r["consensus"]) for r in records]
        return cls(motifs, motifs_by_tf(motifs, names))

    @property
    def specific(self) -> list[Motif]:
        return [motif for motifs in self.by_tf.values() for motif in motifs]


def save_motifs(motifs: list[Motif], path: Path | str) -> None:
    records = [vars(motif) | {"matrix": motif.matrix.tolist()} for motif in motifs]
    Path(path).write_text(json.dumps(records), "utf-8")


def count_sites(promoters: pd.DataFrame, library: Library) -> dict[str, pd.DataFrame]:
    """Genes x TFs in the whole promoter and near the gene, and genes x motifs near the gene."""
    finder = SiteFinder(promoters.to_numpy())
    whole, near, by_motif = {}, {}, []
    for tf, motifs in library.by_tf.items():
        starts = [finder.starts([motif]) for motif in motifs]
        by_motif += [found[:, -PROXIMAL:].sum(axis=1, dtype=np.int16) for found in starts]
        either = np.logical_or.reduce(starts)
        whole[tf], near[tf] = either.sum(axis=1), either[:, -PROXIMAL:].sum(axis=1)
    tables = {"whole": whole, "near": near, "by_motif": dict(enumerate(by_motif))}
    return {
        name: pd.DataFrame(table, promoters.index, dtype=np.int16) for name, table in tables.items()
    }
