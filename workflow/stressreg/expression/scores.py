"""Accuracy on test cells, with bootstrap intervals and paired differences."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.data.ratios import discretise
from stressreg.numerics.correlation import correlation_from_sums

_RESAMPLES = 1000
MEASURES = ("pearson", "accuracy")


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
    """Models on one split. `sums` holds each model's `sums_by` the units that are resampled."""

    split: str
    sums: dict[str, pd.DataFrame]
    seed: int

    def _draws(self) -> dict[str, np.ndarray]:
        """2 x (1 + resamples): the estimate, then the same resamples for every model."""
        units = len(next(iter(self.sums.values())))
        weights = np.random.default_rng(self.seed).multinomial(
            units, [1 / units] * units, _RESAMPLES
        )
        weights = np.vstack([np.ones(units), weights])
        return {model: measures(weights @ sums.to_numpy()) for model, sums in self.sums.items()}

    def accuracy(self) -> pd.DataFrame:
        rows = [
            {"split": self.split, "model": model, **_intervals(draws)}
            | {"cells": int(self.sums[model]["n"].sum())}
            for model, draws in self._draws().items()
        ]
        return pd.DataFrame(rows)

    def differences(self) -> pd.DataFrame:
        draws = self._draws()
        rows = [
            {"split": self.split, "model": a, "versus": b, **_intervals(draws[a] - draws[b])}
            for a, b in itertools.permutations(draws, 2)
        ]
        return pd.DataFrame(
            rows, columns=["split", "model", "versus", *_intervals(np.zeros((2, 2)))]
        )


def _intervals(draws: np.ndarray) -> dict[str, float]:
    row = dict(zip(MEASURES, draws[:, 0], strict=True))
    for measure, values in zip(MEASURES, draws[:, 1:], strict=True):
        row[f"{measure}_low"], row[f"{measure}_high"] = np.quantile(values, [0.025, 0.975])
    return row
