"""Formats that are not read, so that a message can name them and say what to do."""

import re
from pathlib import Path

from stressreg.errors import InputError

_EXPORT = "Export a table from it as TSV or CSV"
_UNPACK = "Unpack it first; only gzip is read, under a name that ends in .gz"
_SIGNATURES = (
    (rb"\x89HDF", "an HDF5 file (.h5ad, .h5, .loom)", _EXPORT),
    (rb"%%MatrixMarket", "a Matrix Market file (.mtx)", _EXPORT),
    (rb"PAR1\x15|ARROW1\0", "a Parquet or Arrow file", _EXPORT),
    (rb"\x93NUMPY|\x80[\x02-\x05]", "a NumPy or pickle file", _EXPORT),
    (rb"MATLAB \d", "a MATLAB file", _EXPORT),
    (rb"SQLite format", "an SQLite database", _EXPORT),
    (rb"%PDF-", "a PDF", "Give the table as TSV, CSV or .xlsx"),
    (rb"(?i)\s*<(!doctype html|html)", "a web page", "Download the file itself"),
    (rb"BAM\x01|CRAM[\x01-\x04]|@HD\tVN", "a file of reads", "Count them for each gene first"),
    (rb"\[CEL\]|@\0\0\0\x04\0\0\0", "an Affymetrix CEL file", "Summarise the arrays first"),
    (rb"PK\x03\x04", "a zip archive", "Unpack it, or end its name in .xlsx if it is a workbook"),
    (rb"(?s).{257}ustar[\0 ]", "a tar archive", _UNPACK),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", "a compressed file", _UNPACK),
)


def refuse_other_formats(path: Path | str, start: bytes) -> None:
    """`start` is the file's first bytes."""
    if Path(path).suffix.lower() == ".rds":
        raise InputError(f"{path}: is an R .rds file, which is not read. {_EXPORT}")
    for signature, name, advice in _SIGNATURES:
        if re.match(signature, start):
            raise InputError(f"{path}: is {name}, which is not read. {advice}")
