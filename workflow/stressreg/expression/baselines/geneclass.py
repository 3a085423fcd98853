"""GeneClass (Middendorf et al. 2004): a boosted alternating decision tree on up and down cells.

A rule says "this motif is present and this regulator is up (or down)", under any earlier node.
So every node is a set of genes times a set of conditions.
"""

from collections.abc import Iterator

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.expression.baselines.problem import Columns, Problem

ROUNDS = 400
_NODES_PER_ROUND = 6


def boost(
    labels: np.ndarray, motifs: np.ndarray, states: np.ndarray, rounds: int
) -> Iterator[np.ndarray]:
    """The scores (genes x conditions) after each round, as one array that is updated in place.

    `labels` is 1, -1, or 0 for cells left out; `motifs` is genes x motifs and `states` is
    conditions x regulator states, both 0 or 1.
    """
    motifs, states = motifs.astype(np.float32), states.astype(np.float32)
    up, down = (labels > 0).astype(np.float32), (labels < 0).astype(np.float32)
    cells = up.sum() + down.sum()
    scores = np.zeros(labels.shape, np.float32)
    nodes, promise = [(np.arange(len(motifs)), np.arange(len(states)))], [np.inf]

    def add(genes: np.ndarray, conditions: np.ndarray) -> None:
        block = np.ix_(genes, conditions)
        # Weights start at 1, so adding 1 is the usual smoothing by the mean weight.
        smooth = (up.sum() + down.sum()) / max(cells, 1) + 1e-12
        vote = np.log((up[block].sum() + smooth) / (down[block].sum() + smooth)) / 2
        scores[block] += vote
        up[block] *= np.exp(-vote)
        down[block] *= np.exp(vote)

    def best_rule(node: int) -> tuple[float, int, int]:
        """W0 + 2 sqrt(W+ W-) is least where (sqrt W+ - sqrt W-)^2 is greatest."""
        genes, conditions = nodes[node]
        roots = [
            np.sqrt(motifs[genes].T @ weights[genes][:, conditions] @ states[conditions])
            for weights in (up, down)
        ]
        gain = np.square(roots[0] - roots[1])
        motif, state = np.unravel_index(gain.argmax(), gain.shape)
        return float(gain[motif, state]), int(motif), int(state)

    add(*nodes[0])
    for _ in range(rounds):
        # A node's gain changes slowly, so only the root and the most promising are searched again.
        tried = {0, *np.argsort(promise)[-_NODES_PER_ROUND:].tolist()}
        rules = {node: best_rule(node) for node in sorted(tried)}
        for node, (gain, _, _) in rules.items():
            promise[node] = gain
        node = max(rules, key=lambda n: rules[n][0])
        (genes, conditions), (_, motif, state) = nodes[node], rules[node]
        nodes.append((genes[motifs[genes, motif] > 0], conditions[states[conditions, state] > 0]))
        promise.append(np.inf)
        add(*nodes[-1])
        yield scores


def predict(problem: Problem) -> Columns:
    """Validation cells set the rounds, the baseline band and the scale."""
    task, motifs, threshold = problem.task, problem.sites > 0, problem.threshold
    regulators = discretise(task.levels, threshold)
    states = np.hstack([regulators == 1, regulators == -1])
    features = np.column_stack([motifs, np.ones(len(motifs))])
    observed = task.values[task.validation]
    classes = discretise(observed, threshold)

    def grow(values: np.ndarray, rounds: int) -> Iterator[np.ndarray]:
        return boost(np.nan_to_num(discretise(values, threshold)), features, states, rounds)

    def tuned(scores: np.ndarray, rounds: int) -> tuple[float, int, float, np.ndarray]:
        held = scores[task.validation]
        bands = np.quantile(np.abs(held), np.linspace(0.4, 1, 31)) + 1e-5
        accuracy, band = max((np.mean(discretise(held, b) == classes), b) for b in bands)
        return accuracy, rounds, band, scores.copy()

    stages = enumerate(grow(task.training, ROUNDS), 1)
    _, rounds, band, scores = max(tuned(scores, n) for n, scores in stages if n % 50 == 0)
    held = scores[task.validation]
    scale = abs(held @ observed) / (held @ held + 1e-9)
    if task.final is not task.training:
        *_, scores = grow(task.final, rounds)
    return problem.answer(scale * scores, discretise(scores, band))
