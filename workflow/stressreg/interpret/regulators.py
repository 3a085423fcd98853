"""Which regulators a network relies on: gradient times input."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.expression.neural.model import Model

_PAIRS_PER_CALL = 2048
TOP_PER_GENE = 10


@dataclass(frozen=True)
class Importance:
    """Means of gradient times input: `signed` as in the paper, the others of its size."""

    signed: pd.DataFrame  # conditions x regulators
    by_condition: pd.DataFrame  # conditions x regulators
    by_gene: pd.DataFrame  # genes x regulators


def attribute(model: Model, levels: pd.DataFrame) -> Importance:
    """Over all the model's genes and the conditions of `levels` (conditions x regulators)."""
    filled = model.scaling(levels.to_numpy())[None]
    block = max(1, _PAIRS_PER_CALL // len(levels))
    signed, size, by_gene = np.zeros(levels.shape), np.zeros(levels.shape), []
    for start in range(0, len(model.genes), block):
        genes = (model.features[start : start + block], model.rows[start : start + block])
        products = model.network.run("attribute", *genes, shared=(filled,), block=block)
        signed += products.sum(axis=0)
        products = np.abs(products)
        size += products.sum(axis=0)
        by_gene.append(products.mean(axis=1))
    return Importance(
        pd.DataFrame(signed / len(model.genes), *levels.axes),
        pd.DataFrame(size / len(model.genes), *levels.axes),
        pd.DataFrame(np.vstack(by_gene), model.genes, levels.columns),
    )


def _ranked(signed: pd.Series, size: pd.Series) -> pd.DataFrame:
    table = {
        "rank": _rank(size),
        "importance": size,
        "signed_rank": _rank(signed.abs()),
        "signed": signed,
    }
    return pd.DataFrame(table).rename_axis("gene").sort_values("rank")


def _rank(scores: pd.Series) -> pd.Series:
    return scores.rank(ascending=False, method="first").astype(int)


def overall(seeds: list[Importance]) -> pd.DataFrame:
    """Regulators by their mean over seeds, with the best and worst rank that a seed gave."""
    sizes = pd.concat([seed.by_condition.mean() for seed in seeds], axis=1, ignore_index=True)
    signed = pd.concat([seed.signed.mean() for seed in seeds], axis=1).mean(axis=1)
    ranks = sizes.apply(_rank)
    agreement = ranks.corr().to_numpy()[np.triu_indices(len(seeds), 1)]
    return (
        _ranked(signed, sizes.mean(axis=1))
        .assign(
            best_rank=ranks.min(axis=1),
            worst_rank=ranks.max(axis=1),
            seed_spearman=agreement.mean() if len(agreement) else np.nan,
        )
        .reset_index()
    )


def by_stress(seeds: list[Importance], stresses: pd.Series) -> pd.DataFrame:
    signed = pd.concat([seed.signed for seed in seeds]).groupby(stresses.get).mean()
    size = pd.concat([seed.by_condition for seed in seeds]).groupby(stresses.get).mean()
    tables = {stress: _ranked(signed.loc[stress], size.loc[stress]) for stress in size.index}
    return pd.concat(tables, names=["stress"]).reset_index()


def top_by_gene(by_gene: pd.DataFrame) -> pd.DataFrame:
    top = np.argsort(-by_gene.to_numpy(), axis=1)[:, :TOP_PER_GENE]
    return pd.DataFrame(
        {
            "gene": by_gene.index.repeat(top.shape[1]),
            "rank": np.tile(np.arange(top.shape[1]) + 1, len(top)),
            "regulator": by_gene.columns[top.ravel()],
            "importance": np.take_along_axis(by_gene.to_numpy(), top, 1).ravel(),
        }
    )


def mean_by_gene(seeds: list[Importance]) -> pd.DataFrame:
    return pd.DataFrame(np.mean([seed.by_gene for seed in seeds], axis=0), *seeds[0].by_gene.axes)


def tables(
    models: dict[str, list[Importance]], stresses: pd.Series, names: GeneNames
) -> dict[str, pd.DataFrame]:
    """The three result tables, from each model's importances by seed."""

    def stacked(table: Callable[[list[Importance]], pd.DataFrame]) -> pd.DataFrame:
        parts = {model: table(seeds) for model, seeds in models.items()}
        return names.beside(pd.concat(parts, names=["model"]).reset_index("model"), "gene")

    return {
        "overall": stacked(overall),
        "by_stress": stacked(lambda seeds: by_stress(seeds, stresses)),
        "by_gene": names.beside(
            stacked(lambda seeds: top_by_gene(mean_by_gene(seeds))), "regulator"
        ),
    }
