"""Writes the tables of config/README.md. Run it with `python -m stressreg.study.reference`."""

import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from stressreg import ROOT
from stressreg.study.config import Config
from stressreg.study.settings import fields_of

PAGE = ROOT / "config/README.md"
_START, _END = "<!-- written by stressreg.study.reference -->", "<!-- end -->"
_HEADER = ("| Key | Default | Meaning |", "|---|---|---|")


def current_page() -> str:
    fields = fields_of(Config)
    sections = {key: field for key, field in fields.items() if fields_of(field.annotation)}
    plain = {key: field for key, field in fields.items() if key not in sections}
    lines = ["## Study", "", *_HEADER, *_rows(plain, "")]
    for key, field in sections.items():
        lines += ["", f"## {key}", "", _meaning(field), "", *_HEADER]
        lines += _rows(fields_of(field.annotation), f"{key}.")
    before, _, rest = PAGE.read_text("utf-8").partition(_START)
    return "\n".join([before + _START, *lines, _END + rest.partition(_END)[2]])


def _rows(fields: dict[str, FieldInfo], prefix: str) -> Iterator[str]:
    for key, field in sorted(fields.items(), key=lambda item: not item[1].is_required()):
        inner = fields_of(field.annotation)
        if not inner or field.description:
            yield f"| `{prefix}{key}` | {_default(field)} | {_meaning(field)} |"
        yield from _rows(inner, f"{prefix}{key}.")


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default in ("", [], None):
        return "none"
    if field.default == _choices(field.annotation):
        return "all"
    return f"`{field.default if isinstance(field.default, str) else json.dumps(field.default)}`"


def _meaning(field: FieldInfo) -> str:
    text, listed = " ".join((field.description or "").split()), get_origin(field.annotation) is list
    if choices := ", ".join(f"`{choice}`" for choice in _choices(field.annotation)):
        return f"{text} {'Any' if listed else 'One'} of {choices}."
    return f"A list. {text}" if listed else text


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for argument in get_args(annotation) for choice in _choices(argument)]


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
