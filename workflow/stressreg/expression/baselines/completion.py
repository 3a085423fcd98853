"""The `completion` baseline: each gene's gaps from its other conditions."""

from stressreg.expression.baselines.problem import Columns, Problem
from stressreg.expression.completion import complete
from stressreg.expression.task import squared_error


def predict(problem: Problem) -> Columns:
    """The shrinkage matters only where genes are partly seen."""
    task = problem.task
    shrinkages = (0.001, 0.01, 0.03, 0.1, 0.3) if task.split.fills_gaps else (0.03,)
    fits = (complete(task.final, shrinkage) for shrinkage in shrinkages)
    return problem.answer(min(fits, key=lambda f: squared_error(f, task.values, task.validation)))
