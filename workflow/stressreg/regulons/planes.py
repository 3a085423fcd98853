"""Evidence of different kinds on one scale, as matrices of genes x TFs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

_WEIGHTS = {"binding": 0.75, "deletion": 1.0, "regulation": 2.0, "motif": 2.0}
"""Sources of binding repeat each other's experiments, and a curated list sums many."""
_MOST_STRENGTH, _Z_RANGE, _MANY_DELETIONS = 10, (-1, 6), 20


def standardised(values: np.ndarray) -> np.ndarray:
    """Each TF's column in standard deviations from its mean. A constant one is 0."""
    return np.asarray((values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6))


@dataclass(frozen=True)
class Planes:
    """`rows` is the evidence on these genes and TFs, with their positions as `at_gene`, `at_tf`."""

    genes: pd.Index
    tfs: pd.Index
    rows: pd.DataFrame

    @classmethod
    def of(cls, evidence: pd.DataFrame, genes: pd.Index, tfs: pd.Index) -> "Planes":
        at = {
            "at_gene": genes.get_indexer(evidence["gene"]),
            "at_tf": tfs.get_indexer(evidence["tf"]),
        }
        rows = evidence.assign(**at).astype({"source": "category", "kind": "category"})
        return cls(genes, tfs, rows[(at["at_gene"] >= 0) & (at["at_tf"] >= 0)])

    def where(self, keep: pd.Series) -> "Planes":
        return Planes(self.genes, self.tfs, self.rows[keep])

    def _blank(self) -> np.ndarray:
        return np.zeros((len(self.genes), len(self.tfs)), np.float32)

    def present(self) -> np.ndarray:
        found, rows = self._blank().astype(bool), self.rows[self.rows["present"]]
        found[rows["at_gene"], rows["at_tf"]] = True
        return found

    def signs(self) -> np.ndarray:
        """The majority of the sources that give a sign."""
        votes, rows = self._blank(), self.rows[self.rows["present"] & (self.rows["sign"] != 0)]
        np.add.at(votes, (rows["at_gene"], rows["at_tf"]), rows["sign"])
        return np.sign(votes).astype(np.int8)

    def total(self) -> np.ndarray:
        """The weighted sum of the sources, each standardised for each TF that it covers."""
        total = self._blank()
        for (_, kind), rows in self.rows.groupby(["source", "kind"], observed=True):
            graded = rows["p"].notna()
            strength = rows["strength"].mask(graded, rows["strength"].clip(upper=_MOST_STRENGTH))
            tfs, column = np.unique(rows["at_tf"], return_inverse=True)
            values = np.zeros((len(self.genes), len(tfs)), np.float32)
            # A p-value or an occupancy says something also where it falls short of its threshold.
            values[rows["at_gene"], column] = strength * (
                rows["present"] | graded | (kind == "motif")
            )
            z = standardised(values).clip(*_Z_RANGE)
            if kind == "deletion" and len(tfs) >= _MANY_DELETIONS:
                # Some genes answer any deletion that slows growth.
                z -= z.mean(axis=1, keepdims=True)
            total[:, tfs] += _WEIGHTS[kind] * z
        return total
