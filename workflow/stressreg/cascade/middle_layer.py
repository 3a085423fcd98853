"""The middle layer of a cascade, observed: TF activities from genes other than the module's."""

from dataclasses import replace

import numpy as np
import pandas as pd

from stressreg.numerics.ridge import penalised
from stressreg.regulons.activity import PENALTY, ActivityModel
from stressreg.regulons.planes import Planes, standardised
from stressreg.regulons.weighting import gene_weights


def without_coexpression(model: ActivityModel, evidence: pd.DataFrame) -> ActivityModel:
    """Regulons from the evidence alone.

    The study's regulons take in the genes that move with a TF's targets. A module's TFs would thus
    be read from genes chosen for following the module, and random TFs would not.
    """
    planes = Planes.of(evidence, pd.Index(model.genes), pd.Index(model.tfs))
    return replace(model, weights=gene_weights(standardised(planes.total()), model.spread))


class MiddleLayer:
    """The regression of `ActivityModel`, kept as sums over genes so that some can be taken out.

    The TFs' own transcripts take no part, as they are what the activities are compared with.
    """

    def __init__(self, model: ActivityModel, ratios: pd.DataFrame, seed: int) -> None:
        values = ratios.reindex(model.genes)
        used = values.notna().any(axis=1).to_numpy() & ~np.isin(model.genes, model.tfs)
        self.genes, self.tfs = pd.Index(model.genes[used]), pd.Index(model.tfs)
        scale = model.scale[used]
        regulons = model.weights[used] * scale
        regulons /= regulons.std(axis=0) * np.sqrt(used.sum()) + 1e-9
        # Damping the patterns and centring are regressions too, with penalties of 1 and about 0.
        self._x = np.hstack([regulons, model.patterns[used], scale]).astype(float)
        self._penalty = np.r_[[PENALTY] * len(self.tfs), [1] * model.patterns.shape[1], 1e-6]
        self._y = values[used].fillna(0).to_numpy(float) * scale
        self._first = np.random.default_rng(seed).permutation(len(self.genes)) % 2 == 0
        self._halves = [self._sums(self._first), self._sums(~self._first)]

    def _sums(self, genes: np.ndarray) -> np.ndarray:
        return np.asarray(self._x[genes].T @ np.hstack([self._x[genes], self._y[genes]]))

    def without(self, genes: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """TFs x samples on no set scale: from all other genes, and from each half of them."""
        out, size = self.genes.isin(genes), len(self._penalty)
        first = self._halves[0] - self._sums(out & self._first)
        second = self._halves[1] - self._sums(out & ~self._first)
        whole, one, other = (
            np.linalg.solve(penalised(s[:, :size], self._penalty), s[:, size:])[: len(self.tfs)]
            for s in (first + second, first, second)
        )
        return whole, one, other
