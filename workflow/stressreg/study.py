"""A study: its config, its sample sheet and the folder of its results."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from stressreg.errors import InputError, Problems
from stressreg.io.samples import WILD_TYPE, conditions_of, read_samples
from stressreg.io.schema import ROOT, load_schema, typed, violations, with_defaults
from stressreg.io.sources import read_sources
from stressreg.plan import Plan

DOWNLOADS = "resources/downloads"
SOURCES = read_sources(ROOT / "resources/sources.tsv")


@dataclass(frozen=True)
class Study:
    """`config` has its defaults filled in, and each file as a path that a rule can use."""

    config: dict[str, Any]

    @classmethod
    def load(cls, given: dict[str, Any]) -> "Study":
        schema = load_schema("config")
        given = typed(given, schema)
        if found := violations(given, schema):
            raise InputError(*(f"config, {where}: {what}" for where, what in found))
        config = with_defaults(given, schema)
        config["mirror"] = config["mirror"] or os.environ.get("STRESSREG_MIRROR", "")
        study, problems = cls(config), Problems()
        for section, key in study._file_settings():
            config["simulated"] |= section[key].startswith("simulated:")
            with problems.collect():
                section[key] = study._locate(section[key])
        problems.check()
        return study

    def _file_settings(self) -> Iterator[tuple[dict[str, Any], str]]:
        config = self.config
        settings = [(config["inputs"], key) for key in config["inputs"]]
        settings += [(entry, "file") for entry in [*config["experiments"], config["known_targets"]]]
        settings += [(config["panel"], key) for key in ("values", "genes", "tfs")]
        return ((section, key) for section, key in settings if section[key])

    def _locate(self, name: str) -> str:
        kind, _, file = name.partition(":")
        if kind == "simulated":
            return f"{self.results}/simulated/{file}"
        if kind == "source" and file in SOURCES:
            return f"{DOWNLOADS}/{file}"
        if any(brace in name for brace in "{}"):
            raise InputError(f"config: Snakemake cannot use the braces in {name}. Rename the file")
        for path in (Path(name).expanduser(), ROOT / name):
            if path.is_file():
                return str(path)
        raise InputError(f"config: there is no file {name} (looked from {Path.cwd()})")

    @property
    def results(self) -> str:
        return f"results/{self.config['study']}"

    @property
    def validated(self) -> str:
        """The file that holds the `fingerprint` of the inputs that last passed validation."""
        return f"{self.results}/work/validated.txt"

    @property
    def gene_count(self) -> Path:
        """The file in which validation leaves the number of genes in the expression table."""
        return Path(self.results, "work/gene_count.txt")

    @property
    def relative_size(self) -> float:
        """How many times the default study's samples or genes this one has, and at least 1."""
        genes = int(self.gene_count.read_text()) if self.gene_count.exists() else 0
        return max(1, len(self.sheet) / 173, genes / 6_152)

    @cached_property
    def fingerprint(self) -> str:
        settings = {k: v for k, v in self.config.items() if k not in ("mirror", "gpus", "figures")}
        text = json.dumps([settings, self.stamp(*self.files)], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def inputs(self) -> dict[str, str]:
        return {key: path for key, path in self.config["inputs"].items() if path}

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(section[key] for section, key in self._file_settings()))

    def stamp(self, *paths: str) -> list[str]:
        """Changes with the user's files, also when one is replaced by a file with an older date."""
        own = [Path(p) for p in paths if not p.startswith((DOWNLOADS, f"{self.results}/simulated"))]
        return [
            checksum(path) if (s := path.stat()).st_size < 2**26 else f"{s.st_size} {s.st_mtime}"
            for path in own
        ]

    @cached_property
    def sheet(self) -> pd.DataFrame:
        return read_samples(self.inputs["samples"])

    @cached_property
    def wild_type(self) -> pd.DataFrame:
        """The wild-type conditions, without those that only serve as a reference."""
        conditions = conditions_of(self.sheet)
        return conditions[conditions["genotype"] == WILD_TYPE]

    @cached_property
    def plan(self) -> Plan:
        return Plan.of(self.config, self.inputs, self.wild_type)

    def claim(self) -> None:
        """Hold the study's folder for this run. A kill frees the lock, unlike Snakemake's own."""
        Path(self.results).mkdir(parents=True, exist_ok=True)
        try:
            lock = os.open(f"{self.results}/.lock", os.O_CREAT | os.O_RDWR, 0o666)
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another run is writing {self.results}. Wait for it to end") from None
        except OSError:
            pass  # Some cluster file systems have no locks.
        owner, table = Path(self.results, ".expression"), Path(self.inputs["expression"]).absolute()
        before = Path(owner.read_text("utf-8")) if owner.exists() else table
        moved = not before.exists() or (table.exists() and checksum(before) == checksum(table))
        if before != table and not moved:
            raise InputError(
                f"{self.results} holds the results for {before}. Give this study another name "
                f"(`study` in the config), or delete {owner} to replace them"
            )
        owner.write_text(str(table), "utf-8")


def default_config() -> dict[str, Any]:
    return dict(yaml.safe_load((ROOT / "config/config.yaml").read_text("utf-8")))


def checksum(path: Path | str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
