"""Tables for judging the arrays before trusting anything made from them."""

import itertools

import numpy as np
import pandas as pd

from stressreg.errors import Problems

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
    pairs = pd.MultiIndex.from_product([shown.columns] * 2, names=["sample", "other"])
    return pairs.to_frame(index=False).assign(r=shown.corr().to_numpy().ravel())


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


def check_replicates(arrays: pd.DataFrame, sheet: pd.DataFrame, path: str) -> None:
    """Refuse replicates that are each other's opposite, since their mean would show no change."""
    problems = Problems()
    for condition, a, b, r in replicate_agreement(arrays, sheet).itertuples(index=False):
        if r < -0.3:
            # Replicates of noise disagree too, but not in nearly every gene that both change.
            changed = (arrays[a] * arrays[b])[(arrays[[a, b]].abs() >= 0.5).all(axis=1)]
            strong = (changed < -1).sum() >= 5
            if strong and len(changed) >= 15 and (changed < 0).mean() >= 0.9:
                problems.append(
                    f"{path}, rows {sheet.at[a, 'row']} and {sheet.at[b, 'row']}: {a} and {b} are "
                    f"replicates of {condition!r}, but correlate negatively (r = {r:.2f}). Invert "
                    "the one that is a dye swap, leave it out, or give it another series"
                )
    problems.check()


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
