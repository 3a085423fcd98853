"""Simulated knockouts against measured ones, beside baselines and nulls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.method import EFFECTS, Method
from stressreg.knockouts.perturbations import Perturbations
from stressreg.numerics.correlation import pearson
from stressreg.terms import MOVED

STRONG_EFFECT, LEAST_MOVED, TOP_GENES = -1.0, 5, 50
_KEY = ["experiment", "knockout", "model"]
SCORE_COLUMNS = [
    *_KEY,
    "deleted",
    "genes",
    "moved",
    "auprc",
    "spearman",
    "auroc",
    "precision",
    "slope",
]


def spearman(a: pd.Series, b: pd.Series) -> float:
    return pearson(a.rank().to_numpy(), b.rank().to_numpy())


def slope(predicted: pd.Series, measured: pd.Series) -> float:
    """Of the measured on the predicted effect. It is 1 if a predicted log2 is a measured one."""
    return float(predicted.cov(measured) / predicted.var()) if predicted.var() > 0 else np.nan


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
            row = key | _scores(table)
            if key["model"] in on_trial:
                row["slope"] = slope(table["effect"], table["measured"])
            scores.append(row)
            if key["model"] in on_trial:
                details.append(table.reset_index().assign(**key))
        table = self._with_nulls(pd.DataFrame(scores))
        knockouts = [perturbations.get(tfs) for tfs in {e.knockout for e in experiments}]
        tfs = table["knockout"].map({k.name: " ".join(k.tfs) for k in knockouts})
        return table.assign(deleted=tfs), pd.concat(details)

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
                # A deleted gene's own transcript is gone, which is no prediction.
                table = table[~table.index.isin(knockout.tfs)]
                key = dict(zip(_KEY, (experiment.name, knockout.name, method.name), strict=True))
                yield key, table.rename_axis("gene")


def _scores(table: pd.DataFrame) -> dict[str, float]:
    row: dict[str, float] = {
        "genes": len(table),
        "strong": (table["measured"] < STRONG_EFFECT).sum(),
    }
    moved = table["measured"].abs() > MOVED
    enough, size = LEAST_MOVED <= moved.sum() < len(moved), table["effect"].abs()
    row["moved"] = moved.sum()
    for name, ranking in {"auprc": table.get("p_twofold", size), "auprc_effect": size}.items():
        row[name] = average_precision_score(moved, ranking) if enough else np.nan
    lowest = table.nsmallest(TOP_GENES, "effect", keep="all")
    row["precision"] = (lowest["measured"] < STRONG_EFFECT).mean()
    for part in [part for part in EFFECTS if part in table]:
        suffix = "" if part == "effect" else f"_{part}"
        row[f"spearman{suffix}"], row[f"auroc{suffix}"] = score(table[part], table["measured"])
    return row


def published_statistic(details: pd.DataFrame) -> pd.DataFrame:
    """The paper's statistic, in which the measured wild type is subtracted on both sides.

    It leaves out the methods that lack the paper's parts.
    """
    details = details.reindex(
        columns=[*_KEY, "predicted", "joint", "measured", "measured_response"]
    )
    rows, needed = [], details[["predicted", "joint"]]
    for key, table in details[needed.notna().all(axis=1).to_numpy()].groupby(_KEY, sort=False):
        knocked_out, wild = table["predicted"] + table["joint"], table["measured_response"]
        rows.append(
            (*key, *(spearman(v - wild, table["measured"]) for v in (knocked_out, 0 * wild)))
        )
    return pd.DataFrame(rows, columns=[*_KEY, "confounded", "zero_predictor"])
