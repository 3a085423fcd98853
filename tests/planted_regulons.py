"""A small world of TFs with known targets and activities, and imperfect evidence on them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.regulons.compendium import Compendium
from stressreg.regulons.evidence import COLUMNS
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.weighting import activity_model


def listing(pairs, source, kind, sign=0):
    """Evidence from a boolean table of genes x TFs."""
    rows = pairs.rename_axis(index="gene", columns="tf").stack().loc[lambda s: s].index.to_frame()
    same = {"strength": 1.0, "source": source, "kind": kind, "present": True, "p": np.nan}
    table = rows.reset_index(drop=True).assign(**same)
    table["sign"] = table["tf"].map(sign) if isinstance(sign, pd.Series) else sign
    return table[list(COLUMNS)].astype(COLUMNS)


@dataclass
class World:
    """TFs are the first genes. The last two share their targets and half their evidence.

    Every third represses."""

    seed: int = 0
    genes: int = 1200
    tfs: int = 24
    conditions: int = 60

    def __post_init__(self):
        self.rng = rng = np.random.default_rng(self.seed)
        names = pd.Index([f"g{i:04d}" for i in range(self.genes)])
        self.truth = pd.DataFrame(
            rng.random((self.genes, self.tfs)) < 0.03, names, names[: self.tfs]
        )
        self.truth.iloc[:, -1] = self.truth.iloc[:, -2]
        self.signs = pd.Series(np.where(np.arange(self.tfs) % 3 == 2, -1, 1), self.truth.columns)
        self.signs.iloc[-2:] = 1
        self.effects = self.truth * rng.uniform(0.7, 1.3, (self.genes, 1))
        self.activities = pd.DataFrame(
            rng.normal(size=(self.tfs, self.conditions))
            * (rng.random((self.tfs, self.conditions)) < 0.3),
            self.truth.columns,
            [f"c{i}" for i in range(self.conditions)],
        )
        self.ratios = self.measure(self.activities)
        self.evidence = pd.concat(
            [
                listing(self._seen(0.6, 0.01), "chip", "binding"),
                listing(self._seen(0.5, 0.0), "curated", "regulation", self.signs),
            ],
            ignore_index=True,
        )

    def _seen(self, found, false):
        draw = self.rng.random(self.truth.shape)
        draw[::2, -1] = draw[::2, -2]
        return (self.truth & (draw < found)) | (draw > 1 - false)

    def measure(self, activities):
        noise = self.rng.normal(scale=0.25, size=(self.genes, activities.shape[1]))
        return self.effects @ activities + noise

    def fit(self, ratios=None):
        compendium = Compendium.of(self.ratios if ratios is None else ratios)
        regulons = fit_regulons(self.evidence, compendium, "curated")
        return regulons, activity_model(regulons, compendium, str)
