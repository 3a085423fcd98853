"""`stressreg predict`. Every input is checked before Keras, which is slow to start."""

import argparse
import logging

from stressreg.cli.new_table import check_output, read_new_table
from stressreg.io.genome import read_sequences
from stressreg.io.store import write_table
from stressreg.predictor import Predictor

log = logging.getLogger(__name__)


def main(arguments: argparse.Namespace) -> None:
    predictor = Predictor.load(arguments.results, arguments.model)
    check_output(arguments, arguments.promoters)
    predicted = predictor.predict(
        read_new_table(arguments, predictor.is_gene),
        arguments.knockout,
        read_sequences(arguments.promoters) if arguments.promoters else None,
        arguments.reference,
        overexpress=arguments.overexpress,
    )
    write_table(predicted, arguments.out)
    sizes = predicted[["gene", "condition"]].nunique()
    log.info("wrote %d genes x %d samples to %s", *sizes, arguments.out)
