"""Simulated knockouts against measured ones, beside baselines and nulls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.method import EFFECTS, Method
from stressreg.knockouts.perturbations import Perturbations
from stressreg.numerics.correlation import pearson

STRONG_EFFECT = -1.0
_KEY = ["experiment", "knockout", "model"]


def spearman(a: pd.Series, b: pd.Series) -> float:
    return pearson(a.rank().to_numpy(), b.rank().to_numpy())


def score(predicted: pd.Series, measured: pd.Series) -> tuple[float, float]:
    """Spearman's r, and the AUROC for finding the genes that lose more than half."""
    strong = measured < STRONG_EFFECT
    auroc = roc_auc_score(strong, -predicted) if 0 < strong.sum() < len(strong) else np.nan
    return spearman(predicted, measured), float(auroc)


@dataclass(frozen=True)
class Comparison:
    """The `methods` on trial, and what they are held against.

    `nulls` gives the draws of a null by the name of the method that they test. Draws that share a
    name are averaged.
    """

    methods: Sequence[Method]
    baselines: Sequence[Method]
    nulls: Mapping[str, Sequence[Method]]

    def run(
        self, experiments: list[Experiment], perturbations: Perturbations
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The scores of all, and the effect of `methods` on each gene beside the measured one."""
        everyone = [*self.methods, *self.baselines, *chain(*self.nulls.values())]
        on_trial = {method.name for method in self.methods}
        scores, details = [], []
        for key, table in _predictions(everyone, experiments, perturbations):
            scores.append(key | _scores(table))
            if key["model"] in on_trial:
                details.append(table.reset_index().assign(**key))
        return self._with_nulls(pd.DataFrame(scores)), pd.concat(details)

    def _with_nulls(self, scores: pd.DataFrame) -> pd.DataFrame:
        """Averages each null's draws, and says how many of them reach its method's r."""
        draws = scores.groupby(_KEY)["spearman"].agg(list)
        table = scores.groupby(_KEY, sort=False).mean().reset_index()
        for tested, nulls in self.nulls.items():
            for null in dict.fromkeys(draw.name for draw in nulls):
                for row in table[table["model"] == tested].itertuples():
                    chance = np.array(draws[row.experiment, row.knockout, null])
                    reached = np.sum(chance >= row.spearman)
                    table.loc[row.Index, f"p_{null}"] = (1 + reached) / (1 + len(chance))
        return table


def _predictions(
    methods: list[Method], experiments: list[Experiment], perturbations: Perturbations
) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    """For each experiment and method, the parts of its result for the genes that were measured."""
    for tfs in dict.fromkeys(e.knockout for e in experiments):
        knockout, own = perturbations.get(tfs), [e for e in experiments if e.knockout == tfs]
        response = pd.concat([e.response for e in own], axis=1, ignore_index=True)
        response = response.astype(np.float32)
        for method in methods:
            parts = method.effects(knockout, response)
            for column, experiment in enumerate(own):
                table = pd.DataFrame({part: values[column] for part, values in parts.items()})
                table = table.assign(
                    measured=experiment.effect, measured_response=experiment.response
                ).dropna(subset=["measured", "measured_response"])
                key = dict(zip(_KEY, (experiment.name, knockout.name, method.name), strict=True))
                yield key, table.rename_axis("gene")


def _scores(table: pd.DataFrame) -> dict[str, float]:
    row: dict[str, float] = {
        "genes": len(table),
        "strong": (table["measured"] < STRONG_EFFECT).sum(),
    }
    for part in [part for part in EFFECTS if part in table]:
        suffix = "" if part == "effect" else f"_{part}"
        row[f"spearman{suffix}"], row[f"auroc{suffix}"] = score(table[part], table["measured"])
    return row


def panel_experiments(
    name: str, panel: pd.DataFrame, perturbations: Perturbations
) -> list[Experiment]:
    """One experiment for each deletion that can be simulated. Without stress, every ratio is 0."""
    calm = pd.Series(0.0, panel.index.union(perturbations.regulators))
    return [Experiment(name, tf, calm, panel[tf]) for tf in panel if perturbations.possible(tf)]


def published_statistic(details: pd.DataFrame) -> pd.DataFrame:
    """The paper's statistic, in which the measured wild type is subtracted on both sides.

    It leaves out the methods that lack the paper's parts.
    """
    rows, needed = [], details.reindex(columns=["predicted", "joint"])
    for key, table in details[needed.notna().all(axis=1).to_numpy()].groupby(_KEY, sort=False):
        knocked_out, wild = table["predicted"] + table["joint"], table["measured_response"]
        rows.append(
            (*key, *(spearman(v - wild, table["measured"]) for v in (knocked_out, 0 * wild)))
        )
    return pd.DataFrame(rows, columns=[*_KEY, "confounded", "zero_predictor"])
