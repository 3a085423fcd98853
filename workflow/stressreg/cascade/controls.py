"""A cascade's synchronous score, and the controls that say how much it means."""

import numpy as np

from stressreg.cascade.random_tfs import RandomTfs
from stressreg.cascade.sequential import sequential_p
from stressreg.cascade.solver.decay import regularised_cc
from stressreg.cascade.solver.wiring import Network, Splits
from stressreg.numerics.correlation import correlation
from stressreg.numerics.ridge import ridge_weights

_PENALTIES = np.array([0.01, 0.1, 0.3, 1.0, 3.0])
_CONTROL_SPLITS, _SERIES_FOLDS = 25, 10
_DRAW_ON = 25
"""A promising gene gets up to this many times the random cascades that every gene gets."""


def score_cascade(
    network: Network,
    profiles: np.ndarray,
    inputs: np.ndarray,
    target: np.ndarray,
    series: np.ndarray,
    splits: Splits,
    rng: np.random.Generator,
) -> dict[str, float]:
    """Mean test correlations. `profiles` is TFs x samples, and `inputs` indexes it."""
    real = network.fit(profiles, inputs, target[None], 0, splits).cc
    permuted = rng.permuted(np.tile(target, (len(real), 1)), axis=1)
    shuffled = network.fit(profiles, inputs, permuted, np.arange(len(real)), splits).cc
    scores = {
        "cc": real.mean(),
        "cc_sd": real.std(),
        "cc_shuffled": shuffled.mean(),
        "cc_regularised": regularised_cc(network, profiles[inputs].T, target, splits).mean(),
        "cc_linear": linear_cc(profiles[inputs].T, target, splits).mean(),
        "cc_series": held_out_series_cc(network, profiles, inputs, target, series, rng),
    }
    return {name: float(value) for name, value in scores.items()}


def against_random_tfs(
    network: Network,
    profiles: np.ndarray,
    inputs: np.ndarray,
    random_tfs: RandomTfs,
    target: np.ndarray,
    splits: Splits,
    cascades: int,
    rng: np.random.Generator,
) -> dict[str, float]:
    """The mean score of that many cascades of random TFs, and the chance that one does as well."""
    few = splits.first(_CONTROL_SPLITS)

    def cc(sets: np.ndarray) -> np.ndarray:
        return np.asarray(
            network.fit(profiles, sets[:, None], target[None], 0, few).cc.mean(axis=1)
        )

    p, drawn = sequential_p(
        cc(inputs[None])[0],
        lambda count: cc(random_tfs.draw(inputs, count, rng)),
        _DRAW_ON * (cascades + 1) - 1,
        cascades,
    )
    return {"cc_random": float(drawn[:cascades].mean()), "p_random": p, "draws": len(drawn)}


def linear_cc(inputs: np.ndarray, target: np.ndarray, splits: Splits) -> np.ndarray:
    """Ridge regression on samples x inputs, with the penalty chosen on the validation samples."""
    n, known = splits.training, splits.training + splits.validation
    x, y = inputs[splits.orders].astype(float), target[splits.orders].astype(float)
    x = (x - x[:, :n].mean(axis=1, keepdims=True)) / (x[:, :n].std(axis=1, keepdims=True) + 1e-6)
    y = y - y[:, :n].mean(axis=1, keepdims=True)
    weights = ridge_weights(x[:, :n], y[:, :n, None], n * _PENALTIES[:, None, None, None])
    predicted = (x @ weights)[..., 0]
    best = np.square(predicted - y)[..., n:known].sum(axis=-1).argmin(axis=0)
    return correlation(predicted[best, np.arange(len(y)), known:], y[:, known:])


def held_out_series_cc(
    network: Network,
    profiles: np.ndarray,
    inputs: np.ndarray,
    target: np.ndarray,
    series: np.ndarray,
    rng: np.random.Generator,
) -> float:
    """The correlation over all samples, each predicted by a network that saw none of its series."""
    fold = np.unique(series, return_inverse=True)[1] % _SERIES_FOLDS
    predicted = np.empty((_CONTROL_SPLITS, len(target)))
    for held in range(fold.max() + 1):
        rest, test = np.flatnonzero(fold != held), np.flatnonzero(fold == held)
        if len(rest) < 6:
            return np.nan
        orders = np.tile(np.r_[rest, test], (_CONTROL_SPLITS, 1))
        orders[:, : len(rest)] = rng.permuted(orders[:, : len(rest)], axis=1)
        splits = Splits(orders, len(rest) - len(rest) // 3, len(rest) // 3)
        predicted[:, test] = network.fit(profiles, inputs, target[None], 0, splits).predicted
    return float(correlation(predicted, target).mean())
