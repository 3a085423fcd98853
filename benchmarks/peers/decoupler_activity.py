"""What a user of decoupler runs: METHOD NETWORK.tsv EXPRESSION.tsv OUT.tsv."""

import sys

import decoupler
import pandas as pd

method, network, expression, out = sys.argv[1:]
samples = pd.read_csv(expression, sep="\t", index_col=0).T.fillna(0)
scores, q = getattr(decoupler.mt, method)(samples, pd.read_csv(network, sep="\t"))
table = pd.DataFrame({"score": scores.stack(), "q": q.stack()}).rename_axis(["condition", "tf"])
table.to_csv(out, sep="\t", float_format="%.5g")
