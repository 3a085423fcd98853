"""`stressreg predict`. Every input is checked before Keras, which is slow to start."""

import argparse
import logging
import os

from stressreg.cli.options import table_options
from stressreg.errors import InputError
from stressreg.expression.stored import model_files
from stressreg.io.expression import read_expression
from stressreg.io.genome import read_sequences
from stressreg.io.store import write_table
from stressreg.predictor import Predictor, gene_test, load_perturbations, regulator_levels

log = logging.getLogger(__name__)


def main(arguments: argparse.Namespace) -> None:
    out, files = arguments.out, model_files(arguments.results, arguments.model)
    inputs = filter(None, (arguments.expression, arguments.platform, arguments.promoters, *files))
    if out.is_dir():
        raise InputError(f"--out must name a file, and {out} is a folder")
    if out.exists() and any(os.path.exists(path) and out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite the input {out}")
    known = load_perturbations(*files)
    perturbation = known.get(arguments.knockout) if arguments.knockout else None
    promoters = read_sequences(arguments.promoters) if arguments.promoters else None
    table = read_expression(
        arguments.expression,
        arguments.platform,
        **table_options(arguments),
        is_gene=gene_test(known),
    )
    for note in table.notes:
        log.info("%s", note)
    levels = regulator_levels(table, known, arguments.reference)
    out.parent.mkdir(parents=True, exist_ok=True)
    # At any lower level TensorFlow logs the absence of a GPU as an error.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    predicted = Predictor.of(files[0], known).from_levels(levels, perturbation, promoters)
    write_table(predicted, out)
    log.info("wrote %d genes x %d samples to %s", predicted["gene"].nunique(), len(levels), out)
