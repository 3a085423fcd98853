"""GRAM (Bar-Joseph et al. 2003): modules of genes that share bound TFs and move together."""

import functools
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from stressreg.cascade.balls import Balls
from stressreg.data.names import GeneNames
from stressreg.errors import InputError
from stressreg.numerics.fdr import benjamini_hochberg

MAX_MISSING = 0.2
_MOST_SETS = 200_000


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
    p: float
    q: float = 1.0


@dataclass(frozen=True)
class Search:
    """The modules that pass, and the number of TF `sets` that were tested."""

    modules: list[Module]
    sets: int

    def counts(self, category: str) -> pd.DataFrame:
        """`expected` is how many sets would pass the same cut if no TF's genes moved together."""
        cut = max((module.p for module in self.modules), default=0.0)
        row = {"category": category, "sets": self.sets, "modules": len(self.modules)}
        return pd.DataFrame([row | {"largest_p": cut, "expected": cut * self.sets}])


def find_modules(
    expression: pd.DataFrame, binding: pd.DataFrame, settings: Gram, seed: int
) -> Search:
    """Modules from genes x conditions and genes x TFs of p-values, large TF sets first."""
    usable = expression.notna().mean(axis=1).ge(1 - MAX_MISSING) & expression.std(axis=1).gt(1e-6)
    tested = binding.index[binding.notna().mean(axis=1) >= 1 - MAX_MISSING]
    genes = expression.index[usable].intersection(tested)
    if len(genes) < settings.min_genes:
        return Search([], 0)
    centred = expression.loc[genes].sub(expression.loc[genes].mean(axis=1), axis=0)
    profiles = centred.fillna(0).to_numpy(np.float32)
    profiles = profiles / np.linalg.norm(profiles, axis=1, keepdims=True)
    p = binding.loc[genes].fillna(1).to_numpy(float)
    # Binding may be stored in single precision, in which 0.001 is a little more than 0.001.
    strict, relaxed = settings.strict_p * (1 + 1e-6), settings.relaxed_p * (1 + 1e-6)

    balls, sets = (
        Balls(profiles, settings.ball_share, seed),
        _bound_sets(p <= strict, settings.min_genes),
    )
    best_ball = functools.cache(lambda free: balls.best(np.array(free)))

    def sweep(cut: float) -> tuple[dict[int, Module], np.ndarray]:
        """The modules with p up to `cut`, by their place among the p-values of all tested sets."""
        modules: dict[int, Module] = {}
        chances: list[float] = []
        explained: dict[int, list[frozenset[int]]] = defaultdict(list)
        for tfs, bound in sets:
            free = tuple(g for g in bound if not any(tfs < larger for larger in explained[g]))
            if len(free) < settings.min_genes:
                continue
            centre, core, chance = best_ball(free)
            chances.append(chance if len(core) >= settings.min_genes else 1.0)
            if chances[-1] > cut:
                continue
            own = p[:, sorted(tfs)]
            fisher = chdtrc(2 * len(tfs), -2 * np.log(np.maximum(own, 1e-300)).sum(axis=1))
            joins = (own <= relaxed).all(axis=1) & (fisher <= strict) & balls.around(centre)
            members = np.union1d(core, np.flatnonzero(joins))
            for gene in members:
                explained[gene].append(tfs)
            regulators = tuple(binding.columns[sorted(tfs)])
            modules[len(chances) - 1] = Module(
                regulators, tuple(genes[members]), tuple(genes[core]), chance
            )
        return modules, np.array(chances)

    # A module takes its genes from the subsets of its TFs, so the p-values depend on the cut.
    # The cut falls until every module passes among the sets that were tested beside it.
    cut = settings.chance
    while True:
        modules, chances = sweep(cut)
        q = benjamini_hochberg(chances)
        if all(q[place] <= settings.chance for place in modules):
            return Search([replace(m, q=q[place]) for place, m in modules.items()], len(chances))
        cut = chances[q <= settings.chance].max(initial=-1)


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
            *(category, f"{category}-{number}"),
            *(",".join(m.regulators), names.labels(m.regulators), len(m.regulators)),
            *(gene, gene in m.core, m.p, m.q),
        )
        for number, m in enumerate(modules, 1)
        for gene in m.genes
    ]
    columns = ["category", "module", "regulators", "regulator_names", "tfs", "gene", "core"]
    return names.beside(pd.DataFrame(rows, columns=[*columns, "p", "q"]), "gene")
