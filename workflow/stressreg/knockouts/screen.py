"""The knockout of every TF in every condition."""

import numpy as np
import pandas as pd

from stressreg.expression.neural.model import Model
from stressreg.knockouts.perturbations import Perturbations
from stressreg.knockouts.sequence import Simulator

_TOP_GENES = 5


def screen(
    model: Model, perturbations: Perturbations, levels: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A summary for each TF and condition, and genes x TFs of the cis effect's root mean square.

    `levels` is conditions x regulators. The TFs are those with a motif, or else the regulators.
    """
    simulator, names = Simulator.of(model), perturbations.names
    labels = np.array([names.label(gene) for gene in model.genes])
    tables, cis = [], {}
    for tf in perturbations.motifs or perturbations.regulators:
        effects = simulator.effects(perturbations.get(tf), levels.to_numpy(), quiet=True)
        effect = np.ascontiguousarray(effects["effect"].T)
        top = np.argpartition(-np.abs(effect), _TOP_GENES, axis=1)[:, :_TOP_GENES]
        order = np.argsort(-np.abs(np.take_along_axis(effect, top, 1)), axis=1)
        summary = {
            "tf": tf,
            "condition": levels.index,
            **{f"rms_{part}": _rms(effects[part], 0) for part in ("effect", "cis", "trans")},
            "genes_down": (effect <= -model.threshold).sum(axis=1),
            "genes_up": (effect >= model.threshold).sum(axis=1),
            "most_changed": [" ".join(row) for row in labels[np.take_along_axis(top, order, 1)]],
        }
        tables.append(pd.DataFrame(summary))
        cis[tf] = _rms(effects["cis"], 1)
    return names.beside(pd.concat(tables), "tf"), pd.DataFrame(cis, model.genes)


def _rms(values: np.ndarray, axis: int) -> np.ndarray:
    return np.asarray(np.sqrt(np.square(values).mean(axis=axis)))
