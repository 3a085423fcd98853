"""Ridge regression on dense arrays. Leading axes are separate problems, and broadcast."""

import numpy as np

Penalty = float | np.ndarray


def penalised(gram: np.ndarray, penalty: Penalty) -> np.ndarray:
    """A Gram or kernel matrix with the penalty on its diagonal, in double precision."""
    return np.asarray(gram + penalty * np.eye(gram.shape[-1]))


def ridge_weights(x: np.ndarray, y: np.ndarray, penalty: Penalty) -> np.ndarray:
    """Inputs x targets, from samples x inputs and samples x targets. There is no intercept.

    For a single problem, `y` may be a vector, and then so are the weights.
    """
    return np.asarray(np.linalg.solve(penalised(x.mT @ x, penalty), x.mT @ y))
