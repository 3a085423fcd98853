"""Deals the folds of a split into training, validation and test cells, from a seed."""

import numpy as np
import pandas as pd
import pulp
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stressreg.data.promoters import word_codes
from stressreg.data.roles import TEST, TRAINING, UNUSED, VALIDATION
from stressreg.data.splits import Split

SHARED_BASES = 32


def promoter_groups(promoters: np.ndarray, folds: int) -> np.ndarray:
    """A group number for each gene. Genes that share 32 promoter bases share a group.

    This joins divergent and overlapping neighbours, and copies anywhere in the genome. Where
    repeats would chain more genes than fit in a fold, the most widespread words are ignored.
    """
    genes = len(promoters)
    keys, owners = [], []
    for start in range(0, genes, 256):
        words, valid = word_codes(promoters[start : start + 256], SHARED_BASES)
        for period in (1, 2, 3):
            # Runs such as AAAA or ATAT are common by chance, and say nothing about descent.
            changed = words ^ (words >> np.uint64(2 * period))
            valid &= np.bitwise_count((changed | changed >> 1) & 0x5555555555555555) > 9
        keys.append(words[valid])
        owners.append(np.nonzero(valid)[0].astype(np.int32) + start)
    order = np.argsort(key := np.concatenate(keys))
    key, owner = key[order], np.concatenate(owners)[order]
    same = key[1:] == key[:-1]
    word = np.cumsum(~same, dtype=np.int32)[same]
    first, second, copies = owner[:-1][same], owner[1:][same], np.bincount(word)[word] + 1
    for most in (np.inf, 100, 30, 10, 4, 2):
        keep = copies <= most
        links = sparse.coo_array((np.ones(keep.sum()), (first[keep], second[keep])), (genes, genes))
        groups: np.ndarray = connected_components(links, directed=False)[1]
        if np.bincount(groups).max() <= genes / folds:
            break
    return groups


def balanced_folds(groups: np.ndarray, folds: int, rng: np.random.Generator) -> np.ndarray:
    """A fold for each item, with groups kept whole and folds as equal as they can be.

    Groups of one size are interchangeable, so the integer programme counts them and stays small.
    """
    _, member, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    kinds = {int(size): int(n) for size, n in zip(*np.unique_counts(sizes), strict=True)}
    problem = pulp.LpProblem("folds", pulp.LpMinimize)
    # Every fold gets about its share of each size, so that no fold is all divergent pairs.
    count = {
        (size, fold): problem.add_variable(
            f"n_{size}_{fold}", int(0.75 * n / folds), int(1.2 * n / folds) + 1, "Integer"
        )
        for size, n in kinds.items()
        for fold in range(folds)
    }
    most, least = (problem.add_variable(name, cat="Integer") for name in ("most", "least"))
    problem += most - least
    for size, n in kinds.items():
        problem += pulp.lpSum(count[size, fold] for fold in range(folds)) == n
    for fold in range(folds):
        load = pulp.lpSum(size * count[size, fold] for size in kinds)
        problem += load <= most
        problem += load >= least
    # A limit on nodes, unlike one on time, gives the same folds on every machine.
    cbc = getattr(pulp.LpSolverDefault, "path", None)
    problem.solve(pulp.COIN_CMD(path=cbc, msg=False, gapAbs=1.5, maxNodes=100))
    fold_of = np.empty(len(sizes), int)
    for size in kinds:
        shares = [round(count[size, fold].value()) for fold in range(folds)]
        fold_of[sizes == size] = rng.permutation(np.repeat(np.arange(folds), shares))
    return rng.permutation(folds)[fold_of[member]]


def _held_out(groups: np.ndarray, folds: int, fold: int, seed: int) -> np.ndarray:
    """The role of each item: one fold is the test, and an eighth of the rest validates."""
    folds = min(folds, len(np.unique(groups)))
    test = balanced_folds(groups, folds, np.random.default_rng(seed)) == fold
    rest = groups[~test]
    parts = min(8, len(np.unique(rest)))
    inner = balanced_folds(rest, parts, np.random.default_rng([seed, fold]))
    roles = np.full(len(groups), TEST)
    roles[~test] = np.where(
        inner == np.argsort(np.bincount(inner))[(parts - 1) // 2], VALIDATION, TRAINING
    )
    return roles


def assign_roles(
    split: Split,
    values: pd.DataFrame,
    gene_groups: np.ndarray,
    stresses: np.ndarray,
    folds: int,
    fold: int,
    seed: int,
) -> pd.DataFrame:
    """The role of every cell of `values` (genes x conditions) in one fold of a split.

    `cells` is the published 80/10/10. `full` has no test cells: it trains the model that is used.
    """
    if split.holds_out == "genes":
        roles = _held_out(gene_groups, folds, fold, seed)[:, None]
    elif split.holds_out == "stresses":
        roles = _held_out(stresses, folds, fold, seed)[None, :]
    else:
        tenth = np.random.default_rng(seed).integers(10, size=values.shape, dtype=np.int8)
        last = np.int8(TEST if split.tested else TRAINING)
        roles = np.where(tenth == 0, np.int8(VALIDATION), np.where(tenth == 1, last, TRAINING))
    roles = np.where(values.notna(), roles, UNUSED).astype(np.int8)
    return pd.DataFrame(roles, values.index, values.columns)
