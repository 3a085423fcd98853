"""Joins the two methods: do the network's attributions single out a cascade's TFs?"""

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames

TOP_SHARE = 0.1


def agreement(
    edges: pd.DataFrame, trans: pd.DataFrame, cis: pd.DataFrame, names: GeneNames
) -> pd.DataFrame:
    """One row for each cascade gene.

    `trans` (genes x regulators) is gradient times input, and `cis` (genes x TFs) the effect of
    masking sites. Each TF is compared with itself on the other genes, since some TFs weigh on all
    of them. A TF is supported if this gene is in its top tenth by either measure, and `expected`
    is the chance of that for a random gene.
    """
    shares = [table.rank(ascending=False, pct=True, method="max") for table in (trans, cis)]
    targets = edges[(edges["kind"] == "cascade") & (edges["layer"] == "target")]
    rows = []
    for (category, module, gene), group in targets.groupby(
        ["category", "module", "target"], sort=False
    ):
        tfs = list(group["source"])
        top = pd.concat([share.reindex(columns=tfs) <= TOP_SHARE for share in shares], axis=1)
        by_level, by_sites = (share.reindex([gene], columns=tfs).iloc[0] for share in shares)
        judged = by_level.notna().any() or by_sites.notna().any()
        supported = [tf for tf in tfs if by_level[tf] <= TOP_SHARE or by_sites[tf] <= TOP_SHARE]
        rows.append(
            (
                *(category, module, gene, names.labels(tfs), names.labels(supported)),
                *(by_level.min(), by_sites.min()),
                *((float(bool(supported)), top.any(axis=1).mean()) if judged else (np.nan, np.nan)),
            )
        )
    columns = ["category", "module", "gene", "regulator_names", "supported_names"]
    columns += ["trans_top_share", "cis_top_share", "supported", "expected"]
    return names.beside(pd.DataFrame(rows, columns=columns), "gene")
