"""In-silico mutagenesis: what each single base of a promoter contributes."""

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.promoters import LETTERS
from stressreg.errors import InputError
from stressreg.expression.neural.model import Model


def mutagenesis(model: Model, gene: int, levels: np.ndarray) -> pd.DataFrame:
    """The change in log2 ratio for each base at each position, in one condition (R levels).

    `importance` is how much higher the prediction is with the actual base than with the others.
    """
    promoter, filled = model.promoters[gene], model.scaling(levels[None])
    length = len(promoter)
    edited = np.tile(promoter, (4 * length, 1))
    edited[np.arange(4 * length), np.arange(length).repeat(4)] = np.tile(np.arange(4), length)
    own = model.network.features(promoter[None])
    features = model.network.features_after(promoter[None], own, np.zeros(len(edited), int), edited)
    rows = np.full(len(edited) + 1, model.rows[gene])
    values = model.values(np.vstack([own, features]), rows, filled)[:, 0]
    changes = (values[1:] - values[0]).reshape(length, 4)
    table = pd.DataFrame(
        {"position": np.arange(-length, 0), "base": np.array(list(LETTERS))[promoter]}
    )
    table[list(LETTERS[:4])] = changes
    return table.assign(importance=-changes.sum(axis=1) / 3, predicted=values[0])


def mutagenesis_by_name(
    model: Model, names: GeneNames, means: pd.DataFrame, name: str, condition: str
) -> pd.DataFrame:
    """For any name of a gene, and a condition among the columns of `means`."""
    gene = names.resolve(name)
    if gene not in model.genes:
        raise InputError(f"{name} is not a modelled gene: see tables/modelled_genes.tsv")
    if condition not in means:
        raise InputError(f"{condition!r} is not a condition: see tables/conditions.tsv")
    levels = means.loc[model.regulators, condition].to_numpy()
    table = mutagenesis(model, list(model.genes).index(gene), levels)
    return table.assign(gene=gene, name=names.label(gene), condition=condition)
