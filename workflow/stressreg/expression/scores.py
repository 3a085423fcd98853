"""Accuracy on test values, with 95% intervals and paired differences."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from stressreg.data.ratios import discretise
from stressreg.numerics.correlation import correlation_from_sums

_RESAMPLES = 1000
MEASURES = ("pearson", "accuracy")
_RANGES = np.array([[-1.0, 1.0], [0.0, 1.0]])


def held_out_rows(columns: dict[str, np.ndarray], observed: pd.DataFrame) -> pd.DataFrame:
    """One row for each value of `observed`. It and the `columns` are genes x conditions."""
    test = observed.notna().to_numpy()
    genes, conditions = np.nonzero(test)
    cells = {name: values[test] for name, values in columns.items()}
    return pd.DataFrame(
        {
            "gene": observed.index[genes],
            "condition": observed.columns[conditions],
            "observed": observed.to_numpy()[test],
            "predicted": cells.pop("predicted"),
            "predicted_class": cells.pop("predicted_class").astype(int),
            **cells,
        }
    )


def sums_by(
    cells: pd.DataFrame, groups: pd.Series, threshold: float, column: str = "predicted"
) -> pd.DataFrame:
    """For each group of cells, the sums from which both measures follow."""
    x, y = cells[column].to_numpy(float), cells["observed"].to_numpy(float)
    classes = cells["predicted_class"] if column == "predicted" else discretise(x, threshold)
    right = np.asarray(classes == discretise(y, threshold), float)
    terms = {"n": 1.0, "x": x, "y": y, "xx": x * x, "yy": y * y, "xy": x * y, "right": right}
    return pd.DataFrame(terms, cells.index).groupby(groups).sum()


def measures(sums: np.ndarray) -> np.ndarray:
    """Pearson r and accuracy (2 x ...) from sums (... x 7)."""
    return np.array([correlation_from_sums(sums[..., :-1]), sums[..., -1] / sums[..., 0]])


@dataclass(frozen=True)
class Comparison:
    """Models on one split. `sums` holds each model's `sums_by` the units that are resampled.

    A bootstrap of `few_units`, such as a fold's series, is too narrow. They get a jackknife.
    """

    split: str
    sums: dict[str, pd.DataFrame]
    seed: int
    few_units: bool = False

    @property
    def _sizes(self) -> np.ndarray:
        return np.asarray(next(iter(self.sums.values()))["n"])

    def _draws(self) -> dict[str, np.ndarray]:
        """2 x (1 + resamples): the estimate, then the same resamples for every model."""
        units = len(self._sizes)
        if self.few_units:
            weights = 1 - np.eye(units) if units > 1 else np.empty((0, 1))
        else:
            rng = np.random.default_rng(self.seed)
            weights = rng.multinomial(units, [1 / units] * units, _RESAMPLES).astype(float)
        weights = np.vstack([np.ones(units), weights])
        return {model: measures(weights @ sums.to_numpy()) for model, sums in self.sums.items()}

    def accuracy(self) -> pd.DataFrame:
        rows = [
            {"split": self.split, "model": model, **self._intervals(draws, _RANGES)}
            | {"cells": int(self.sums[model]["n"].sum())}
            for model, draws in self._draws().items()
        ]
        return pd.DataFrame(rows)

    def differences(self) -> pd.DataFrame:
        draws = self._draws()
        rows = [
            {"split": self.split, "model": a, "versus": b}
            | self._intervals(draws[a] - draws[b], _RANGES - _RANGES[:, ::-1])
            for a, b in itertools.permutations(draws, 2)
        ]
        bounds = [f"{measure}_{end}" for measure in MEASURES for end in ("low", "high")]
        return pd.DataFrame(rows, columns=["split", "model", "versus", *MEASURES, *bounds])

    def _intervals(self, draws: np.ndarray, ranges: np.ndarray) -> dict[str, Any]:
        row = dict(zip(MEASURES, draws[:, 0], strict=True))
        for measure, values, limits in zip(MEASURES, draws[:, 1:], ranges, strict=True):
            if self.few_units:
                reach = _jackknife_reach(values, self._sizes)
                bounds = np.clip([row[measure] - reach, row[measure] + reach], *limits)
            else:
                bounds = np.quantile(values, [0.025, 0.975])
            row[f"{measure}_low"], row[f"{measure}_high"] = bounds
        return row


def _jackknife_reach(left_out: np.ndarray, sizes: np.ndarray) -> float:
    """Half of a 95% interval, from the measure without each unit. One unit bounds nothing.

    Units of unequal size count as fewer (Kish's effective number) in the degrees of freedom.
    """
    if len(sizes) < 2:
        return np.inf
    freedom = max(1, sizes.sum() ** 2 / np.square(sizes).sum() - 1)
    return float(stats.t.ppf(0.975, freedom) * np.sqrt((len(sizes) - 1) * left_out.var()))
