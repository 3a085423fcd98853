"""One file of evidence, as the config declares it."""

from pathlib import Path
from typing import Literal

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from stressreg.errors import InputError

Kind = Literal["binding", "regulation", "deletion", "motif"]
Values = Literal["auto", "p_value", "weight", "rank", "sign", "effect", "listed"]

_CHECKS = ConfigDict(extra="forbid", use_attribute_docstrings=True, coerce_numbers_to_str=True)


@dataclass(frozen=True, config=_CHECKS)
class Source:
    """An entry of the config's list `evidence`."""

    file: str
    """A list of pairs, a matrix, gene sets, peaks or a motif library."""
    kind: Kind
    """What it shows."""
    name: str = ""
    """Its name in the results. By default the file's."""
    values: Values = "auto"
    """What its numbers mean."""
    column: str = ""
    """The column that holds them, by name or number."""
    threshold: float | None = None
    """From which value a pair counts as present."""
    tf: str = ""
    """The TF of peaks or of a list of genes. By default from the file's name."""
    cascades: bool = True
    """Whether modules and cascades use it."""
    adds_tfs: bool = True
    """If false, it counts only for TFs that other sources name."""
    standard: bool = False
    """Whether it is the gold standard against which probabilities are calibrated."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.stem)

    @property
    def stem(self) -> str:
        path = Path(self.file.removeprefix("source:").removeprefix("simulated:"))
        return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem

    def unclear(self, cause: str, settings: str) -> InputError:
        return InputError(f"{self.file}: {cause}. List the file under `evidence:` with {settings}")
