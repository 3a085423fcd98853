"""From measured values to log2 ratios, conditions and classes. Missing values stay missing."""

import numpy as np
import pandas as pd

from stressreg.errors import InputError, Problems, some
from stressreg.io.columns import sample_key
from stressreg.terms import LEVEL_SCALES

_PSEUDOCOUNT = {"counts": 4.0, "tpm": 0.5}
_BASES = {"log10_ratio": 10, "ln_ratio": np.e}


def select_samples(
    values: pd.DataFrame, sheet: pd.DataFrame, path: str
) -> tuple[pd.DataFrame, list[str]]:
    """The table's columns as the sheet at `path` orders and names them, and those it leaves out."""
    positions = {sample_key(label): i for i, label in enumerate(values.columns)}
    positions |= {label: i for i, label in enumerate(values.columns)}
    problems = Problems()
    chosen: dict[int, str] = {}
    for sample, column, line in zip(sheet.index, sheet["column"], sheet["row"], strict=True):
        if pd.notna(column):
            position = column - 1 if column <= values.shape[1] else None
        else:
            position = positions.get(sample, positions.get(sample_key(sample)))
        if position is None:
            problems.append(
                f"{path}, row {line}, column sample: {sample!r} is not among the "
                f"{values.shape[1]} samples of the expression table ({some(values.columns, 3)})"
            )
        elif chosen.setdefault(position, sample) != sample:
            problems.append(f"{path}, row {line}: names the same column as {chosen[position]!r}")
    problems.check()
    unlisted = [label for i, label in enumerate(values.columns) if i not in chosen]
    return values.iloc[:, list(chosen)].set_axis(sheet.index, axis=1), unlisted


def check_references(sheet: pd.DataFrame, scale: str, path: str) -> None:
    """Absolute levels need a reference for every sample that is not itself one."""
    references = {name for baseline in sheet["baseline"] for name in baseline}
    alone = sheet[sheet["baseline"].map(len).eq(0) & ~sheet.index.isin(references)]
    if scale in LEVEL_SCALES and len(alone):
        raise InputError(
            f"{path}, rows {some(alone['row'])}, column reference: the table holds {scale}, so "
            "each sample needs the name of its unstressed sample or series here. If there is "
            "none, set `centre: true` to compare each gene with its mean over all samples"
        )


def to_log2(values: pd.DataFrame, scale: str) -> pd.DataFrame:
    """Log2 values. Levels are also corrected for each sample's depth or brightness."""
    if scale == "log_ratio":
        return values
    if scale in _BASES:
        return values * np.float32(np.log2(_BASES[scale]))
    if scale == "signed_ratio":
        return np.sign(values) * np.log2(values.abs().clip(lower=1))
    logs = values if scale == "log_intensity" else np.log2(values.where(values > 0))
    if scale == "ratio":
        return logs
    # The median of ratios to each gene's mean, over the genes that most samples detect.
    detected = logs[logs.notna().mean(axis=1) >= 0.9 * logs.notna().mean(axis=1).max()]
    depth = detected.sub(detected.mean(axis=1), axis=0).median()
    if scale in _PSEUDOCOUNT:
        return np.log2(values.clip(lower=0) / 2**depth + _PSEUDOCOUNT[scale]).astype(np.float32)
    return (logs - depth).astype(np.float32)


def zero_transform(logs: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """Subtract from each sample the mean of its reference samples."""
    ratios = logs.to_numpy(copy=True)
    for baseline, samples in sheet.groupby("baseline").indices.items():
        if baseline:
            ratios[:, samples] -= logs[list(baseline)].mean(axis=1).to_numpy()[:, None]
    return pd.DataFrame(ratios, logs.index, logs.columns, copy=False)


def log_ratios(
    values: pd.DataFrame, sheet: pd.DataFrame, scale: str, centre: bool = False
) -> pd.DataFrame:
    """Genes x arrays as published: ratios as they are, levels against their references.

    With `centre`, levels that have no reference are set against the mean of all samples.
    """
    logs = to_log2(values, scale)
    if scale not in LEVEL_SCALES:
        return logs
    if centre:
        everything = tuple(sheet.index)
        sheet = sheet.assign(baseline=[own or everything for own in sheet["baseline"]])
    return zero_transform(logs, sheet).loc[:, sheet["baseline"].map(bool) & ~sheet["control"]]


def against_control(arrays: pd.DataFrame, sheet: pd.DataFrame, scale: str) -> pd.DataFrame:
    """Genes x arrays, each against its unstressed state. The controls themselves are left out."""
    if scale in LEVEL_SCALES:
        return arrays
    return zero_transform(arrays, sheet).loc[:, ~sheet["control"]]


def average_replicates(arrays: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """Genes x conditions. A condition without any value is left out."""
    means = arrays.T.groupby(sheet["condition"].reindex(arrays.columns), sort=False).mean().T
    return means.dropna(axis=1, how="all")


def discretise(values: np.ndarray, threshold: float) -> np.ndarray:
    """-1, 0 or 1, and NaN where missing. A value of exactly the threshold counts as changed."""
    # The margin keeps a difference such as 0.7 - 0.2 on the side that it has on paper.
    return np.sign(values) * (np.abs(values) >= threshold - 1e-6) + 0.0
