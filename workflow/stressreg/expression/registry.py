"""The baselines by name."""

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.expression import completion
from stressreg.expression.baselines import bdtree, geneclass, kmer, linear
from stressreg.expression.task import Task


def predict(
    name: str, task: Task, sites: np.ndarray, threshold: float, seed: int
) -> dict[str, np.ndarray]:
    """Values and classes for all cells. `sites` is genes x TFs of known-motif counts."""
    if name == "geneclass":
        values, classes = geneclass.predict(task, sites > 0, threshold)
        return {"predicted": values, "predicted_class": classes}
    values = {
        "mean": lambda: linear.predict_mean(task),
        "ridge": lambda: linear.predict_ridge(task),
        "completion": lambda: completion.predict(task),
        "kmer": lambda: kmer.predict(task, seed),
        "bdtree": lambda: bdtree.predict(task, sites > 0),
    }[name]()
    return {"predicted": values, "predicted_class": discretise(values, threshold)}
