"""From a study's log2 ratios to one fold: the task that models see, and the answers they do not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.data.folds import assign_roles
from stressreg.data.roles import TEST, TRAINING, VALIDATION
from stressreg.data.splits import Split, unscored
from stressreg.expression.task import Task


@dataclass(frozen=True)
class Dealer:
    """`groups` has the promoter group of each modelled gene.

    In a `centred` study, samples without a reference are set against each gene's mean.
    """

    sheet: pd.DataFrame
    groups: pd.Series
    regulators: list[str]
    promoters: pd.DataFrame
    folds: int
    seed: int
    centred: bool = False

    def deal(
        self, split: Split, values: pd.DataFrame, fold: int, withheld: Sequence[str] = ()
    ) -> tuple[Task, pd.DataFrame]:
        """`values` has all genes. The conditions of the `withheld` samples take no part."""
        values = values[unscored(values.columns, withheld, self.sheet)]
        genes, stresses = self.groups.index, split.stresses(self.sheet)
        roles = assign_roles(
            split,
            values.loc[genes],
            self.groups.to_numpy(),
            stresses[values.columns].to_numpy(str),
            self.folds,
            fold,
            self.seed,
        )
        # A held-out gene's mean is its own affair, and tells nothing of it to other genes.
        if self.centred and not split.new_genes and (split.tested or withheld):
            values = self._centre_on_training(split, values, roles)
        task = Task.build(
            split, values, roles, self.promoters, self.regulators, self.groups, stresses
        )
        return task, values.loc[genes].where(roles == TEST)

    def _centre_on_training(
        self, split: Split, values: pd.DataFrame, roles: pd.DataFrame
    ) -> pd.DataFrame:
        """Around a mean of all samples, a gene's visible values give away the sum of the rest."""
        alone = ~self.sheet["baseline"].map(bool)
        names = self.sheet.index[alone] if split.by_array else self.sheet["condition"][alone]
        centred = values.columns.isin(names)
        fitted = roles.isin([TRAINING] if split.fills_gaps else [TRAINING, VALIDATION])
        usable = pd.DataFrame(np.tile(fitted.any(), (len(values), 1)), *values.axes)
        usable.loc[roles.index] = fitted
        means = values.where(usable & centred).mean(axis=1).fillna(0).to_numpy()
        return values - means[:, None] * centred
