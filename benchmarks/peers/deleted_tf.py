"""Which TF was deleted? decoupler on each single source, and stressreg, on the same cases."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from peers.processes import kept_run
from stressreg.regulons.benchmarks import TOP, masked_panel, ranks_of
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.weighting import activity_model


def deleted_tf(
    panel: pd.DataFrame, ratios: pd.DataFrame, evidence: pd.DataFrame, python: Path, work: Path
) -> Iterator[dict[str, object]]:
    """`evidence` is without the sources that hold the answers. TFs are ranked by size of score.

    A TF that a source lacks is a miss for it, so both shares are also given on the TFs that it has.
    """
    panel, compendium = masked_panel(panel), Compendium.of(ratios)
    model = activity_model(fit_regulons(evidence, compendium), compendium, str)
    ours = model.estimate(panel).columns()["z"]
    tfs = [tf for tf in panel if tf in ours.index]
    hits = ranks_of(ours[tfs].abs(), tfs) <= TOP

    pairs = evidence[evidence["present"] & evidence["gene"].isin(panel.index)]
    networks = pairs.assign(weight=pairs["sign"].replace(0, 1))[["source", "tf", "gene", "weight"]]
    networks.columns = pd.Index(["network", "source", "target", "weight"])
    files = {
        "panel.tsv": panel.to_csv(sep="\t"),
        "networks.tsv": networks.to_csv(sep="\t", index=False),
    }
    folder = kept_run(python, "decoupler_panel", files, work)
    theirs = pd.read_csv(folder / "result.tsv", sep="\t", index_col=[0, 1])
    methods = {f"decoupler, {name}": z.droplevel(0) for name, z in theirs.groupby(level=0)}
    for method, z in ({"stressreg": ours} | methods).items():
        found, has = ranks_of(z[tfs].abs(), tfs) <= TOP, pd.Index(tfs).isin(z.index)
        yield {
            "method": method,
            "cases": len(tfs),
            "share": found.mean(),
            "own_cases": has.sum(),
            "share_of_own": found[has].mean(),
            "stressreg_on_those": hits[has].mean(),
        }
