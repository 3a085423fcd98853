"""The workflow's own files: result tables as TSV, and labelled matrices as `.npz`."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

# A spreadsheet would run a cell that starts like this as a formula.
_FORMULA = re.compile(r"^(?='*[=+@-])")
_GUARD = re.compile(r"^'(?='*[=+@-])")
_TEXT_COLUMNS = (
    *("gene", "name", "aliases", "chromosome", "tf", "tf_name", "regulator", "regulator_name"),
    *("sample", "condition", "series", "stress", "category", "genotype", "replicate", "reference"),
    *("module", "job", "regulators", "regulator_names", "upstream", "upstream_names", "delays"),
    *("partner", "partner_name", "declared_as", "source", "source_name", "target", "target_name"),
    *("experiment", "knockout", "match", "family", "consensus", "supported_names"),
    *("evidence", "left_out", "case", "peak_condition", "standard"),
    *("published", "claim", "scope", "note"),
)


@contextmanager
def replacing(path: Path | str) -> Iterator[Path]:
    """A path to write to, whose file takes the place of `path` once the block has succeeded."""
    path = Path(path)
    if path.exists() and not path.is_file():
        yield path  # A pipe or /dev/stdout cannot be replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial") as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)


def write_table(frame: pd.DataFrame, path: Path | str) -> None:
    """Write a TSV, gzipped if its name says so, in which text stays text."""
    guarded = frame.copy(deep=False)
    for label, column in frame.items():
        if column.dtype.kind == "O":
            risky = [v for v in column.unique() if isinstance(v, str) and _FORMULA.match(v)]
            guarded[label] = column.replace({v: f"'{v}" for v in risky}) if risky else column
    packing = {"method": "gzip", "compresslevel": 1, "mtime": 0}
    with replacing(path) as partial:
        guarded.to_csv(
            partial,
            sep="\t",
            index=False,
            float_format="%.5g",
            compression=packing if str(path).endswith(".gz") else None,
        )


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `write_table` puts before a would-be formula."""
    return _GUARD.sub("", cell)


def read_table(path: Path | str) -> pd.DataFrame:
    """The inverse of `write_table`. Names such as `NA` or `007` stay names."""
    frame = pd.read_csv(
        path,
        sep="\t",
        keep_default_na=False,
        na_values=[""],
        dtype=dict.fromkeys(_TEXT_COLUMNS, str),
    )
    for label, column in frame.items():
        if column.dtype.kind == "O":
            guarded = [v for v in column.unique() if isinstance(v, str) and _GUARD.match(v)]
            column = column.replace({v: unguarded(v) for v in guarded}) if guarded else column
            frame[label] = column.fillna("") if label in _TEXT_COLUMNS else column
    return frame


def save_matrix(frame: pd.DataFrame, path: Path | str) -> None:
    rows, columns = (np.array(list(axis), str) for axis in frame.axes)
    np.savez(path, values=frame.to_numpy(), rows=rows, columns=columns)


def load_matrix(path: Path | str) -> pd.DataFrame:
    with np.load(path) as file:
        rows, columns = (pd.Index(file[axis], dtype=str) for axis in ("rows", "columns"))
        return pd.DataFrame(file["values"], rows, columns, copy=False)
