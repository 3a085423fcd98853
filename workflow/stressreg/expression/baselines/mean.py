"""The `mean` baseline: the gene's mean plus the condition's, as far as either has been seen."""

import numpy as np

from stressreg.expression.baselines.problem import Columns, Problem
from stressreg.expression.task import mean_of


def predict(problem: Problem) -> Columns:
    values = problem.task.final
    overall = np.nanmean(values)
    genes = mean_of(values - overall, axis=1)[:, None]
    return problem.answer(overall + genes + mean_of(values - overall - genes, axis=0))
