"""A study's config on top of its organism's files."""

from collections.abc import Callable
from typing import Any

from stressreg import ROOT
from stressreg.errors import InputError, some
from stressreg.regulons.source import Source
from stressreg.study.config import Config, Organism
from stressreg.study.settings import checked, read_yaml

_SHORT = {"binding": "binding", "regulations": "regulation"}
"""The keys of `inputs` that stand for an entry of `evidence`, with its kind."""


def shipped_organisms() -> dict[str, str]:
    return {path.stem: str(path) for path in sorted(ROOT.glob("config/organisms/*.yaml"))}


def read_organism(name: str, locate: Callable[[str], str]) -> dict[str, Any]:
    shipped = shipped_organisms()
    if name.lower() not in shipped and not name.endswith((".yaml", ".yml")):
        raise InputError(f"organism: {name!r} is no YAML file, and none of {some(shipped)}")
    path = shipped.get(name.lower()) or locate(name)
    return dict(checked(Organism, read_yaml(path), path))


def complete_config(given: dict[str, Any], locate: Callable[[str], str]) -> dict[str, Any]:
    """With its defaults and its organism's files. `evidence` then lists every source."""
    name, own = given.get("organism"), given.get("inputs", {})
    organism = read_organism(str(name), locate) if name else checked(Organism, {"name": "-"}, "")
    if isinstance(own, dict):
        given = given | {"inputs": organism["inputs"] | own}
    config: dict[str, Any] = checked(Config, given, "config")
    files = {key: config["inputs"].pop(key) for key in _SHORT}
    evidence = [
        vars(Source(file, _SHORT[key], key))  # type: ignore[arg-type]
        for key, file in files.items()
        if file
    ] + config["evidence"]
    inherited = {entry["name"]: entry for entry in organism["evidence"]}
    if unknown := [name for name in config["leave_out"] if name not in inherited]:
        raise InputError(f"config, leave_out: {some(unknown)} is not among {some(inherited, 20)}")
    replaced = {kind for key, kind in _SHORT.items() if key in own}
    config["evidence"] = evidence + [
        entry | {"cascades": entry["cascades"] and entry["kind"] not in replaced}
        for name, entry in inherited.items()
        if name not in config["leave_out"] and entry["file"] not in {e["file"] for e in evidence}
    ]
    names = [entry["name"] for entry in config["evidence"]]
    if repeated := [name for name in names if [*names, "motifs"].count(name) > 1]:
        raise InputError(
            f"config, evidence: two entries are called {repeated[0]!r}. Give each its own `name`"
        )
    for section in ("regulons", "panel"):
        if unknown := config[section]["overlaps"].keys() - {"motifs", *names, *inherited}:
            raise InputError(f"config, {section}.overlaps: no evidence is called {some(unknown)}")
    return config | {"organism": organism["name"] if name else ""}
