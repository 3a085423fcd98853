"""Tables for judging the arrays before trusting anything made from them."""

import itertools

import numpy as np
import pandas as pd

QUANTILES = {"q05": 0.05, "q25": 0.25, "median": 0.5, "q75": 0.75, "q95": 0.95}
_MOST_GENES, _MOST_SAMPLES = 5000, 400


def describe_samples(
    arrays: pd.DataFrame, classes: pd.DataFrame, sheet: pd.DataFrame
) -> pd.DataFrame:
    known = classes.count().clip(lower=1)
    table = (
        _thinned(arrays)
        .quantile(list(QUANTILES.values()))
        .set_axis(list(QUANTILES))
        .T.assign(
            missing=arrays.isna().mean(),
            down=classes.eq(-1).sum() / known,
            up=classes.eq(1).sum() / known,
        )
    )
    return (
        sheet[["condition", "stress"]].join(table, how="inner").rename_axis("sample").reset_index()
    )


def sample_correlations(arrays: pd.DataFrame) -> pd.DataFrame:
    """Pearson r of each pair, among at most 400 evenly spaced samples."""
    shown = _thinned(arrays).iloc[:, :: -(-arrays.shape[1] // _MOST_SAMPLES)]
    return shown.corr().rename_axis(index="sample", columns="other").stack().reset_index(name="r")


def replicate_agreement(arrays: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """Each array against the next replicate of its condition."""
    groups = sheet.loc[arrays.columns].groupby("condition", sort=False).groups
    with np.errstate(invalid="ignore", divide="ignore"):
        rows = [
            (condition, a, b, arrays[a].corr(arrays[b], min_periods=3))
            for condition, samples in groups.items()
            for a, b in itertools.pairwise(samples)
        ]
    return pd.DataFrame(rows, columns=["condition", "sample", "other", "r"])


def input_notes(
    reading: list[str], unlisted: list[str], genes: pd.DataFrame, arrays: pd.DataFrame
) -> pd.DataFrame:
    """Everything in the expression table that was left out, renamed, merged or is of no use."""
    span = arrays.max(axis=1) - arrays.min(axis=1)
    notes = [("", "", note) for note in reading]
    notes += [(label, "", "sample that the sheet does not list; left out") for label in unlisted]
    notes += [
        (label, "", "sample without any value") for label in arrays.columns[arrays.count() == 0]
    ]
    notes += [(gene, gene, "gene without any value") for gene in span.index[span.isna()]]
    notes += [(gene, gene, "constant gene") for gene in span.index[span == 0]]
    return pd.concat([pd.DataFrame(notes, columns=genes.columns), genes])


def _thinned(arrays: pd.DataFrame) -> pd.DataFrame:
    return arrays.iloc[:: max(1, len(arrays) // _MOST_GENES)]
