"""From evidence to knockouts by regulon: for use, or for a test that must not have seen its TF."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.regulon import ByRegulon, Deletions
from stressreg.knockouts.unstressed import YEAST, Clues, Coefficients
from stressreg.regulons.activity import best_weight
from stressreg.regulons.benchmarks import FOLDS, Overlaps, resolve_overlaps, without
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.evidence import of_known_tfs
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.weighting import activity_model

MIN_DELETIONS = 30
"""The fewest deleted TFs from which the coefficients are fitted anew."""


@dataclass(frozen=True)
class Learner:
    """`followers` names the sources that add no TF, and `selective` those that list only the genes
    which a deletion clearly moved.
    """

    evidence: pd.DataFrame
    compendium: Compendium
    standard: str
    followers: Sequence[str]
    selective: Sequence[str]
    names: GeneNames
    _known: dict[str, Clues] = field(default_factory=dict, repr=False)

    def clues(self, overlaps: Overlaps) -> Clues:
        """From regulons without the evidence in `overlaps`."""
        if repr(overlaps) not in self._known:
            used = of_known_tfs(self.evidence, self.followers)
            used = without(used, resolve_overlaps(overlaps, self.names)[0])
            others = self.evidence[self.evidence["source"].isin(self.selective)]
            regulons = fit_regulons(used, self.compendium, self.standard)
            self._known[repr(overlaps)] = Clues(regulons, self.compendium, others)
        return self._known[repr(overlaps)]

    def method(self, clues: Clues, fitted: Mapping[str, Coefficients]) -> ByRegulon:
        """`fitted` is what `coefficients` gives."""
        by_tf = [fitted.get(tf, fitted[""]) for tf in clues.regulons.planes.tfs]
        moves, change = np.empty((2, *clues.target.shape), np.float32)
        for tf, own in enumerate(by_tf):
            moves[:, tf], change[:, tf] = own.predict(clues, tf)
        support = best_weight(clues.regulons.probability)
        return ByRegulon(
            activity_model(clues.regulons, self.compendium, self.names.label),
            Deletions(clues.target, moves, change, clues.roles, support),
        )


def coefficients(clues: Clues, panel: Sequence[Experiment]) -> dict[str, Coefficients]:
    """For each TF of the panel. They come from the folds of the panel that do not hold it.

    `clues` must lack the evidence that comes from the panel. The key "" serves any other TF.
    """
    tfs = clues.regulons.planes.tfs
    measured = [(e.knockout, e.effect) for e in panel if e.knockout in tfs]
    fold = {tf: i % FOLDS for i, tf in enumerate(sorted({tf for tf, _ in measured}))}
    if len(fold) < MIN_DELETIONS:
        return {"": YEAST}
    fits = {
        out: Coefficients.fit(clues, [pair for pair in measured if fold[pair[0]] != out])
        for out in range(-1, FOLDS)
    }
    return {tf: fits[own] for tf, own in fold.items()} | {"": fits[-1]}
