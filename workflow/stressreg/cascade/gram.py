"""GRAM (Bar-Joseph et al. 2003): modules of genes that share bound TFs and move together."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from stressreg.data.names import GeneNames

MAX_MISSING = 0.2
_RANDOM_SETS, _SEEDS, _CORE_SHARE = 200, 64, 0.2


@dataclass(frozen=True)
class Gram:
    strict_p: float = 0.001
    relaxed_p: float = 0.01
    min_genes: int = 3
    max_regulators: int = 6
    chance: float = 0.05


@dataclass(frozen=True)
class Module:
    regulators: tuple[str, ...]
    genes: tuple[str, ...]
    core: tuple[str, ...]


def find_modules(
    expression: pd.DataFrame, binding: pd.DataFrame, settings: Gram, seed: int
) -> list[Module]:
    """Modules from genes x conditions and genes x TFs of p-values, large TF sets first."""
    usable = expression.notna().mean(axis=1).ge(1 - MAX_MISSING) & expression.std(axis=1).gt(1e-6)
    tested = binding.index[binding.notna().mean(axis=1) >= 1 - MAX_MISSING]
    genes = expression.index[usable].intersection(tested)
    centred = expression.loc[genes].sub(expression.loc[genes].mean(axis=1), axis=0)
    profiles = _unit(centred.fillna(0).to_numpy(np.float32))
    p = binding.loc[genes].fillna(1).to_numpy(float)
    # Binding may be stored in single precision, in which 0.001 is a little more than 0.001.
    strict, relaxed = settings.strict_p * (1 + 1e-6), settings.relaxed_p * (1 + 1e-6)

    def core_size(bound: int) -> int:
        return max(settings.min_genes, int(np.ceil(_CORE_SHARE * bound)))

    @functools.cache
    def edge(bound: int) -> float:
        """The ball's edge, as a correlation, that few random sets of this size fill."""
        rng = np.random.default_rng([seed, bound])
        sets = (rng.choice(len(genes), bound, replace=False) for _ in range(_RANDOM_SETS))
        edges = [_balls(profiles[chosen], core_size(bound))[2].max() for chosen in sets]
        return float(np.quantile(edges, 1 - settings.chance))

    modules = []
    explained: dict[int, list[set[int]]] = defaultdict(list)
    for tfs, bound in reversed(list(_bound_sets(p <= strict, settings))):
        free = [g for g in bound if not any(set(tfs) < larger for larger in explained[g])]
        if len(free) < settings.min_genes:
            continue
        centres, similarity, tightness = _balls(profiles[free], core_size(len(free)))
        inside = similarity >= edge(len(free))
        best = np.lexsort((tightness, inside.sum(axis=1)))[-1]
        if inside[best].sum() < core_size(len(free)):
            continue
        core, own = np.array(free)[inside[best]], p[:, list(tfs)]
        fisher = chdtrc(2 * len(tfs), -2 * np.log(np.maximum(own, 1e-300)).sum(axis=1))
        joins = (own <= relaxed).all(axis=1) & (fisher <= strict)
        joins &= profiles @ centres[best] >= edge(len(free))
        members = np.union1d(core, np.flatnonzero(joins))
        for gene in members:
            explained[gene].append(set(tfs))
        regulators = tuple(binding.columns[list(tfs)])
        modules.append(Module(regulators, tuple(genes[members]), tuple(genes[core])))
    return modules


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12))


def _balls(profiles: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Balls around the mean of each seed gene's `size` nearest.

    Returns their centres, each gene's correlation with them, and the `size`-th highest of those.
    """
    seeds = profiles[:: -(-len(profiles) // _SEEDS)]
    nearest = np.argpartition(-seeds @ profiles.T, size - 1, axis=1)[:, :size]
    centres = _unit(profiles[nearest].sum(axis=1))
    similarity = centres @ profiles.T
    return centres, similarity, -np.partition(-similarity, size - 1, axis=1)[:, size - 1]


def _bound_sets(bound: np.ndarray, settings: Gram) -> Iterator[tuple[tuple[int, ...], np.ndarray]]:
    """The TF sets that bind enough genes, with those genes, grown one TF at a time."""
    level: list[tuple[tuple[int, ...], np.ndarray]] = [((), np.arange(len(bound)))]
    for _ in range(settings.max_regulators):
        level = [
            ((*tfs, int(tf)), genes[bound[genes, tf]])
            for tfs, genes in level
            for tf in np.flatnonzero(bound[genes].sum(axis=0) >= settings.min_genes)
            if not tfs or tf > tfs[-1]
        ]
        yield from reversed(level)


def module_table(modules: list[Module], category: str, names: GeneNames) -> pd.DataFrame:
    rows = [
        (
            category,
            f"{category}-{number}",
            ",".join(tfs),
            names.labels(tfs),
            len(tfs),
            gene,
            gene in core,
        )
        for number, (tfs, genes, core) in enumerate(map(astuple, modules), 1)
        for gene in genes
    ]
    columns = ["category", "module", "regulators", "regulator_names", "tfs", "gene", "core"]
    return names.beside(pd.DataFrame(rows, columns=columns), "gene")
