"""The one interface of all that predicts a knockout: networks, baselines and nulls."""

from typing import Protocol

import pandas as pd

from stressreg.knockouts.perturbations import Perturbation

EFFECTS = ("effect", "joint", "trans", "cis")
"""The parts of a result that are changes from the wild type, and so can be scored."""


class Method(Protocol):
    @property
    def name(self) -> str:
        """What the tables call it, in their column `model`."""

    def effects(
        self, perturbation: Perturbation, response: pd.DataFrame
    ) -> dict[str, pd.DataFrame]:
        """`effect` (mutant minus wild type) and any further parts, all with the same axes.

        `response` is the wild type's log2 ratios: all measured genes, regulators included, x
        conditions, with NaN where missing. Each part has those conditions, and the genes that the
        method covers.
        """
