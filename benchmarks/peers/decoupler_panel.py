"""decoupler's scores of a folder's panel.tsv, by each method on each source of networks.tsv."""

import sys
from pathlib import Path

import decoupler
import numpy as np
import pandas as pd

folder = Path(sys.argv[1])
samples = pd.read_csv(folder / "panel.tsv", sep="\t", index_col=0).T.fillna(0)
found = {}
for name, network in pd.read_csv(folder / "networks.tsv", sep="\t").groupby("network"):
    for method in ("ulm", "mlm"):
        try:
            scores, _ = getattr(decoupler.mt, method)(samples, network.drop(columns="network"))
            found[f"{method} on {name}"] = scores.T
        except (AssertionError, np.linalg.LinAlgError) as error:
            print(f"{method} on {name} cannot be fitted: {error}")
pd.concat(found).to_csv(folder / "result.tsv", sep="\t")
