"""Time and memory of the regulons on simulated data: GENES TFS SAMPLES."""

import resource
import sys
import time

import numpy as np
import pandas as pd

from stressreg.regulons.compendium import Compendium
from stressreg.regulons.edges import edge_table
from stressreg.regulons.evidence import COLUMNS
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.weighting import activity_model

SOURCES = {"curated": ("regulation", 0.01), "bound": ("binding", 0.03), "sites": ("motif", 0.1)}
"""Each with its kind, and the share of all pairs that it lists."""


def simulated(genes: int, tfs: int, samples: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Log2 ratios that follow the curated pairs, and the evidence."""
    rng = np.random.default_rng(0)
    names, tables = np.array([f"g{i}" for i in range(genes)], object), []
    weights = np.zeros((genes, tfs), np.float32)
    for source, (kind, share) in SOURCES.items():
        gene, tf = np.nonzero(rng.random((genes, tfs), np.float32) < share)
        weights[gene, tf] += source == "curated"
        same = {"strength": 1, "sign": 0, "source": source, "kind": kind, "present": True}
        tables.append(pd.DataFrame({"tf": names[tf], "gene": names[gene], "p": np.nan} | same))
    values = 0.2 * weights @ rng.standard_normal((tfs, samples), np.float32)
    values += 0.3 * rng.standard_normal(values.shape, np.float32)
    return pd.DataFrame(values, names), pd.concat(tables, ignore_index=True).astype(COLUMNS)


def main() -> None:
    genes, tfs, samples = map(int, sys.argv[1:])
    ratios, evidence = simulated(genes, tfs, samples)
    print(f"{genes:,} genes, {tfs:,} TFs, {samples:,} samples, {len(evidence):,} pairs of evidence")
    marks = [time.process_time()]

    def done(step: str) -> None:
        marks.append(time.process_time())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"  {step:<16}{marks[-1] - marks[-2]:7.2f} core-seconds, peak so far {peak:5.0f} MB")

    done("the data")
    compendium = Compendium.of(ratios)
    done("Compendium.of")
    assert compendium.neighbours.nnz
    done("neighbours")
    regulons = fit_regulons(evidence, compendium, "curated")
    done("fit_regulons")
    edge_table(regulons)
    done("edge_table")
    model = activity_model(regulons, compendium, str)
    done("activity_model")
    model.estimate(ratios).columns()
    done("estimate")
    print(f"  {'all':<16}{marks[-1] - marks[0]:7.2f} core-seconds")


if __name__ == "__main__":
    main()
