"""`stressreg activity`."""

import argparse
import logging

import pandas as pd

from stressreg.activity import StoredRegulons
from stressreg.cli.new_table import check_output, read_new_table
from stressreg.expression.stored import regulon_files
from stressreg.io.store import write_table

log = logging.getLogger(__name__)

_SHOWN_SAMPLES, _SHOWN_TFS, _SHOWN_Q = 5, 5, 0.05


def main(arguments: argparse.Namespace) -> None:
    out, files = arguments.out, regulon_files(arguments.results)
    check_output(arguments)
    study = StoredRegulons.from_files(*files)
    expression = read_new_table(arguments, study.is_gene)
    table = study.activities(expression, arguments.reference, arguments.centre)
    write_table(table, out)
    tfs = len(study.model.tfs)
    for sample, rows in table.head(_SHOWN_SAMPLES * tfs).groupby("condition", sort=False):
        log.info("%s: %s", sample, _leading(rows))
    log.info("wrote %d TFs x %d samples to %s", tfs, len(table) // tfs, out)


def _leading(rows: pd.DataFrame) -> str:
    """One sample's families, by the size of z in their best TF."""
    rows = rows.sort_values("z", key=abs, ascending=False).drop_duplicates("family")
    found = rows[rows["q"] <= _SHOWN_Q]
    shown = (found if len(found) else rows).head(_SHOWN_TFS)
    words = ", ".join(f"{row.family} (z {row.z:+.1f})" for row in shown.itertuples())
    return words if len(found) else f"no TF at q <= {_SHOWN_Q}; nearest are {words}"
