import json

import numpy as np
import pandas as pd
from conftest import REPO

from stressreg.io.expression import read_expression
from stressreg.io.samples import read_samples


def test_planted_activities_show_in_the_targets_and_not_in_the_mrna(simulated):
    truth = json.loads((simulated / "truth.json").read_text())
    sheet = read_samples(REPO / "config/demo.samples.tsv").query("reference == ''")
    values = read_expression(simulated / "expression.tsv").values[sheet.index]
    bound = pd.read_csv(simulated / "bound_pairs.tsv", sep="\t", comment="#")
    library = (simulated / "motifs.tf").read_text().split()
    others = {gene for motif in truth["motifs"] for gene in motif["genes"]}
    assert len(truth["activities"]) == 5
    for planted in truth["activities"]:
        tf, genes = planted["tf"], planted["genes"]
        activity = sheet["condition"].map(planted["activity"])
        assert planted["sign"] * activity.corr(values.loc[genes].mean()) > 0.95
        assert abs(activity.corr(values.loc[f"SIM00{tf[2:]}"])) < 0.4
        assert sheet.at[activity.idxmax(), "time"] == planted["peak"]
        assert 0.5 < np.isin(bound.loc[bound["tf"] == tf, "target"], genes).mean() < 1
        assert (tf in library) == planted["has_motif"]
        assert others.isdisjoint(genes)
