"""What the values of an expression table mean: as declared, or else where one reading fits."""

import numpy as np
import pandas as pd

from stressreg.errors import InputError
from stressreg.terms import SCALES

_SETTING = "Say what they are with --scale, or `table: scale:` in the config"
_LOGARITHMS = ("log_ratio", "log10_ratio", "ln_ratio", "log_intensity")
# No instrument spans more doublings than this, and measured logarithms stay under the second.
_IMPOSSIBLE_LOG, _LARGEST_LOG = 64, 30
_GENOME = 1000
"""From this many genes on, a table is no selection of the changed ones."""


def checked_scale(values: pd.DataFrame, declared: str, path: str) -> str:
    """The scale of genes x samples. `declared` is one of `SCALES`, or `auto`."""
    if declared == "auto":
        declared = detect_scale(values, path)
    if declared not in SCALES:
        raise InputError(f"{path}: {declared!r} is no scale. Choose from auto, {', '.join(SCALES)}")
    table = values.to_numpy()
    if declared in _LOGARITHMS and (far := np.abs(table) > _IMPOSSIBLE_LOG).any():
        row, column = np.argwhere(far)[0]
        raise InputError(
            f"{path}: {values.index[row]} is {table[row, column]:g} in {values.columns[column]}, "
            f"which cannot be a {declared}. Leave the cell empty if that marks a missing value, "
            "or correct --scale (`table: scale:` in the config)"
        )
    if declared == "signed_ratio" and ((np.abs(table) < 0.99) & (table != 0)).any():
        raise InputError(f"{path}: has values between -1 and 1, unlike a signed_ratio. {_SETTING}")
    # Subtracting a background or a batch effect leaves a few levels below zero.
    allowed = {"ratio": 0.02, "counts": 0.02, "tpm": 0.02, "intensity": 0.4}.get(declared, 1)
    if allowed < 1 and (table < 0).sum() > allowed * np.isfinite(table).sum():
        raise InputError(f"{path}: has too many negative values to be {declared}. {_SETTING}")
    return declared


def detect_scale(values: pd.DataFrame, path: str = "the table") -> str:
    """The one scale that fits the values' distribution. Raises `InputError` if there is none."""
    values = values.dropna(how="all")
    if values.empty:
        raise InputError(f"{path}: holds no numbers")
    table = _thinned(values)
    known = table.to_numpy()[table.notna().to_numpy()]
    refuse_z_scores(values, path)
    if known.min() < 0:
        fits = _signed_scales(table, known)
    else:
        fits = _unsigned_scales(values, table, known)
    if len(fits) > 1:
        raise InputError(
            f"{path}: the values ({known.min():.3g} to {known.max():.3g}, median "
            f"{np.median(known):.3g}) may be {' or '.join(fits)}. {_SETTING}"
        )
    return fits[0]


def refuse_z_scores(values: pd.DataFrame, path: str) -> None:
    table = _thinned(values)
    if _standardised(table) or (len(table) >= 20 and _standardised(table.T, 0.002)):
        raise InputError(
            f"{path}: the values are z-scores (mean 0, SD 1), which have lost the size of each "
            "change. Give the table from before that step. If they really are log2 ratios, "
            "set --scale log_ratio, or `table: scale:` in the config"
        )


def _thinned(values: pd.DataFrame) -> pd.DataFrame:
    """Whole rows, since z-scores show only in those."""
    return values.iloc[:: max(1, values.size // 2_000_000)].astype(float)


def _standardised(table: pd.DataFrame, tolerance: float = 0.02) -> bool:
    """Whether the rows have mean 0 and SD 1, by either formula."""
    spread, count = table.std(axis=1), table.count(axis=1)
    unit = [(sd - 1).abs() < tolerance for sd in (spread, spread * np.sqrt(1 - 1 / count.clip(1)))]
    scaled = (table.mean(axis=1).abs() < tolerance) & (unit[0] | unit[1])
    scaled = scaled[(count >= 3) & (spread > 0)]
    return bool(len(scaled) * table.shape[1] >= 20 and scaled.mean() > 0.9)


def _steadiness(table: pd.DataFrame) -> float:
    """How much more genes differ from each other than across samples. High for levels."""
    within = table.var(axis=1).mean()
    return float(np.sqrt(table.mean(axis=1).var() / within)) if within > 0 else 0


def _signed_scales(table: pd.DataFrame, known: np.ndarray) -> list[str]:
    median, size, negative = np.median(known), np.median(np.abs(known)), (known < 0).mean()
    if np.quantile(known, 0.95) > _LARGEST_LOG and negative < 0.25:
        return ["intensity"]
    if median >= 3 and negative < 0.25 and known.max() <= _LARGEST_LOG and known.min() > -15:
        return ["log_intensity"]
    if len(known) >= 10 and (np.abs(known) < 1).mean() < 0.01:
        return ["signed_ratio (-2 for halved)", "log_ratio"]
    # Replicates of one stress are steady too, but most of their genes stay near 0.
    steadiness = _steadiness(table) if len(table) >= 10 else 0
    if 0.25 <= negative <= 0.75:
        levels = steadiness > (2 if size > 1.5 else 4 if size > 0.8 else np.inf)
        levels |= size > 2 and len(table) >= _GENOME
    else:
        levels = abs(median) > 1.5 or (steadiness > 2 and size > 0.5)
    return ["log_intensity (such as log-CPM)", "log_ratio"] if levels else ["log_ratio"]


def _unsigned_scales(values: pd.DataFrame, table: pd.DataFrame, known: np.ndarray) -> list[str]:
    median, top, positive = np.median(known), known.max(), known[known > 0]
    whole = not len(positive) or (positive % 1 == 0).mean() > 0.6
    if whole:
        return ["counts"] if top > _LARGEST_LOG else ["counts", "log_ratio", "ratio"]
    if np.isclose(values.sum(), 1e6, rtol=0.02).mean() > 0.8:
        return ["tpm"]
    low, q1, q3, high = np.log2(np.quantile(positive, [0.01, 0.25, 0.75, 0.99]))
    # Ratios gather around 1 and fall about as far as they rise, which positive logs do not.
    around_one = 0.7 < median < 1.4 and q3 - q1 < 3 and len(positive) > 0.99 * len(known)
    if around_one and -low < 2 * high and (top > 10 or len(values) >= _GENOME):
        if _steadiness(np.log2(table.where(table > 0))) > 2 and q3 - q1 > 1.5:
            return ["ratio", "tpm (or FPKM)"]
        return ["ratio"]
    if top > _LARGEST_LOG:
        if len(positive) == len(known):
            return ["intensity"] if median > 3 else ["ratio", "intensity", "tpm (or FPKM)"]
        # One read stays near 1 when counts are normalised, and is far less as FPKM.
        return ["tpm" if (positive < 0.2).mean() > 0.01 else "counts"]
    if median >= 5 or (top > 8 and (len(values) >= _GENOME or _steadiness(table) > 2)):
        return ["log_intensity"]
    return ["log_ratio", "ratio", "log_intensity"]
