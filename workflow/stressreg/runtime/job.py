"""What every job does first: send messages to its log and the terminal, and show errors plainly."""

import gc
import logging
import sys
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Any

import pandas as pd

from stressreg.errors import InputError
from stressreg.io.store import write_table

log = logging.getLogger("stressreg")


class Job:
    def __init__(self, log_path: str, config: Mapping[str, Any]) -> None:
        self.simulated = bool(config["simulated"])
        terminal = logging.StreamHandler()
        label = Path(log_path).stem.replace("%", "%%")
        terminal.setFormatter(logging.Formatter(f"[{label}] %(message)s"))
        log.handlers = [terminal, logging.FileHandler(log_path, "w", "utf-8")]
        log.setLevel(logging.INFO)
        log.propagate = False
        sys.excepthook = _report
        # What the imports made lasts as long as the job, so the collector need not search it.
        gc.freeze()

    def write(self, table: pd.DataFrame, path: Path | str) -> None:
        """Write a result table, which says so in every row if the study is simulated."""
        write_table(table.assign(data="simulated") if self.simulated else table, path)


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    log.error("%s", error, exc_info=None if isinstance(error, InputError) else (kind, error, trace))
