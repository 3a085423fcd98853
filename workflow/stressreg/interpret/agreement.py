"""Joins the two methods: do the network's attributions single out a cascade's TFs?"""

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames

TOP_SHARE = 0.1
_DRAWS = 999


def agreement(
    edges: pd.DataFrame, trans: pd.DataFrame, cis: pd.DataFrame, names: GeneNames, seed: int
) -> pd.DataFrame:
    """One row for each cascade gene.

    `trans` (genes x regulators) is gradient times input, and `cis` (genes x TFs) the effect of
    masking sites. Each TF is compared with itself on the other genes, since some TFs weigh on all
    of them. A TF is supported if this gene is in its top tenth by either measure.

    A gene that moves much is in the top tenth of many TFs, so `expected` is the chance for random
    TFs on the same gene. `p_overall` tests the share of supported genes in the whole table.
    """
    pool = trans.columns.union(cis.columns)
    shares = [table.rank(ascending=False, pct=True, method="max") for table in (trans, cis)]
    # A TF is replaced by one that has the same measures, and by the same one in all its genes.
    kind = pool.isin(trans.columns) + 2 * pool.isin(cis.columns)
    keys = kind + np.random.default_rng(seed).random((_DRAWS, len(pool)))
    stand_ins = keys.argsort(axis=1)[:, kind.argsort().argsort()]

    targets = edges[(edges["kind"] == "cascade") & (edges["layer"] == "target")]
    rows, excess = [], np.zeros(_DRAWS)
    for (category, module, gene), group in targets.groupby(
        ["category", "module", "target"], sort=False
    ):
        tfs = list(group["source"])
        both = pd.concat([share.reindex([gene], columns=pool) for share in shares])
        top, own = both.le(TOP_SHARE).any(), both.reindex(columns=tfs)
        supported = [tf for tf in tfs if top.get(tf, False)]
        verdict = (np.nan, np.nan)
        if own.notna().any(axis=None):
            random = top.to_numpy()[stand_ins[:, pool.isin(tfs)]].any(axis=1)
            excess += float(bool(supported)) - random
            verdict = (float(bool(supported)), random.mean())
        labels = names.labels(tfs), names.labels(supported)
        rows.append((category, module, gene, *labels, *own.min(axis=1), *verdict))
    columns = ["category", "module", "gene", "regulator_names", "supported_names"]
    columns += ["trans_top_share", "cis_top_share", "supported", "expected"]
    p = (1 + (excess <= 0).sum()) / (1 + _DRAWS)
    return names.beside(pd.DataFrame(rows, columns=columns).assign(p_overall=p), "gene")
