"""A study's activities as tables: in each condition, and under each stress."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.data.ratios import average_replicates
from stressreg.io.samples import WILD_TYPE, conditions_of
from stressreg.regulons.activity import Activities, ActivityModel


@dataclass(frozen=True)
class StudyActivities:
    """`arrays` is genes x samples of log2 ratios, and `sheet` says what each sample is."""

    model: ActivityModel
    arrays: pd.DataFrame
    sheet: pd.DataFrame

    def by_condition(self) -> Activities:
        """An error is at least as large as the scatter of the replicates implies."""
        single = self.model.estimate(self.arrays).activity
        groups = single.T.groupby(self.sheet["condition"], sort=False)
        means = average_replicates(self.arrays[single.columns], self.sheet)
        found = self.model.estimate(means, groups.size())
        return Activities(found.activity, np.fmax(found.se, groups.sem().T[found.se.columns]))

    def by_stress(self, found: Activities, general: pd.Series) -> pd.DataFrame:
        """Of the wild type's mean response, and of what the other stresses do not explain of it.

        `general` stands in for the others where the study has one stress.
        """
        conditions = conditions_of(self.sheet).reindex(found.activity.columns)
        conditions = conditions[conditions["genotype"] == WILD_TYPE]
        if conditions.empty:
            return pd.DataFrame(columns=["tf", "family", "stress", "activity", "se", "z", "q"])
        means = average_replicates(self.arrays, self.sheet)[conditions.index]
        profiles = means.T.groupby(conditions["stress"], sort=False).mean().T
        # The times of a series share a culture and a reference, so they are no replicates.
        sizes = self.sheet["condition"].value_counts()[conditions.index]
        cultures = sizes.groupby([conditions["stress"], conditions["series"]]).median()
        cultures = cultures.groupby(level=0).sum()
        overall = self.model.estimate(profiles, cultures).columns()
        specific = self.model.estimate(_unshared(profiles, general), cultures).columns()
        columns = overall | {f"{name}_specific": specific[name] for name in ("activity", "z", "q")}
        columns |= _peaks(found.activity, overall["activity"], conditions)
        return self.model.table(columns, "stress")


def _unshared(profiles: pd.DataFrame, general: pd.Series) -> pd.DataFrame:
    """Each stress less the others' mean, scaled to fit, so that severity is not specificity."""
    own = profiles.fillna(0)
    if own.shape[1] > 1:
        others = own.rsub(own.sum(axis=1), axis=0)
    else:
        others = general.reindex(own.index, fill_value=0).to_frame(own.columns[0])
    share = ((own * others).sum() / (np.square(others).sum() + 1e-9)).clip(lower=0)
    return profiles - others * share


def _peaks(
    activity: pd.DataFrame, mean: pd.DataFrame, conditions: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """The condition in which a TF goes furthest in the direction of its mean."""
    peak = pd.DataFrame(
        {
            stress: activity[own.index].mul(np.sign(mean[stress]), axis=0).idxmax(axis=1)
            for stress, own in conditions.groupby("stress", sort=False)
        }
    )[mean.columns]
    at = activity.columns.get_indexer(peak.to_numpy().ravel()).reshape(peak.shape)
    return {
        "peak_time": peak.apply(lambda column: column.map(conditions["time"])),
        "peak_condition": peak,
        "peak_activity": pd.DataFrame(np.take_along_axis(activity.to_numpy(), at, 1), *peak.axes),
    }
