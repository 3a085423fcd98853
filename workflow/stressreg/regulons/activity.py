"""TF activities: one ridge regression of a sample on all regulons at once."""

import logging
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.errors import InputError, some
from stressreg.numerics.fdr import benjamini_hochberg, student_p
from stressreg.numerics.ridge import penalised

log = logging.getLogger(__name__)

FORMAT = 1
MIN_GENES = 100
DEGREES_OF_FREEDOM = 8
"""Cultures differ in a few regulons at a time, so errors have the heavy tails of Student's t."""
PENALTY, _BEST_TARGETS = 2.0, 20
_ANY_GENES = 0.45
"""An error is at least this share of what random genes would give. With the heavy tails, that
keeps the few extreme genes of a strong response from making a finding."""
_ANY_TF, _MANY_TFS = 0.5, 100
"""It is also at least this share of the spread over all TFs. A strong response tilts most regulons
a little, and an active TF has to stand out from that."""


def gene_scale(spread: np.ndarray) -> np.ndarray:
    """Genes x 1. A gene that moves much is also noisier, and counts a little less."""
    return np.asarray(spread[:, None] ** -0.3)


@dataclass(frozen=True)
class Activities:
    """TFs x samples. `activity` is the log2 change that a TF accounts for in its best targets."""

    activity: pd.DataFrame
    se: pd.DataFrame

    def columns(self) -> dict[str, pd.DataFrame]:
        """With `z`, and with `q` over the TFs of each sample."""
        z = self.activity / self.se
        q = benjamini_hochberg(student_p(z.to_numpy(float), DEGREES_OF_FREEDOM))
        return {"activity": self.activity, "se": self.se, "z": z, "q": pd.DataFrame(q, *z.axes)}


