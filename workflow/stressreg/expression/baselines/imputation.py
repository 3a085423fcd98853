"""The `imputation` baseline: `completion`, corrected by the errors of similar and nearby genes."""

import numpy as np
from scipy.linalg import lapack
from scipy.ndimage import uniform_filter1d

from stressreg.expression.baselines import completion
from stressreg.expression.baselines.problem import Columns, Problem
from stressreg.expression.completion import Gaussian, condition_groups
from stressreg.expression.task import Task
from stressreg.numerics.ridge import ridge_weights

_GENES_PER_BLOCK, _OUTLIER = 6000, 1.5


def predict(problem: Problem) -> Columns:
    """A whole gene or condition has no errors to go by, so there this is `completion`."""
    if not problem.task.split.fills_gaps:
        return completion.predict(problem)
    return problem.answer(_impute(problem.task))


def _impute(task: Task) -> np.ndarray:
    """The training values with every gap filled. Validation values weigh the four corrections."""
    filled = np.zeros(task.values.shape)
    for group in condition_groups(task.training):
        values, held = task.training[:, group], task.validation[:, group]
        expected, corrections = _estimates(values)
        errors = task.values[:, group][held] - expected[held]
        blend = ridge_weights(corrections[held], errors, 1.0)
        filled[:, group] = np.where(np.isnan(values), expected + corrections @ blend, values)
    return filled


def _estimates(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each value's robust conditional mean, and what other genes' errors on its array suggest."""
    known = np.isfinite(values)
    gaussian = Gaussian.fit(values, 0.01)
    expected, spread = gaussian.leave_one_out(values)
    z = np.where(known, (values - expected) / spread, 0)
    limit = _OUTLIER * np.sqrt(np.square(z).sum(axis=1) / known.sum(axis=1).clip(1))[:, None]
    tamed = np.where(known, expected + np.clip(z, -limit, limit) * spread, np.nan)
    expected = gaussian.leave_one_out(tamed)[0]
    errors = np.where(known, values - expected, 0).astype(np.float32)
    sharpness, axes = np.linalg.eigh(gaussian.precision)
    broad = ((expected - gaussian.mean) @ axes * sharpness**0.2)[:, :40]
    fine = (np.where(known, tamed, expected) - gaussian.mean) @ axes * sharpness**0.4
    corrections = [_from_similar(broad, errors, 6, 2.0), _from_similar(fine, errors, 8, 1.5)]
    # Genes are sorted by name, which follows the chromosome and with it an array's print order.
    for width in (11, 101):
        total, count = (
            uniform_filter1d(a, width, axis=0, mode="constant") * width - a
            for a in (errors, known.astype(np.float32))
        )
        corrections.append(total / (count + 2))
    return expected, np.stack(corrections, axis=-1)


def _from_similar(
    profiles: np.ndarray, errors: np.ndarray, sharp: float, noise: float
) -> np.ndarray:
    """Leave-one-out Gaussian process regression over genes, in blocks that keep it linear."""
    unit = (profiles / (np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    result = np.empty_like(errors)
    for rows in np.array_split(np.arange(len(unit)), -(-len(unit) // _GENES_PER_BLOCK)):
        kernel = np.exp(np.float32(sharp) * (unit[rows] @ unit[rows].T - 1))
        kernel[np.diag_indices(len(rows))] += noise
        inverse = lapack.spotri(lapack.spotrf(kernel, overwrite_a=True)[0], overwrite_c=True)[0]
        inverse += np.triu(inverse, 1).T
        result[rows] = errors[rows] - inverse @ errors[rows] / np.diag(inverse)[:, None]
    return result
