"""BDTree (Ruan and Zhang 2006): a regression tree that splits both genes and conditions.

Regulators are never among the modelled genes, so none can split a block that holds its own gene.
"""

from collections.abc import Iterator

import numpy as np

from stressreg.expression.baselines.problem import Columns, Problem
from stressreg.expression.scaling import LevelScaling
from stressreg.expression.task import squared_error

MAX_DEPTH = 16
_MIN_GENES, _MIN_CONDITIONS, _CUTS = 20, 2, 7


def best_split(
    block: np.ndarray, known: np.ndarray, sides: np.ndarray, fewest: int
) -> tuple[float, int]:
    """The best split of the block's rows among `sides` (rows x candidates, 0 or 1), and its score.

    The score is the fall in squared deviation from the column means, per column.
    """
    count, total = known.sum(axis=0), block.sum(axis=0)
    left_count, left_total = sides.T @ known, sides.T @ block
    fall = (
        np.square(left_total) / np.maximum(left_count, 1)
        + np.square(total - left_total) / np.maximum(count - left_count, 1)
        - np.square(total) / np.maximum(count, 1)
    ).mean(axis=1)
    size = sides.sum(axis=0)
    fall[np.minimum(size, len(sides) - size) < fewest] = 0
    return float(fall.max()), int(fall.argmax())


def grow(values: np.ndarray, motifs: np.ndarray, levels: np.ndarray) -> Iterator[np.ndarray]:
    """The block means (genes x conditions) at each depth, as one array updated in place."""
    known, filled = np.isfinite(values).astype(np.float32), np.nan_to_num(values)
    genes_seen, conditions_seen = known.any(axis=1), known.any(axis=0)
    cuts = np.quantile(levels[conditions_seen], np.linspace(0, 1, _CUTS + 2)[1:-1], axis=0)
    gene_sides = motifs.astype(np.float32)
    condition_sides = np.hstack([levels > cut for cut in cuts], dtype=np.float32)
    predicted = np.zeros(values.shape, np.float32)
    nodes = [(np.arange(len(motifs)), np.arange(len(levels)))]
    for _ in range(MAX_DEPTH + 1):
        children = []
        for genes, conditions in nodes:
            rows, columns = genes[genes_seen[genes]], conditions[conditions_seen[conditions]]
            block, weight = filled[rows][:, columns], known[rows][:, columns]
            if not weight.any():
                continue
            predicted[np.ix_(genes, conditions)] = block.sum() / weight.sum()
            by_gene = by_condition = (0.0, 0)
            if len(rows) >= 2 * _MIN_GENES:
                by_gene = best_split(block, weight, gene_sides[rows], _MIN_GENES)
            if len(columns) >= 2 * _MIN_CONDITIONS:
                sides = condition_sides[columns]
                by_condition = best_split(block.T, weight.T, sides, _MIN_CONDITIONS)
            if by_gene[0] > max(by_condition[0], 1e-6):
                left = gene_sides[genes, by_gene[1]] > 0
                children += [(genes[left], conditions), (genes[~left], conditions)]
            elif by_condition[0] > 1e-6:
                left = condition_sides[conditions, by_condition[1]] > 0
                children += [(genes, conditions[left]), (genes, conditions[~left])]
        nodes = children
        yield predicted


def predict(problem: Problem) -> Columns:
    """The tree's depth is chosen on the validation cells."""
    task, motifs = problem.task, problem.sites > 0
    levels = LevelScaling.fit(task)(task.levels)
    stages = enumerate(grow(task.training, motifs, levels))
    _, depth, best = min(
        (squared_error(p, task.values, task.validation), d, p.copy()) for d, p in stages
    )
    if task.final is not task.training:
        best = next(p for d, p in enumerate(grow(task.final, motifs, levels)) if d == depth)
    return problem.answer(best)
