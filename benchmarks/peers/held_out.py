"""The regulators of held-out genes: the Inferelator and stressreg on the same first fold."""

import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn.metrics import average_precision_score

from peers.processes import kept_run
from stressreg.regulons.benchmarks import gene_folds
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.network import fit_regulons


def held_out(
    ratios: pd.DataFrame,
    evidence: pd.DataFrame,
    standard: str,
    blocks: bool,
    seed: int,
    python: Path,
    work: Path,
) -> Iterator[dict[str, object]]:
    """Both get the standard's genes and TFs alone, as a genome takes the Inferelator far longer.

    Times are of fitting from tables in memory, with motifs already scanned.
    """
    own = evidence["source"].eq(standard) & evidence["present"]
    listed = evidence[own & evidence["gene"].isin(ratios.index)]
    truth = pd.crosstab(listed["gene"], listed["tf"]) > 0
    folds = gene_folds(truth.index, blocks, seed)
    truth = truth.loc[folds.index[folds == 0]]
    prior = listed[~listed["gene"].isin(truth.index)]

    def row(method: str, scores: pd.DataFrame, seconds: float) -> dict[str, object]:
        found = scores.reindex_like(truth).fillna(0).to_numpy().ravel()
        score = average_precision_score(truth.to_numpy().ravel(), found)
        return {
            "method": method,
            "fitted": len(scores),
            "scored": len(truth),
            "AUPRC": score,
            "core_seconds": seconds,
        }

    part = ratios[ratios.index.isin({*listed["gene"], *listed["tf"]})]
    yield row("Inferelator", *_inferelator(part, prior, python, work))
    ours = {"stressreg": (prior, part), "stressreg, all genes": (prior, ratios)}
    if len(motifs := evidence[(evidence["kind"] == "motif") & ~own]):
        ours["stressreg, all genes and motifs"] = pd.concat([prior, motifs]), ratios
    for method, (given, values) in ours.items():
        start = time.process_time()
        regulons = fit_regulons(given, Compendium.of(values), standard)
        seconds = time.process_time() - start
        planes = regulons.planes
        yield row(method, pd.DataFrame(regulons.probability, planes.genes, planes.tfs), seconds)


def _inferelator(
    ratios: pd.DataFrame, prior: pd.DataFrame, python: Path, work: Path
) -> tuple[pd.DataFrame, float]:
    signed = prior.assign(sign=prior["sign"].replace(0, 1))
    matrix = signed.pivot_table("sign", "gene", "tf", fill_value=0).astype(int)
    files = {
        "expression.tsv": ratios.fillna(0).to_csv(sep="\t", float_format="%.4f"),
        "prior.tsv": matrix.rename_axis(index=None, columns=None).to_csv(sep="\t"),
        "tfs.tsv": "\n".join(matrix.columns) + "\n",
    }
    folder = kept_run(python, "inferelator_fold", files, work)
    confidences = pd.read_csv(folder / "confidences.tsv", sep="\t", index_col=0)
    return confidences, float((folder / "seconds.txt").read_text())
