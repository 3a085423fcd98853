"""What each mutant does to genes and to TF activities, as tables."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.ratios import to_log2
from stressreg.errors import InputError
from stressreg.knockouts.mutants.design import LABELS, Design
from stressreg.knockouts.mutants.genotypes import tfs_of
from stressreg.knockouts.mutants.statistics import contrast_of, group_means, moderated
from stressreg.regulons.activity import Activities, ActivityModel
from stressreg.regulons.edges import likely_edges

_EFFECT = ["effect", "se", "p", "q"]
_INTERACTION = ["interaction", "interaction_se", "interaction_p", "interaction_q"]
_ACTIVITY = ["activity", "se", "z", "q"]
_ACTIVITY_INTERACTION = ["interaction", "interaction_se", "interaction_z", "interaction_q"]


@dataclass(frozen=True)
class Mutants:
    """`measured` is genes x the sheet's samples on `scale`."""

    measured: pd.DataFrame
    scale: str
    design: Design
    names: GeneNames

    @cached_property
    def logs(self) -> pd.DataFrame:
        return to_log2(self.measured, self.scale)[self.design.groups.index]

    def effects(self, regulons: pd.DataFrame | None = None) -> pd.DataFrame:
        """A row for each comparison and gene. `regulons` is the table of that name."""
        design, genes = self.design, self.measured.index
        count = len(design.labels)
        if not count:
            return pd.DataFrame(
                columns=[*LABELS, "gene", *_EFFECT, "direct", *_INTERACTION, "response"]
            )
        test = partial(moderated, self.measured, self.logs, self.scale, design)
        effects = [test(design.effect[:, [i]]) for i in range(count)]
        responses = [
            test(np.column_stack(both))
            for both in zip(design.interaction.T, design.response.T, strict=True)
        ]
        table = design.labels.loc[design.labels.index.repeat(len(genes))].reset_index(drop=True)
        table["gene"] = np.tile(genes.to_numpy(), count)
        table[_EFFECT] = np.vstack([found.first() for found in effects])
        table["direct"] = self._direct(table, regulons)
        table[_INTERACTION] = np.vstack([found.first() for found in responses])
        return table.assign(response=np.concatenate([found.estimate[:, 1] for found in responses]))

    def activities(self, model: ActivityModel | None) -> pd.DataFrame:
        """A row for each comparison and TF. An activity that the mutant loses is negative."""
        empty = pd.DataFrame(columns=[*LABELS, "tf", "family", *_ACTIVITY, *_ACTIVITY_INTERACTION])
        if model is None or self.design.labels.empty:
            return empty
        # As for every other activity, a pseudocount keeps genes with few reads quiet.
        logs = self.logs
        try:
            effect = self._activities(model, logs, self.design.effect)
        except InputError:  # No comparison shares enough genes between its groups.
            return empty
        table = model.table(effect.columns(), "comparison")
        try:
            interaction = self._activities(model, logs, self.design.interaction).columns()
        except InputError:
            table[_ACTIVITY_INTERACTION] = np.nan
        else:
            renamed = dict(zip(_ACTIVITY_INTERACTION, interaction.values(), strict=True))
            table = table.merge(model.table(renamed, "comparison"), how="left")
        return table.join(self.design.labels, on="comparison")[empty.columns]

    def _activities(
        self, model: ActivityModel, logs: pd.DataFrame, contrasts: np.ndarray
    ) -> Activities:
        """An error is at least as large as the scatter of the replicates implies."""
        members, labels = self.design.members, self.design.labels
        means, sizes = group_means(logs.to_numpy(float), members), members.sum(axis=0)
        profiles = pd.DataFrame(contrast_of(means, contrasts), logs.index)
        # That a deleted gene is gone says nothing about the TFs that regulate it.
        for column, genotype in labels["genotype"].items():
            profiles.loc[profiles.index.isin(self._named(genotype)), column] = np.nan
        used = contrasts.any(axis=0)
        # The model's noise is that of a ratio, which for levels is already a difference of two.
        variance = (1 / sizes) @ np.square(contrasts[:, used])
        replicates = np.where(labels["effect_of"][used] == "level", 2, 1) / variance
        found = model.estimate(profiles.loc[:, used], pd.Series(replicates, labels.index[used]))
        deviations = (logs - np.nan_to_num(means) @ members.T).fillna(0)
        squares = np.square(model.estimate(deviations).activity.to_numpy()) @ members
        scatter = np.sqrt(squares / (sizes * (sizes - 1)).clip(min=1) @ np.square(contrasts))
        return Activities(found.activity, np.fmax(found.se, scatter[:, found.se.columns]))

    def _named(self, genotype: str) -> tuple[str, ...]:
        found = tfs_of(genotype, self.names)
        return found.deleted + found.overexpressed

    def _direct(self, table: pd.DataFrame, regulons: pd.DataFrame | None) -> pd.Series:
        direct = pd.Series(pd.NA, table.index, "boolean")
        if regulons is not None:
            edges = likely_edges(regulons)
            for genotype, genes in table.groupby("genotype")["gene"]:
                targets = edges.loc[edges["tf"].isin(self._named(genotype)), "gene"]
                if len(targets):
                    direct[genes.index] = genes.isin(targets)
        return direct
