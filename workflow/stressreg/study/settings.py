"""What every section of a settings file has in common, and plain words for its mistakes."""

import difflib
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar, get_args

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from stressreg.errors import InputError
from stressreg.io.text import read_text

T = TypeVar("T")


class Section(BaseModel):
    """A field's docstring is its line in the reference page."""

    model_config = ConfigDict(
        extra="forbid",
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,  # YAML reads a name like 2024 as a number.
        allow_inf_nan=False,
    )


def _unrepeated(items: list[T]) -> list[T]:
    if len(set(items)) < len(items):
        raise ValueError("names an item twice")
    return items


Unique = Annotated[list[T], AfterValidator(_unrepeated)]
Text = Annotated[str, Field(min_length=1)]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]


def read_yaml(path: str) -> Any:
    try:
        return yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise InputError(f"{path}: is not YAML ({error})") from None


def fields_of(annotation: Any) -> dict[str, FieldInfo]:
    """The fields of a section, or of the sections in a list. Empty for a plain value."""
    inner = (fields_of(argument) for argument in get_args(annotation))
    return getattr(annotation, "__pydantic_fields__", None) or next(filter(None, inner), {})


def checked(kind: Any, value: object, origin: str) -> Any:
    """`value` as plain dicts and lists, with its defaults. Lists all that is wrong with it."""
    adapter = TypeAdapter(kind)
    try:
        return adapter.dump_python(adapter.validate_python(value))
    except ValidationError as error:
        raise InputError(*(f"{origin}, {line}" for line in _explained(error, kind))) from None


def _explained(error: ValidationError, kind: Any) -> Iterator[str]:
    for problem in error.errors():
        siblings, meaning, annotation = {}, "", kind
        for step in (step for step in problem["loc"] if isinstance(step, str)):
            siblings = fields_of(annotation)
            if step in siblings:
                meaning, annotation = siblings[step].description or "", siblings[step].annotation
        where = ".".join(map(str, problem["loc"])) or "as a whole"
        if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            close = difflib.get_close_matches(str(problem["loc"][-1]), siblings, 1)
            hint = f"Did you mean {close[0]}?" if close else f"Known: {', '.join(siblings)}"
            yield f"{where}: unknown key. {hint}"
        elif problem["type"] == "missing":
            yield f"{where}: is required. {meaning}".strip()
        elif problem["type"] == "value_error":
            yield f"{where}: {problem['ctx']['error']}"
        else:
            yield f"{where}: {problem['msg']}, not {problem['input']!r}. {meaning}".strip()
