"""The knockout of every TF in every condition."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from stressreg.knockouts.method import Method
from stressreg.knockouts.perturbations import Perturbations

_TOP_GENES = 5
_SUMMARISED = ("effect", "specific", "cis", "trans")


def screen(
    method: Method,
    tfs: Iterable[str],
    perturbations: Perturbations,
    response: pd.DataFrame,
    threshold: float,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A summary for each TF and condition, and genes x TFs of the cis effect's root mean square.

    A gene counts as changed from `threshold` log2, without the general response that any mutant
    loses. The second table is empty for a method without the part `cis`.
    """
    names, tables, cis = perturbations.names, [], {}
    for tf in tfs:
        parts = method.effects(perturbations.get(tf), response)
        own = parts["basal"] + parts["specific"] if "specific" in parts else parts["effect"]
        genes, effect = own.index, np.ascontiguousarray(own.to_numpy().T)
        top = np.argpartition(-np.abs(effect), _TOP_GENES, axis=1)[:, :_TOP_GENES]
        order = np.argsort(-np.abs(np.take_along_axis(effect, top, 1)), axis=1)
        changed = genes.to_numpy()[np.take_along_axis(top, order, 1)]
        summary = {
            "tf": tf,
            "condition": response.columns,
            **{f"rms_{part}": _rms(parts[part], 0) for part in _SUMMARISED if part in parts},
            "genes_down": (effect <= -threshold).sum(axis=1),
            "genes_up": (effect >= threshold).sum(axis=1),
            "most_changed": [" ".join(map(names.label, row)) for row in changed],
        }
        tables.append(pd.DataFrame(summary))
        if "cis" in parts:
            cis[tf] = pd.Series(_rms(parts["cis"], 1), genes)
    return names.beside(pd.concat(tables), "tf"), pd.DataFrame(cis)


def _rms(values: pd.DataFrame, axis: int) -> np.ndarray:
    return np.asarray(np.sqrt(np.square(values.to_numpy()).mean(axis=axis)))
