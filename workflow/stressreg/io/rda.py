"""The matrix in an R data file: a plain matrix, or the `exprs` of an ExpressionSet."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stressreg.errors import InputError


def read_rda(path: Path | str) -> pd.DataFrame:
    import rdata  # Slow to import, and only needed for this format.

    with warnings.catch_warnings(action="ignore"), np.errstate(invalid="ignore"):
        try:
            _, content = next(_pairs(rdata.parser.parse_file(path).object))
            # rdata.read_rda fails on the promises in an ExpressionSet: convert only its matrix.
            if assay := dict(_pairs(content.attributes)).get("assayData"):
                buckets = assay.value.hash_table.value
                content = {name: v for bucket in buckets for name, v in _pairs(bucket)}["exprs"]
            frame = rdata.conversion.convert(content).to_pandas()
        except (ValueError, KeyError, AttributeError, NotImplementedError, OSError, EOFError):
            raise InputError(f"{path}: holds no named matrix and no ExpressionSet") from None
        # R's NA is a signalling NaN, which would raise warnings in every later sum.
        values = np.where(frame.isna(), np.nan, frame)
    return pd.DataFrame(values, list(map(str, frame.index)), list(map(str, frame.columns)))


def _pairs(node: Any) -> Iterator[tuple[str, Any]]:
    """The names and values of an R pairlist."""
    while node is not None and node.info.type.name == "LIST":
        tag = node.tag.referenced_object or node.tag
        yield tag.value.value.decode(), node.value[0]
        node = node.value[1]
