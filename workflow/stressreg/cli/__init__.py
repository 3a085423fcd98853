"""The `stressreg` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import importlib
import logging
import sys
from pathlib import Path

from stressreg import __version__
from stressreg.cli import run
from stressreg.cli.options import STUDY_FILES
from stressreg.errors import InputError
from stressreg.expression.registry import NETWORKS
from stressreg.terms import SCALES

log = logging.getLogger("stressreg")


def _parser() -> argparse.ArgumentParser:
    table = argparse.ArgumentParser(add_help=False)
    table.add_argument("--platform", type=Path, help="the GEO platform file of a series matrix")
    table.add_argument(
        "--sheet", help="a workbook's sheet, by name or number; the first by default"
    )
    table.add_argument("--scale", choices=SCALES, help="what the values are; detected by default")
    table.add_argument("--genes-in", choices=("rows", "columns"), help="detected by default")
    table.add_argument(
        "--decimal", choices=(".", ","), help="the decimal mark; detected by default"
    )

    parser = argparse.ArgumentParser("stressreg", description="Learn how stress regulates genes.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the workflow here; takes --demo and Snakemake's arguments")

    inspect = commands.add_parser("inspect", parents=[table], help="describe an expression table")
    inspect.add_argument("expression", type=Path, metavar="FILE")

    init = commands.add_parser("init", parents=[table], help="draft a config and a sample sheet")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--expression", type=Path, required=True, metavar="FILE")
    init.add_argument(
        "--samples", type=Path, metavar="FILE", help="your own table of what each sample is"
    )
    init.add_argument(
        "--organism",
        metavar="NAME",
        help="yeast, a YAML file, or none; by default yeast, unless --annotation is given",
    )
    init.add_argument(
        "--centre",
        action="store_true",
        help="compare levels that have no control with each gene's mean",
    )
    for name in STUDY_FILES:
        init.add_argument(f"--{name}", type=Path, metavar="FILE")

    new = argparse.ArgumentParser(add_help=False, parents=[table])
    new.add_argument("results", type=Path, metavar="RESULTS_DIR")
    new.add_argument("--expression", type=Path, required=True, metavar="FILE")
    new.add_argument("--out", type=Path, required=True, metavar="FILE.tsv")
    new.add_argument(
        "--reference", nargs="+", default=[], metavar="SAMPLE", help="unstressed samples"
    )

    activity = commands.add_parser("activity", parents=[new], help="say which TFs are active")
    activity.add_argument(
        "--centre",
        action="store_true",
        help="without a reference, compare each gene with its mean over the samples",
    )

    predict = commands.add_parser("predict", parents=[new], help="predict from regulator levels")
    predict.add_argument("--knockout", metavar="TF,TF", help="also predict without these TFs")
    predict.add_argument("--overexpress", metavar="TF,TF", help="or with an excess of them")
    predict.add_argument(
        "--promoters", type=Path, metavar="FASTA", help="predict for new promoters"
    )
    predict.add_argument("--model", choices=NETWORKS, help="by default cistrans, if it was trained")
    return parser


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        run.main(sys.argv[2:])
    arguments = _parser().parse_args()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        importlib.import_module(f"stressreg.cli.{arguments.command}").main(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"stressreg: {error}")
