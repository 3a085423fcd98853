"""What a deletion does to unstressed cells: which genes move, and which way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from stressreg.numerics.correlation import correlation
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.expectation import fit_logistic
from stressreg.regulons.network import Regulons
from stressreg.regulons.planes import Planes, standardised
from stressreg.terms import MOVED

_TYPICAL_REACH = 1.5


@dataclass(frozen=True)
class Clues:
    """What is known of a deletion before it is made.

    `others` is evidence of kind `deletion`. Of it, a TF's clues use only the other TFs' rows.
    """

    regulons: Regulons
    compendium: Compendium
    others: pd.DataFrame

    @cached_property
    def target(self) -> np.ndarray:
        """Genes x TFs, from 0 to 1. Unlike a probability, it reaches 1 for every TF."""
        return np.asarray(expit(self.regulons.rank_score - 2.5))

    @cached_property
    def _deletions(self) -> np.ndarray:
        planes = self.regulons.planes
        return planes.where(planes.rows["kind"] == "deletion").total()

    @cached_property
    def _signs(self) -> np.ndarray:
        """Genes x TFs, from deletions alone."""
        planes = self.regulons.planes
        return planes.where(planes.rows["kind"] == "deletion").signs()

    @cached_property
    def _reach(self) -> np.ndarray:
        """How many genes each deletion is known to move in a known direction, as a logarithm."""
        counts = np.log1p(np.count_nonzero(self._signs, axis=0))
        return np.asarray(counts if counts.any() else counts + _TYPICAL_REACH)

    @cached_property
    def _moved(self) -> pd.DataFrame:
        """Genes x all deletions. One that moves many genes says less of each."""
        genes, deleted = self.regulons.planes.genes, pd.Index(self.others["tf"].unique())
        moved = Planes.of(self.others, genes, deleted).present()
        return pd.DataFrame(moved / np.sqrt(moved.sum(axis=0) + 10), genes, deleted, np.float32)

    @cached_property
    def _by_others(self) -> tuple[np.ndarray, np.ndarray]:
        """Genes x TFs: how often any other deletion moves the gene, and those of similar TFs."""
        own = self._moved.reindex(columns=self.regulons.planes.tfs, fill_value=0).to_numpy(
            np.float32
        )
        likely = standardised(self.regulons.rank_score.clip(1))
        similarity = np.square((likely.T @ likely / len(likely)).clip(0))
        np.fill_diagonal(similarity, 0)
        anyone = self._moved.to_numpy().sum(axis=1, keepdims=True) - own
        return _relative(anyone), _relative(own @ similarity)

    @cached_property
    def _drift(self) -> np.ndarray:
        """Whether the compendium's conditions mostly raise or lower each gene."""
        return np.asarray(self.compendium.values.mean(axis=1) / self.compendium.spread)

    @property
    def blind(self) -> np.ndarray:
        """Genes x TFs: a ranking from the clues that know nothing of the deleted TF."""
        return np.asarray(self.compendium.spread[:, None] * np.exp(self._by_others[0] / 2))

    def of_moving(self, tf: int) -> np.ndarray:
        """Genes x features."""
        score, spread = self.regulons.rank_score[:, tf], self.compendium.spread
        own: tuple[np.ndarray, ...] = (
            score,
            np.arcsinh(score),
            self._deletions[:, tf],
            *(v[:, tf] for v in self._by_others),
        )
        reach = np.full(len(score), self._reach[tf])
        return np.column_stack([*own, np.log(spread / np.median(spread)), reach])

    def of_rising(self, tf: int) -> np.ndarray:
        """Genes x features."""
        seen = self._signs[:, tf].astype(float)
        own = self.target[:, tf] * np.clip(self.roles[tf] + 1.5 * self.regulons.sign[:, tf], -1, 1)
        return np.column_stack([own, seen, self.compendium.neighbours @ seen, self._drift])

    @cached_property
    def roles(self) -> np.ndarray:
        """From -1 for a sure repressor to 1 for a sure activator.

        Known signs decide. Without them most TFs activate, above all if their mRNA goes with
        their targets.
        """
        planes, values = self.regulons.planes, self.compendium.values
        at = planes.genes.get_indexer(planes.tfs)
        best = self.target**3 * (np.arange(len(values))[:, None] != at)
        together = correlation(values[at], best.T @ values) * (at >= 0)
        votes = self.regulons.sign * (0.2 + self.target)
        signs = votes.sum(axis=0) / (np.abs(votes).sum(axis=0) + 2)
        return np.asarray(np.tanh(0.4 + 2 * signs + 0.5 * together), np.float32)


def _relative(often: np.ndarray) -> np.ndarray:
    """As a logarithm of each column's mean, and 0 in a column that knows of no deletion."""
    mean = often.mean(axis=0)
    return np.asarray(np.log((often.clip(0) + mean / 3 + 1e-9) / (4 / 3 * mean + 1e-9)))


@dataclass(frozen=True)
class Coefficients:
    """Two logistic regressions with their intercepts last, and the `size` that gives log2."""

    moving: np.ndarray
    rising: np.ndarray
    size: float

    def predict(self, clues: Clues, tf: int) -> tuple[np.ndarray, np.ndarray]:
        """For each gene, the chance that it moves, and its expected change."""
        moves = expit(clues.of_moving(tf) @ self.moving[:-1] + self.moving[-1])
        direction = np.tanh((clues.of_rising(tf) @ self.rising[:-1] + self.rising[-1]) / 2)
        return moves, self.size * moves * direction

    @classmethod
    def fit(cls, clues: Clues, deletions: Sequence[tuple[str, pd.Series]]) -> "Coefficients":
        """From measured deletions: each a TF, and log2 ratios by gene."""
        planes, parts = clues.regulons.planes, []
        for name, effect in deletions:
            y = effect.drop(name, errors="ignore").reindex(planes.genes).to_numpy()
            tf, known = planes.tfs.get_loc(name), np.isfinite(y)
            # Else the few deletions that move thousands of genes would decide.
            weight = np.full(known.sum(), 5 / np.sqrt(5 + (np.abs(y) > MOVED).sum()))
            parts.append((clues.of_moving(tf)[known], clues.of_rising(tf)[known], y[known], weight))
        moving, rising, y, weight = map(np.concatenate, zip(*parts, strict=True))
        moved = np.abs(y) > MOVED
        order = fit_logistic(moving, moved, weight)[0]
        # The weights bend the probabilities, so their level is fitted again without them.
        both = np.column_stack([moving @ order, moving[:, -1]])
        (scale, reach), level = fit_logistic(both, moved, np.ones(len(y)))
        slopes = np.append(scale * order, level)
        slopes[-2] += reach
        ways = np.append(*fit_logistic(rising[moved], y[moved] > 0, weight[moved]))
        unit = expit(moving @ slopes[:-1] + level) * np.tanh((rising @ ways[:-1] + ways[-1]) / 2)
        return cls(slopes, ways, float(unit @ y / (unit @ unit)))


YEAST = Coefficients(
    np.array([0.3, -0.13, 0.08, 0.07, 0.37, 0.96, 0.62, -4.31]),
    np.array([-1.66, -1.91, -15.3, 0.74, 0.0]),
    1.68,
)
"""Fitted to the deletions of Kemmeren et al. 2014. It serves studies without a panel."""
