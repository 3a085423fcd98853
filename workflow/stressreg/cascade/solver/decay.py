"""A cascade's network with weight decay, which keeps it from fitting the noise of a few samples."""

import numpy as np

from stressreg.cascade.solver.wiring import Network, Splits
from stressreg.numerics.correlation import correlation
from stressreg.numerics.ridge import penalised

_DECAYS = np.array([0.02, 0.1, 0.5, 2.0], np.float32)
_STARTS, _STEPS, _GAIN, _START_SPREAD = 2, 6, 1.0, 0.2
_NODE_DECAY = 0.1
"""The decay of hidden biases and output weights, as a share of the edges'."""


def regularised_cc(
    network: Network, inputs: np.ndarray, target: np.ndarray, splits: Splits
) -> np.ndarray:
    """Each split's test correlation, from samples x inputs."""
    return correlation(predict_regularised(network, inputs, target, splits), target[splits.test])


def predict_regularised(
    network: Network, inputs: np.ndarray, target: np.ndarray, splits: Splits
) -> np.ndarray:
    """Splits x test samples, in the training samples' standard units.

    Networks learn from the training samples alone. They are averaged over their starts, and over
    the decays by their likelihood on the validation samples, which are too few to pick just one.
    """
    n, known = splits.training, splits.training + splits.validation
    x, y = (
        (v - v[:, :n].mean(axis=1, keepdims=True)) / (v[:, :n].std(axis=1, keepdims=True) + 1e-6)
        for v in (values[splits.orders].astype(np.float32) for values in (inputs, target))
    )
    weights = _train(network, x[:, :n], y[:, :n])
    predicted = _forward(network, x, weights)[0].mean(axis=0)
    error = np.square(predicted - y)[..., n:known].mean(axis=-1) + 1e-12
    share = (error.min(axis=0) / error) ** (splits.validation / 2)
    return np.asarray(((share / share.sum(axis=0))[..., None] * predicted[..., known:]).sum(axis=0))


def _forward(network: Network, x: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Outputs and hidden values. Weights are in the kernel's order.

    A node is tanh, which is the logistic function centred on zero.
    """
    nodes, edges = len(network.edges), network.edges.sum()
    wired = np.zeros((*weights.shape[:-1], *network.edges.shape), np.float32)
    wired[..., network.edges.astype(bool)] = weights[..., :edges]
    hidden = np.tanh(x @ wired.mT + weights[..., None, edges : edges + nodes])
    return (hidden @ weights[..., -1 - nodes : -1, None])[..., 0] + weights[..., -1:], hidden


def _train(network: Network, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Starts x decays x splits x weights, by Levenberg-Marquardt.

    Output weights decay towards `_GAIN`: were it zero, a node and its edges would vanish together.
    The edges carry the sign.
    """
    (node, source), nodes, n = np.nonzero(network.edges), len(network.edges), y.shape[1]
    gains = slice(-1 - nodes, -1)
    centre = np.zeros(len(source) + 2 * nodes + 1, np.float32)
    centre[gains] = _GAIN
    decay = np.tile(n * _DECAYS[:, None, None], len(centre))
    decay[..., len(source) :] *= _NODE_DECAY
    decay[..., -1] = 0
    jitter = np.random.default_rng(network.seed).normal(
        size=(_STARTS, len(_DECAYS), 1, len(centre))
    )
    weights = np.repeat(centre + _START_SPREAD * jitter, len(x), axis=2).astype(np.float32)

    def assess(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        out, hidden = _forward(network, x, weights)
        loss = np.vecdot(y - out, y - out) + np.vecdot(decay, np.square(weights - centre))
        return loss[..., None], y - out, hidden

    loss, error, hidden = assess(weights)
    mu = np.ones_like(loss)
    for _ in range(_STEPS):
        slope = weights[..., None, gains] * (1 - hidden**2)
        parts = [slope[..., node] * x[..., source], slope, hidden, np.ones_like(hidden[..., :1])]
        jacobian = np.concatenate(parts, axis=-1)
        downhill = jacobian.mT @ error[..., None] - (decay * (weights - centre))[..., None]
        step = np.linalg.solve(penalised(jacobian.mT @ jacobian, (decay + mu)[..., None]), downhill)
        trial = weights + step[..., 0].astype(np.float32)
        new_loss, new_error, new_hidden = assess(trial)
        better = new_loss < loss
        weights, loss = np.where(better, trial, weights), np.where(better, new_loss, loss)
        error = np.where(better, new_error, error)
        hidden = np.where(better[..., None], new_hidden, hidden)
        mu = mu * np.where(better, 0.3, 10)
    return weights
