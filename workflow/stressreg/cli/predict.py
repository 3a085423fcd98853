"""`stressreg predict`. Every input is checked before Keras, which is slow to start."""

import argparse
import logging
import os

from stressreg.cli.new_table import check_output, read_new_table
from stressreg.data.new_samples import gene_test
from stressreg.expression.stored import model_files
from stressreg.io.genome import read_sequences
from stressreg.io.store import write_table
from stressreg.predictor import Predictor, load_perturbations, regulator_levels

log = logging.getLogger(__name__)


def main(arguments: argparse.Namespace) -> None:
    out, files = arguments.out, model_files(arguments.results, arguments.model)
    check_output(arguments, arguments.promoters)
    known = load_perturbations(*files)
    perturbation = known.get(arguments.knockout) if arguments.knockout else None
    promoters = read_sequences(arguments.promoters) if arguments.promoters else None
    table = read_new_table(arguments, gene_test(known.names, known.regulators))
    levels = regulator_levels(table, known, arguments.reference)
    out.parent.mkdir(parents=True, exist_ok=True)
    # At any lower level TensorFlow logs the absence of a GPU as an error.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    predicted = Predictor.of(files[0], known).from_levels(levels, perturbation, promoters)
    write_table(predicted, out)
    log.info("wrote %d genes x %d samples to %s", predicted["gene"].nunique(), len(levels), out)