@dataclass(frozen=True)
class ActivityModel:
    """`weights` (genes x TFs) is how far each gene follows each TF, and `spread` its usual range.

    `patterns` (genes x a few) are the compendium's main programmes. `noise` is what they leave of
    a typical sample, and `inflation` how much the correlation of genes adds to each TF's error.
    """

    genes: np.ndarray
    tfs: np.ndarray
    families: np.ndarray
    weights: np.ndarray
    spread: np.ndarray
    patterns: np.ndarray
    inflation: np.ndarray
    noise: float = 0.0

    @property
    def scale(self) -> np.ndarray:
        return gene_scale(self.spread)

    def estimate(self, ratios: pd.DataFrame, replicates: pd.Series | None = None) -> Activities:
        """From genes x samples of log2 ratios, each the mean of so many `replicates`, or of one."""
        ratios = ratios.reindex(self.genes)
        least = min(MIN_GENES, len(self.genes) // 2)
        enough = np.isfinite(ratios.to_numpy()).sum(axis=0) >= least
        few = f"values for under {least} of the study's genes ({some(self.genes, 3)})"
        if not enough.any():
            raise InputError(f"every sample has {few}, which is too few for TF activities")
        if not enough.all():
            log.warning("left out %s, with %s", some(ratios.columns[~enough], 200), few)
            ratios = ratios.loc[:, enough]
        fit = Regression.of(self, ratios.to_numpy(np.float32))
        error = self.errors(fit, 1 if replicates is None else replicates[ratios.columns].to_numpy())
        # A gap counts as no change, which thins out both the estimate and its error.
        values = (fit.scores / fit.coverage, error / np.sqrt(fit.coverage))
        return Activities(
            *(pd.DataFrame(fit.unit[:, None] * v, self.tfs, ratios.columns) for v in values)
        )

    def errors(self, fit: "Regression", replicates: np.ndarray | int = 1) -> np.ndarray:
        """TFs x samples, on the scale of the regression's scores."""
        usual = self.noise / np.sqrt(replicates)
        least = _ANY_GENES * fit.total
        if len(self.tfs) >= _MANY_TFS:
            least = np.maximum(least, _ANY_TF * robust_spread(fit.scores, axis=0))
        return np.maximum(self.inflation[:, None] * np.hypot(fit.noise, usual), least).clip(1e-6)

    def table(self, columns: dict[str, pd.DataFrame], across: str = "condition") -> pd.DataFrame:
        """Matrices of TFs x samples as one row for each pair, a sample's rows together."""
        samples = next(iter(columns.values())).columns
        rows = {
            "tf": np.tile(self.tfs.astype(object), len(samples)),
            "family": np.tile(self.families.astype(object), len(samples)),
            across: samples.repeat(len(self.tfs)),
        }
        return pd.DataFrame(rows | {name: v.to_numpy().T.ravel() for name, v in columns.items()})

    def save(self, path: Path | str) -> None:
        np.savez(path, format=FORMAT, **vars(self))

    @classmethod
    def load(cls, path: Path | str) -> "ActivityModel":
        try:
            with np.load(path, allow_pickle=False) as file:
                if file["format"] > FORMAT:
                    raise InputError(f"{path}: has format {file['format']}, from a newer stressreg")
                return cls(**{name: file[name][()] for name in cls.__dataclass_fields__})
        except (OSError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: is not a readable file of regulons ({error})") from None


@dataclass(frozen=True)
class Regression:
    """`reader` (TFs x genes) has rows of unit length, and makes `scores` of the scaled samples.

    `unit` turns a score into log2, and `coverage` is the share of its weight that was measured.
    For each sample, `total` is the spread of its values, and `noise` that of their `rest`.
    """

    reader: np.ndarray
    unit: np.ndarray
    scores: np.ndarray
    coverage: np.ndarray
    rest: np.ndarray
    total: np.ndarray
    noise: np.ndarray

    @classmethod
    def of(cls, model: ActivityModel, values: np.ndarray) -> "Regression":
        """`values` is the model's genes x samples, with NaN for a gap."""
        known = np.isfinite(values)
        used = known.any(axis=1)
        known, scale = known[used], model.scale[used]
        y = np.where(known, values[used] * scale, 0)
        y -= known * scale * (scale.T @ y / (np.square(scale).T @ known))
        x, axes, damping = design(model, used)
        along = axes.T @ y
        rest = (y - axes @ along) * known
        y -= axes @ (damping[:, None] * along)

        # A TF whose targets are mostly unmeasured keeps a short column, and claims less.
        whole = (model.weights * model.scale).std(axis=0) + 1e-9
        length = whole * np.median(np.linalg.norm(x, axis=0) / whole) + 1e-9
        x /= length
        gram = x.T @ x
        inverse = np.linalg.inv(penalised(gram, PENALTY))
        reader = inverse.astype(np.float32) @ x.T
        size = np.linalg.norm(reader, axis=1) + 1e-9
        reader /= size[:, None]
        # Undoes the ridge's shrinkage of a TF that acts alone.
        retained = np.einsum("ij,ji->i", inverse, gram).clip(1e-3)
        unit = size / retained / length * best_weight(model.weights)
        coverage = np.ones((1, 1), np.float32) if known.all() else np.square(reader) @ known
        count = known.sum(axis=0)
        return cls(
            reader,
            unit.astype(np.float32),
            reader @ y,
            coverage.clip(1e-3),
            rest,
            np.linalg.norm(y, axis=0) / np.sqrt(count),
            np.linalg.norm(rest, axis=0) / np.sqrt(count - axes.shape[1]),
        )


def design(model: ActivityModel, used: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The regulons on the `used` genes, the patterns' axes, and how far each axis is damped.

    Removing the main patterns altogether would remove the TFs that drive them.
    """
    scale = model.scale[used]
    level = scale / np.linalg.norm(scale)
    x, patterns = (
        v - level @ (level.T @ v) for v in (model.weights[used] * scale, model.patterns[used])
    )
    axes, sizes, _ = np.linalg.svd(patterns, full_matrices=False)
    damping = 1 - 1 / np.sqrt(1 + np.square(sizes))
    return x - axes @ (damping[:, None] * (axes.T @ x)), axes, damping


def robust_spread(values: np.ndarray, axis: int) -> np.ndarray:
    """The standard deviation around 0, if the bulk is normal."""
    return np.asarray(1.4826 * np.median(np.abs(values), axis=axis))


def best_weight(weights: np.ndarray) -> np.ndarray:
    """For each TF, the mean weight of its best targets."""
    count = min(_BEST_TARGETS, len(weights))
    return np.asarray(np.partition(weights.T, -count, axis=1)[:, -count:].mean(axis=1))
