"""What a large table of conditions says about genes: which move together, and how much."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from stressreg.data.names import GeneNames
from stressreg.data.preparation import prepare
from stressreg.data.ratios import average_replicates
from stressreg.io.samples import WILD_TYPE, read_samples
from stressreg.io.store import load_matrix

_MOST_PAIRS = 500
_DIMENSIONS, _NEIGHBOURS, _GENES_PER_BLOCK = 100, 20, 512


@dataclass(frozen=True)
class Compendium:
    """`values` is genes x conditions of log2 ratios, with 0 for a gap.

    `spread` is each gene's standard deviation. In `embedding`, the product of two genes' rows is
    their correlation after partial whitening, so that the general stress response does not decide.
    `replicates` is genes x differences of two samples of one condition, with NaN for a gap.
    """

    genes: pd.Index
    values: np.ndarray
    spread: np.ndarray
    embedding: np.ndarray
    replicates: np.ndarray

    @classmethod
    def of(cls, ratios: pd.DataFrame, replicates: pd.DataFrame | None = None) -> "Compendium":
        ratios = ratios if ratios.size else ratios.assign(unstressed=0.0)
        values = ratios.fillna(0).to_numpy(np.float32)
        # Few conditions show little of a gene's range, so it starts from that of a typical gene.
        squares, count = np.square(values).sum(axis=1), ratios.count(axis=1).to_numpy()
        typical = np.median(squares[count > 0] / count[count > 0]) + 1e-4
        spread = np.sqrt((squares + 5 * typical) / (count + 5)).astype(np.float32)
        profiles = _unit(np.where(count[:, None] > 0, values - values.mean(axis=0), 0))
        axes, sizes, _ = randomized_svd(profiles, min(_DIMENSIONS, *values.shape), random_state=0)
        pairs = ratios.iloc[:, :0] if replicates is None else replicates.reindex(ratios.index)
        embedding = _unit(axes * np.sqrt(sizes))
        return cls(ratios.index, values, spread, embedding, pairs.to_numpy(np.float32))

    @classmethod
    def load(cls, conditions: str, replicates: str) -> "Compendium":
        return cls.of(load_matrix(conditions), load_matrix(replicates))

    @cached_property
    def neighbours(self) -> sparse.csr_array:
        """Genes x genes: the mean over each gene's nearest others. An unmeasured gene has none."""
        genes, nearest = len(self.embedding), []
        count = min(_NEIGHBOURS, genes - 1)
        for start in range(0, genes, _GENES_PER_BLOCK):
            similarity = self.embedding[start : start + _GENES_PER_BLOCK] @ self.embedding.T
            np.fill_diagonal(similarity[:, start:], -2)
            nearest.append(np.argpartition(similarity, -count, axis=1)[:, -count:].copy())
        shares = np.repeat(self.values.any(axis=1) / np.float32(count), count)
        rows = np.arange(genes + 1) * count
        return sparse.csr_array((shares, np.vstack(nearest).ravel(), rows), (genes, genes))


def read_compendium(
    expression: str, samples: str, names: GeneNames
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Genes x wild-type conditions, and the differences of its replicates.

    Levels without a reference are centred on each gene's mean.
    """
    sheet = read_samples(samples)
    arrays = prepare(expression, None, {}, sheet, samples, names, centre=True).against_control
    means = average_replicates(arrays.loc[:, sheet["genotype"] == WILD_TYPE], sheet)
    return means, replicate_differences(arrays, sheet)


def replicate_differences(arrays: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """Each sample less the next of its condition."""
    groups = sheet.loc[arrays.columns].groupby("condition", sort=False).groups.values()
    pairs = [pair for samples in groups for pair in itertools.pairwise(samples)]
    pairs = pairs[:: 1 + len(pairs) // _MOST_PAIRS]
    first, second = (arrays[[pair[i] for pair in pairs]].to_numpy() for i in (0, 1))
    return pd.DataFrame(first - second, arrays.index)


def borrowed(own: pd.DataFrame, organism: pd.DataFrame | None) -> pd.DataFrame:
    """The conditions to learn co-expression from, on the genes of both tables.

    A small study adds little, and its regulons would bend towards the response that they explain.
    """
    if organism is None:
        return own
    both = pd.concat([organism, own], axis=1, ignore_index=True).sort_index()
    return both.iloc[:, : organism.shape[1]] if own.shape[1] < organism.shape[1] else both


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-4), np.float32)
