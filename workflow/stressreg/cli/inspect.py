"""`stressreg inspect`: how an expression table is read, as JSON."""

import argparse
import json

from stressreg.cli.options import table_options
from stressreg.io.expression import read_expression


def main(arguments: argparse.Namespace) -> None:
    table = read_expression(arguments.expression, arguments.platform, **table_options(arguments))
    summary = {
        "genes": table.values.index.nunique(),
        "samples": table.values.shape[1],
        "missing": int(table.values.isna().to_numpy().sum()),
        "scale": table.scale,
        "scale_source": table.scale_source,
        "rows": len(table.values),
        "sample_names": list(table.values.columns),
        "notes": table.notes,
    }
    print(json.dumps(summary, indent=2))
