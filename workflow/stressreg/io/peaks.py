"""Peaks as BED, narrowPeak or broadPeak."""

from pathlib import Path

import pandas as pd

from stressreg.errors import InputError
from stressreg.io.text import kind_of, read_text

_BED = ("chromosome", "start", "end", "name", "score", "strand")
_ENCODE = (*_BED, "signalValue", "pValue", "qValue", "summit")


def is_peak_file(path: Path | str) -> bool:
    return kind_of(path) in (".bed", ".narrowpeak", ".broadpeak")


def read_peaks(path: Path | str) -> pd.DataFrame:
    """`start`, `end` and `summit` count from 0, and `end` is outside. Other columns stay text.

    A peak without a stated summit has it in the middle.
    """
    rows: list[list[str]] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        cells = [cell.strip() for cell in line.split("\t" if "\t" in line else None)]
        if not any(cells) or line.startswith(("#", "track", "browser")):
            continue
        if len(cells) >= 3 and cells[1].isdigit() and cells[2].isdigit():
            rows.append(cells)
        elif rows:  # Above the first peak, such a line is a header.
            raise InputError(f"{path}, row {number}: is not BED (chromosome, start and end)")
    if not rows:
        raise InputError(f"{path}: holds no peak (chromosome, start and end)")
    peaks = pd.DataFrame(rows).fillna("")
    # After the sixth column, BED12 and ENCODE's formats part ways.
    labels = _ENCODE if kind_of(path) != ".bed" or peaks.shape[1] == len(_ENCODE) else _BED
    peaks.columns = [labels[i] if i < len(labels) else f"column {i + 1}" for i in peaks]
    peaks = peaks.astype({"start": int, "end": int})
    width = peaks["end"] - peaks["start"]
    offset = pd.to_numeric(peaks.get("summit", width // 2), errors="coerce")
    peaks["summit"] = peaks["start"] + offset.where(offset.between(0, width), width // 2)
    return peaks
