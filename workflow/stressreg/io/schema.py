"""The JSON schemas of the config and the sample sheet, and plain words for their violations."""

import contextlib
import copy
import difflib
import functools
import json
from typing import Any

import jsonschema
import yaml

from stressreg import ROOT


@functools.cache
def load_schema(name: str) -> dict[str, Any]:
    text = (ROOT / "workflow/schemas" / f"{name}.schema.yaml").read_text("utf-8")
    return dict(yaml.safe_load(text))


def violations(value: object, schema: dict[str, Any]) -> list[tuple[str, str]]:
    """Where and how `value` departs from `schema`."""
    found = []
    for error in jsonschema.Draft202012Validator(schema).iter_errors(value):
        where = [str(step) for step in error.absolute_path]
        if error.validator == "additionalProperties":
            known = list(error.schema["properties"])
            for key in [key for key in error.instance if key not in known]:
                close = difflib.get_close_matches(str(key), known, 1)
                hint = f"Did you mean {close[0]}?" if close else f"Known: {', '.join(known)}"
                found.append((".".join([*where, str(key)]), f"unknown key. {hint}"))
        elif error.validator == "required":
            missing = [key for key in error.validator_value if key not in error.instance]
            found += [(".".join([*where, key]), "is required") for key in missing]
        else:
            meaning = error.schema.get("description", "").strip()
            found.append((".".join(where), f"{error.message}. {meaning}".strip()))
    return list(dict.fromkeys(found))


def typed(value: Any, schema: dict[str, Any]) -> Any:
    """Snakemake's --config gives nested numbers as text, and YAML a name like 2024 as a number."""
    kind = schema.get("type")
    if isinstance(value, list):
        return [typed(item, schema.get("items", {})) for item in value]
    if isinstance(value, dict):
        parts = schema.get("properties", {})
        return {key: typed(item, parts.get(key, {})) for key, item in value.items()}
    if isinstance(value, str) and kind in ("integer", "number", "boolean"):
        with contextlib.suppress(ValueError):
            return json.loads(value.lower())
    return str(value) if kind == "string" and type(value) is int else value


def with_defaults(value: Any, schema: dict[str, Any]) -> Any:
    """A copy of a valid `value` with the schema's defaults filled in."""
    if isinstance(value, list):
        return [with_defaults(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return copy.deepcopy(value)
    return {
        key: with_defaults(value.get(key, part.get("default")), part)
        for key, part in schema["properties"].items()
        if key in value or "default" in part
    }
