"""Simulated knockouts against measured ones, always beside two baselines and a null."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from stressreg.data.library import PROXIMAL
from stressreg.data.scanning import base_frequencies
from stressreg.data.sites import SiteFinder
from stressreg.expression.baselines.linear import predict_ridge
from stressreg.expression.neural.model import Model
from stressreg.expression.scores import pearson
from stressreg.expression.task import Task
from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.perturbations import Perturbation, Perturbations
from stressreg.knockouts.sequence import EFFECTS, Simulator, scrambled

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
class Evaluation:
    """`models` were trained on `task`, which holds none of the experiments' arrays."""

    task: Task
    models: dict[str, Model]
    main: str  # The model behind the null.
    perturbations: Perturbations
    seed: int

    def _predictions(
        self, experiments: list[Experiment], genes: np.ndarray, scrambles: int
    ) -> Iterator[tuple[Perturbation, list[int], str, dict[str, np.ndarray]]]:
        """Each model's effects (genes x experiments), for the experiments of each knockout."""
        responses = np.array(
            [e.response.reindex(self.task.regulators) for e in experiments], np.float32
        )
        simulators = {name: Simulator.of(model, genes) for name, model in self.models.items()}
        finder = SiteFinder(
            self.task.promoters[genes, -PROXIMAL:], base_frequencies(self.task.promoters)
        )
        response = predict_ridge(self.task, responses)[genes]
        rng = np.random.default_rng(self.seed)
        for tfs in dict.fromkeys(e.knockout for e in experiments):
            own = [i for i, e in enumerate(experiments) if e.knockout == tfs]
            knockout, levels = self.perturbations.get(tfs), responses[own]
            for name, simulator in simulators.items():
                yield knockout, own, name, simulator.effects(knockout, levels, quiet=True)
            sites = finder.starts(list(knockout.motifs)).sum(axis=1, keepdims=True)
            yield knockout, own, "motif_count", {"effect": -np.tile(sites, len(own))}
            yield knockout, own, "damped", {"effect": -response[:, own]}
            for _ in range(scrambles):
                null = simulators[self.main].effects(scrambled(knockout, rng), levels, quiet=True)
                yield knockout, own, "scrambled", {"effect": null["effect"]}

    def run(
        self, experiments: list[Experiment], scrambles: int
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The scores, and the networks' effect on each gene beside the measured one."""
        measured = pd.concat([e.effect for e in experiments]).dropna().index
        genes = np.flatnonzero(pd.Index(self.task.genes).isin(measured))
        scores, details = [], []
        for knockout, own, model, effects in self._predictions(experiments, genes, scrambles):
            for column, experiment in enumerate(experiments[i] for i in own):
                table = pd.DataFrame(
                    {name: values[:, column] for name, values in effects.items()},
                    pd.Index(self.task.genes[genes], name="gene"),
                ).assign(measured=experiment.effect, measured_response=experiment.response)
                table = table.dropna(subset=["measured", "measured_response"])
                key = dict(zip(_KEY, (experiment.name, knockout.name, model), strict=True))
                row = key | {
                    "genes": len(table),
                    "strong": (table["measured"] < STRONG_EFFECT).sum(),
                }
                for part in [part for part in EFFECTS[::-1] if part in table]:
                    suffix = "" if part == "effect" else f"_{part}"
                    row[f"spearman{suffix}"], row[f"auroc{suffix}"] = score(
                        table[part], table["measured"]
                    )
                scores.append(row)
                if model in self.models:
                    details.append(table.reset_index().assign(**key))
        return _with_null(pd.DataFrame(scores), self.main), pd.concat(details)


def _with_null(scores: pd.DataFrame, main: str) -> pd.DataFrame:
    """Averages the scrambled draws, and says how many of them reach the main model's r."""
    null = scores[scores["model"] == "scrambled"].groupby(_KEY[:2])["spearman"].agg(list)
    table = scores.groupby(_KEY, sort=False).mean().reset_index()
    table["p_scrambled"] = [
        (1 + np.sum(np.array(null[experiment, knockout]) >= r))
        / (1 + len(null[experiment, knockout]))
        for experiment, knockout, r in table[[*_KEY[:2], "spearman"]].to_numpy()
    ]
    table.loc[table["model"] != main, "p_scrambled"] = np.nan
    return table


def panel_experiments(
    name: str, panel: pd.DataFrame, perturbations: Perturbations
) -> list[Experiment]:
    """One experiment for each deletion that can be simulated. Without stress, every ratio is 0."""
    calm = pd.Series(0.0, panel.index.union(perturbations.regulators))
    return [Experiment(name, tf, calm, panel[tf]) for tf in panel if perturbations.possible(tf)]


def published_statistic(details: pd.DataFrame) -> pd.DataFrame:
    """The paper's statistic, in which the measured wild type is subtracted on both sides."""
    rows = []
    for key, table in details.groupby(_KEY, sort=False):
        knocked_out, wild = table["predicted"] + table["joint"], table["measured_response"]
        rows.append(
            (*key, *(spearman(v - wild, table["measured"]) for v in (knocked_out, 0 * wild)))
        )
    return pd.DataFrame(rows, columns=[*_KEY, "confounded", "zero_predictor"])
