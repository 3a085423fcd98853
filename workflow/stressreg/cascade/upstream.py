"""The upper layer of a cascade: which TFs regulate a TF, best evidence first."""

import numpy as np
import pandas as pd
from scipy.special import pdtrc

MAX_INPUTS = 8
"""Already more weights than a category has training samples. Each TF keeps one input even so."""

Cascade = dict[str, list[str]]
"""Each TF of the middle layer, with its upstream TFs."""


def rank_upstream(
    regulations: pd.DataFrame, sites: pd.DataFrame, binding: pd.DataFrame
) -> pd.DataFrame:
    """The documented regulations (`source`, `target`) that have a site in the target's promoter.

    `sites` (counts) and `binding` (p-values) are genes x TFs. `evidence` is -log10 of the binding
    p-value times the chance of that many sites. Expression plays no part, so it cannot leak.
    """
    edges = regulations[["source", "target"]].drop_duplicates().query("source != target")

    def look_up(table: pd.DataFrame, missing: float) -> np.ndarray:
        rows = table.index.get_indexer(edges["target"])
        columns = table.columns.get_indexer(edges["source"])
        values = np.pad(table.to_numpy(float), (0, 1), constant_values=missing)[rows, columns]
        return np.nan_to_num(values, nan=missing)

    edges = edges.assign(sites=look_up(sites, 0).astype(int), binding_p=look_up(binding, 1))
    edges = edges[edges["sites"] > 0]
    chance = pdtrc(edges["sites"] - 1, sites.mean()[edges["source"]].to_numpy())
    edges["evidence"] = -np.log10(np.maximum(chance * edges["binding_p"].clip(1e-10), 1e-300))
    return edges.sort_values(["target", "evidence", "source"], ascending=[True, False, True])


def build_cascade(tfs: list[str], upstream: Cascade, gene: str, per_tf: int) -> Cascade:
    """The best upstream TFs of each TF. One that has none cannot carry a signal and is left out.

    The gene is never its own input, as the network would then only copy it.
    """
    cap = max(1, min(per_tf, MAX_INPUTS // len(tfs)))
    cascade = {tf: [up for up in upstream.get(tf, []) if up != gene][:cap] for tf in tfs}
    return {tf: inputs for tf, inputs in cascade.items() if inputs}
