"""Knockouts by regulon on measured mutants, each predicted without its own experiment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from stressreg.knockouts.baselines import Damped, TfBlind
from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.learning import Learner
from stressreg.knockouts.method import Method
from stressreg.knockouts.nulls import OtherTf
from stressreg.knockouts.perturbations import Perturbations
from stressreg.knockouts.scoring import SCORE_COLUMNS, Comparison, slope
from stressreg.knockouts.unstressed import Clues, Coefficients


def undeclared(arrays: pd.DataFrame, declared: list[dict[str, Any]]) -> pd.DataFrame:
    """Without the mutants that the config's `experiments` score under names of their own."""
    taken = [name for e in declared if not e["file"] for name in e["mutant"] + e["effect"]]
    return arrays.drop(columns=taken, errors="ignore")


@dataclass
class Trials:
    """Gathers the `scores` of each experiment, and each gene's `effects` beside the measured."""

    learner: Learner
    fitted: dict[str, Coefficients]
    perturbations: Perturbations
    seed: int
    scores: list[pd.DataFrame] = field(default_factory=list)
    effects: list[pd.DataFrame] = field(default_factory=list)

    def run(self, clues: Clues, experiments: Sequence[Experiment], draws: int) -> None:
        """Those whose TFs all have a regulon in `clues`, beside two baselines and a null."""
        tfs = set(clues.regulons.planes.tfs)
        covered = [e for e in experiments if set(self.perturbations.genes(e.knockout)) <= tfs]
        if not covered:
            return
        method = self.learner.method(clues, self.fitted)
        null = OtherTf(method, np.random.default_rng(self.seed))
        blind = TfBlind(
            pd.DataFrame(clues.blind, clues.regulons.planes.genes, clues.regulons.planes.tfs)
        )
        rivals: list[Method] = [blind, Damped(clues.regulons.planes.genes)]
        comparison = Comparison([method], rivals, {method.name: [null] * draws})
        scores, effects = comparison.run(covered, self.perturbations)
        self.scores.append(scores)
        self.effects.append(effects)

    def table(self) -> pd.DataFrame:
        return pd.concat(self.scores or [pd.DataFrame(columns=SCORE_COLUMNS)], ignore_index=True)

    def pooled(self) -> pd.DataFrame:
        """Whether effects, intervals and probabilities mean what they say."""
        columns = ["experiments", "values", "slope", "coverage", "p_twofold", "twofold"]
        if not self.effects:
            return pd.DataFrame(columns=columns)
        genes = pd.concat(self.effects, ignore_index=True)
        stressed = genes["measured_response"].ne(0).groupby(genes["experiment"]).transform("any")
        parts = {"all": genes, "under stress": genes[stressed], "without stress": genes[~stressed]}
        rows = [
            (
                *(name, len(part), slope(part["effect"], part["measured"])),
                part["measured"].between(part["effect_lower"], part["effect_upper"]).mean(),
                *(part["p_twofold"].mean(), part["measured"].abs().ge(1).mean()),
            )
            for name, part in parts.items()
            if len(part)
        ]
        return pd.DataFrame(rows, columns=columns)
