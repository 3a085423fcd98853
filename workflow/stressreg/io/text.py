"""Any delimited file or spreadsheet, plain or gzipped, as rows of text."""

import csv
import gzip
import io
import itertools
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer

from stressreg.errors import InputError
from stressreg.io.formats import refuse_other_formats

MAX_BYTES = 4 * 2**30
_BLOCK, _LARGE = 2**20, 2**25
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = "\t;,|"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
COMMENTS = ("#", "!", "^", "`")

Row = tuple[int, list[str]]
"""A line number (from 1) and that line's cells."""


def kind_of(path: Path | str) -> str:
    """The file's extension in lower case, under any `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def open_file(path: Path | str, mode: str, encoding: str | None = None) -> Any:
    """Open a file, through gzip if its name says so."""
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    return opener(path, mode, encoding=encoding)


def _blocks(path: Path | str) -> Iterator[bytes]:
    """The file's content, up to the limit."""
    try:
        size, unpacked = Path(path).stat().st_size, 0
        with open_file(path, "rb") as file:
            while max(size, unpacked) <= MAX_BYTES:
                if not (block := file.read(_BLOCK)):
                    return
                unpacked += len(block)
                yield block
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read ({error})") from None
    raise InputError(f"{path}: holds more than the limit of {MAX_BYTES >> 30} GiB")


def read_bytes(path: Path | str) -> bytes:
    """The file's content. One that unpacks to more than the limit is never held in memory."""
    blocks = _blocks(path)
    start = b"".join(itertools.islice(blocks, _LARGE // _BLOCK))
    if not sum(map(len, blocks)):
        return start
    content = io.BytesIO()
    content.writelines(_blocks(path))
    return content.getvalue()


def read_text(path: Path | str) -> str:
    """The file's text, with Unix line ends and ordinary spaces."""
    content = read_bytes(path)
    refuse_other_formats(path, content[:512])
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=9)
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise InputError(f"{path}: is not text. Save it as UTF-8 text or as .xlsx")
    return str(text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


@dataclass(frozen=True)
class Grid:
    """Delimited text as UTF-8, with its separator."""

    path: str
    content: bytes
    separator: str

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, with their cells stripped."""
        lines = io.TextIOWrapper(io.BytesIO(self.content), "utf-8", newline="")
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                if any(cells):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise InputError(
                f"{self.path}, row {reader.line_num}: {error}. Is a quotation mark left open?"
            ) from None

    def records(self) -> list[Row]:
        """The rows of a small table, without comment lines."""
        return [row for row in self.rows() if not row[1][0].startswith(COMMENTS)]


def read_grid(path: Path | str, sheet: str | int | None = None) -> Grid:
    """Open a table. `sheet` is a workbook's sheet, by name or by number from 1."""
    if kind_of(path) in WORKBOOKS:
        return Grid(str(path), _workbook_text(path, sheet).encode(), "\t")
    content = read_text(path).encode()
    return Grid(str(path), content, _separator(content))


def preview(path: Path | str) -> tuple[Grid, int] | None:
    """The first rows of a large table in ASCII, and its number of lines. None for a small one."""
    start, size, feeds, returns = b"", 0, 0, 0
    for block in _blocks(path):
        if not size:
            refuse_other_formats(path, block[:512])
        start += block if size < 2 * _BLOCK else b""
        size += len(block)
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
    if size <= _LARGE:
        return None
    lines = start.translate(None, bytes([0, *range(128, 256)])).splitlines()
    content = b"\n".join(lines[:-1] or lines) + b"\n"
    return Grid(str(path), content, _separator(content)), max(feeds, returns)


def _separator(content: bytes) -> str:
    """The separator that cuts most lines into the same number of cells."""
    lines = (line.decode() for line in io.BytesIO(content))
    body = (line for line in lines if line.strip() and not line.startswith(COMMENTS))
    head = [line.strip("\n") for line in itertools.islice(body, 60)]
    agreement = {}
    for separator in SEPARATORS + " ":
        widths = Counter(_width(line, separator) for line in head)
        if sum(n for width, n in widths.items() if width > 1) > len(head) / 2:
            agreement[separator] = max(n for width, n in widths.items() if width > 1)
    # Tabs and semicolons do not occur by accident on most lines; commas and spaces do.
    for separator in "\t;":
        if agreement.get(separator, 0) >= 0.5 * max(agreement.values(), default=1):
            return separator
    return next(iter(agreement), "\t")


def _width(line: str, separator: str) -> int:
    unquoted = "x".join(line.split('"')[::2])
    return len(unquoted.split() if separator == " " else unquoted.split(separator))


def _workbook_text(path: Path | str, sheet: str | int | None) -> str:
    import python_calamine  # Snakemake's own environment needs it only for such a sample sheet.

    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
    except python_calamine.CalamineError as error:
        raise InputError(f"{path}: is not a readable workbook ({error})") from None
    numbered = {str(number): name for number, name in enumerate(book.sheet_names, 1)}
    name = (numbered | {name: name for name in book.sheet_names}).get(str(sheet or 1))
    if name is None:
        raise InputError(f"{path}: has no sheet {sheet!r}, only {', '.join(book.sheet_names)}")
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(
        skip_empty_area=False
    ):
        writer.writerow(int(c) if isinstance(c, float) and c.is_integer() else c for c in row)
    return text.getvalue()
