"""The workflow's own files: result tables as TSV, and labelled matrices as `.npz`."""

import gzip
import io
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
_QUOTED = re.compile(r'[\t\n\r"]')
_FLOAT, _CELLS_PER_BLOCK = "%.5g", 500_000
_TEXT_COLUMNS = (
    *("gene", "name", "aliases", "chromosome", "tf", "tf_name", "regulator", "regulator_name"),
    *("sample", "condition", "series", "stress", "category", "genotype", "replicate", "reference"),
    *("module", "job", "regulators", "regulator_names", "upstream", "upstream_names", "delays"),
    *("partner", "partner_name", "declared_as", "source", "source_name", "target", "target_name"),
    *("experiment", "knockout", "match", "family", "consensus", "supported_names"),
    *("deleted", "delete_with", "reporters", "confidence", "basis"),
    *("evidence", "left_out", "case", "peak_condition", "standard", "label"),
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
    # In a single column, a bare gap would be an empty line, which readers skip.
    gap = '""' if frame.shape[1] == 1 else ""
    columns = [_plain(column, gap) for _, column in frame.items()]
    step = max(1, _CELLS_PER_BLOCK // max(1, len(columns)))
    with replacing(path) as partial, _open_for_writing(partial, str(path).endswith(".gz")) as file:
        file.write(frame.head(0).to_csv(sep="\t", index=False, lineterminator="\n").encode())
        for start in range(0, len(frame) if columns else 0, step):
            file.write(_lines([column[start : start + step] for column in columns], gap).encode())


def _open_for_writing(path: Path, packed: bool) -> io.BufferedIOBase:
    return gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) if packed else path.open("wb")


def _lines(columns: list[np.ndarray], gap: str) -> str:
    """What `to_csv` would write, in one formatting call instead of several for each cell."""
    cells, formats = np.empty((len(columns[0]), len(columns)), object), ["%s"] * len(columns)
    for position, column in enumerate(columns):
        if column.dtype.kind != "f":
            cells[:, position] = column
        elif np.isnan(column).any():
            cells[:, position] = [_FLOAT % n if n == n else gap for n in column.tolist()]
        else:
            cells[:, position], formats[position] = column, _FLOAT
    return ("\t".join(formats) + "\n") * len(cells) % tuple(cells.ravel().tolist())


def _plain(column: pd.Series, gap: str) -> np.ndarray:
    """Numbers as they are, and all else as the text of its cells."""
    if column.dtype.kind == "f" or (column.dtype.kind in "iub" and not column.hasnans):
        return np.asarray(column.to_numpy())
    if not isinstance(column.dtype, pd.StringDtype):
        cells = zip(column.tolist(), column.notna(), strict=True)
        return np.array([(known and _cell(value)) or gap for value, known in cells], object)
    codes, texts = column.factorize()
    return np.array([*(_cell(text) or gap for text in texts.tolist()), gap], object)[codes]


def _cell(value: object) -> str:
    text = f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else str(value)
    return '"' + text.replace('"', '""') + '"' if _QUOTED.search(text) else text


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
