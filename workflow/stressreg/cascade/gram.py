"""GRAM (Bar-Joseph et al. 2003): modules of genes that share bound TFs and move together."""

import functools
from collections import defaultdict
from dataclasses import astuple, dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from stressreg.data.names import GeneNames
from stressreg.errors import InputError

MAX_MISSING = 0.2
_RANDOM_SETS, _SEEDS, _REFERENCE_GENES, _MOST_SETS = 400, 128, 2000, 200_000


@dataclass(frozen=True)
class Gram:
    strict_p: float = 0.001
    relaxed_p: float = 0.01
    min_genes: int = 3
    ball_share: float = 0.05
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
    if len(genes) < settings.min_genes:
        return []
    centred = expression.loc[genes].sub(expression.loc[genes].mean(axis=1), axis=0)
    profiles = centred.fillna(0).to_numpy(np.float32)
    profiles = profiles / np.linalg.norm(profiles, axis=1, keepdims=True)
    p = binding.loc[genes].fillna(1).to_numpy(float)
    # Binding may be stored in single precision, in which 0.001 is a little more than 0.001.
    strict, relaxed = settings.strict_p * (1 + 1e-6), settings.relaxed_p * (1 + 1e-6)

    # A ball around a gene holds a set share of any random genes, so it is small in a crowded
    # region such as the general stress response and wide around an unusual profile.
    reference = profiles[:: -(-len(genes) // _REFERENCE_GENES)]
    blocks = np.array_split(profiles, -(-len(genes) // _REFERENCE_GENES))
    edge = np.hstack(
        [np.quantile(b @ reference.T, 1 - settings.ball_share, axis=1) for b in blocks]
    )

    def best_ball(bound: np.ndarray) -> tuple[int, np.ndarray]:
        """The gene whose ball holds most of these genes, and the genes that it holds."""
        seeds = bound[:: -(-len(bound) // _SEEDS)]
        margin = profiles[seeds] @ profiles[bound].T - edge[seeds, None]
        best = np.lexsort((margin.clip(0).sum(axis=1), (margin >= 0).sum(axis=1)))[-1]
        return seeds[best], bound[margin[best] >= 0]

    @functools.cache
    def by_chance(size: int) -> int:
        """The largest core that more than `chance` of random sets of this size reach."""
        rng = np.random.default_rng([seed, size])
        sets = (rng.choice(len(genes), size, replace=False) for _ in range(_RANDOM_SETS))
        cores = [len(best_ball(chosen)[1]) for chosen in sets]
        return int(np.quantile(cores, 1 - settings.chance, method="higher"))

    modules = []
    explained: dict[int, list[frozenset[int]]] = defaultdict(list)
    for tfs, bound in _bound_sets(p <= strict, settings.min_genes):
        free = np.array([g for g in bound if not any(tfs < larger for larger in explained[g])])
        if len(free) < settings.min_genes:
            continue
        centre, core = best_ball(free)
        if len(core) < settings.min_genes or len(core) <= by_chance(len(free)):
            continue
        own = p[:, sorted(tfs)]
        fisher = chdtrc(2 * len(tfs), -2 * np.log(np.maximum(own, 1e-300)).sum(axis=1))
        joins = (own <= relaxed).all(axis=1) & (fisher <= strict)
        joins &= profiles @ profiles[centre] >= edge[centre]
        members = np.union1d(core, np.flatnonzero(joins))
        for gene in members:
            explained[gene].append(tfs)
        regulators = tuple(binding.columns[sorted(tfs)])
        modules.append(Module(regulators, tuple(genes[members]), tuple(genes[core])))
    return modules


def _bound_sets(bound: np.ndarray, min_genes: int) -> list[tuple[frozenset[int], np.ndarray]]:
    """The TF sets that bind enough genes, with those genes, largest first.

    Sets grow one TF at a time, and take in every other TF that binds all of their genes. So genes
    that share a promoter with 12 TFs give one set, and not its 4,095 subsets.
    """
    found: dict[frozenset[int], np.ndarray] = {}
    level = [np.arange(len(bound))]
    while level:
        parents, level = level, []
        for genes in parents:
            rows = bound[genes]
            for tf in np.flatnonzero(rows.sum(axis=0) >= min_genes):
                tfs = frozenset(np.flatnonzero(rows[rows[:, tf]].all(axis=0)).tolist())
                if tfs not in found:
                    found[tfs] = genes[rows[:, tf]]
                    level.append(found[tfs])
        if len(found) > _MOST_SETS:
            raise InputError(
                f"the binding data give over {_MOST_SETS:,} sets of TFs. Keep only the stronger "
                "binding, or raise `cascades: gram: min_genes`"
            )
    return sorted(found.items(), key=lambda item: (-len(item[0]), sorted(item[0])))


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
