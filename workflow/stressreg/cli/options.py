"""The options that several subcommands share."""

import argparse
from typing import Any

STUDY_FILES = (
    *("genome", "annotation", "names", "regulators"),
    *("binding", "regulations", "motifs", "interactions"),
)


def table_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """What the user declared about the expression table, as in the config's `table` section."""
    given = {key: getattr(arguments, key) for key in ("sheet", "scale", "genes_in", "decimal")}
    return {key: value for key, value in given.items() if value}
