"""One file of evidence, as the config declares it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from stressreg.errors import InputError

Kind = Literal["binding", "regulation", "deletion"]
Values = Literal["auto", "p_value", "weight", "rank", "sign", "effect", "listed"]


@dataclass(frozen=True)
class Source:
    """An entry of the config's list `evidence`."""

    file: str
    kind: Kind
    name: str = ""
    values: Values = "auto"
    column: str = ""
    threshold: float | None = None
    tf: str = ""
    cascades: bool = True

    def __post_init__(self) -> None:
        for key, allowed in (("kind", get_args(Kind)), ("values", get_args(Values))):
            if getattr(self, key) not in allowed:
                raise InputError(
                    f"{self.file}: `{key}: {getattr(self, key)}` is none of {', '.join(allowed)}"
                )
        object.__setattr__(self, "name", self.name or self.stem)

    @property
    def stem(self) -> str:
        path = Path(self.file)
        return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem

    def unclear(self, cause: str, settings: str) -> InputError:
        return InputError(f"{self.file}: {cause}. List the file under `evidence:` with {settings}")
