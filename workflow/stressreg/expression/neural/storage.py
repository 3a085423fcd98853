"""The file of a model: one `.npz` of plain arrays, with a JSON header in the entry `header`."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stressreg.errors import InputError

FORMAT = 2


@dataclass(frozen=True)
class Stored:
    """An array of one of the `groups` is the entry `group/name`."""

    header: dict[str, Any]
    arrays: dict[str, np.ndarray]
    groups: dict[str, dict[str, np.ndarray]]
    format: int = FORMAT

    def save(self, path: Path | str) -> None:
        entries: dict[str, Any] = {"header": json.dumps({"format": self.format} | self.header)}
        for group, arrays in self.groups.items():
            entries |= {f"{group}/{name}": array for name, array in arrays.items()}
        np.savez(path, allow_pickle=False, **entries, **self.arrays)

    @classmethod
    def load(cls, path: Path | str) -> "Stored":
        try:
            with np.load(path, allow_pickle=False) as file:
                entries = dict(file)
            header = json.loads(str(entries.pop("header")))
            number = header.pop("format")
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: is not a readable stressreg model ({error})") from None
        if number > FORMAT:
            raise InputError(f"{path}: has format {number}, from a newer stressreg")
        groups: dict[str, dict[str, np.ndarray]] = {"": {}}
        for entry, array in entries.items():
            group, _, name = entry.rpartition("/")
            groups.setdefault(group, {})[name] = array
        return cls(header, groups.pop(""), groups, number)

    def migrated(self, format1_order: Sequence[str]) -> "Stored":
        """In the present format. Format 1 numbers the weights instead of naming them."""
        if self.format > 1:
            return self
        weights = {name: self.groups["weights"][str(i)] for i, name in enumerate(format1_order)}
        return replace(self, groups=self.groups | {"weights": weights}, format=FORMAT)
