"""The input and output of the subcommands that apply a finished study to new samples."""

import argparse
import logging
from pathlib import Path

from stressreg.cli.options import table_options
from stressreg.data.new_samples import GeneTest
from stressreg.errors import InputError
from stressreg.io.expression import Expression, read_expression

log = logging.getLogger(__name__)


def check_output(arguments: argparse.Namespace, *other_inputs: Path | None) -> None:
    out, stored = arguments.out, (arguments.results / "models").rglob("*")
    inputs = filter(None, (arguments.expression, arguments.platform, *other_inputs, *stored))
    if out.is_dir():
        raise InputError(f"--out must name a file, and {out} is a folder")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite the input {out}")


def read_new_table(arguments: argparse.Namespace, is_gene: GeneTest) -> Expression:
    options = table_options(arguments)
    table = read_expression(arguments.expression, arguments.platform, **options, is_gene=is_gene)
    # A series matrix brings in the platform file that lies beside it.
    check_output(arguments, Path(table.platform) if table.platform else None)
    for note in table.notes:
        log.info("%s", note)
    return table
