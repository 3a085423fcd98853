"""A study: its config, its sample sheet and the folder of its results."""

import fcntl
import hashlib
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from stressreg import ROOT
from stressreg.errors import InputError, Problems
from stressreg.io.samples import WILD_TYPE, conditions_of, read_samples
from stressreg.io.sources import checksum, fetch, read_sources
from stressreg.study.organism import complete_config
from stressreg.study.scope import Scope

DOWNLOADS = "resources/downloads"
SOURCES = read_sources(ROOT / "resources/sources.tsv")


@dataclass(frozen=True)
class Study:
    """`config` has its defaults filled in, and each file as a path that a rule can use."""

    config: dict[str, Any]

    @classmethod
    def load(cls, given: dict[str, Any], folders: Sequence[Path] = ()) -> "Study":
        """A file that is not in the working directory is looked for in `folders`."""
        config = complete_config(given, lambda name: _find(name, folders))
        config["mirror"] = config["mirror"] or os.environ.get("STRESSREG_MIRROR", "")
        study, problems = cls(config), Problems()
        for section, key in study._file_settings():
            config["simulated"] |= section[key].startswith("simulated:")
            with problems.collect():
                section[key] = study._locate(section[key], folders)
        problems.check()
        return study

    def _file_settings(self) -> Iterator[tuple[dict[str, Any], str]]:
        config = self.config
        settings = [(config["inputs"], key) for key in config["inputs"]]
        settings += [(entry, "file") for entry in [*config["evidence"], *config["experiments"]]]
        settings += [(config["known_targets"], "file")]
        settings += [(config["panel"], key) for key in ("values", "genes", "tfs", "genome_wide")]
        return ((section, key) for section, key in settings if section[key])

    def _locate(self, name: str, folders: Sequence[Path]) -> str:
        kind, _, file = name.partition(":")
        if kind == "simulated":
            return f"{self.results}/simulated/{file}"
        if kind == "source" and file in SOURCES:
            return f"{DOWNLOADS}/{file}"
        return _find(name, folders)

    @property
    def results(self) -> str:
        return f"results/{self.config['study']}"

    @property
    def validated(self) -> str:
        return f"{self.results}/work/validated.json"

    @cached_property
    def checked(self) -> dict[str, Any]:
        """Of the inputs that last passed: `fingerprint`, number of `genes`, what was `taken`."""
        path = Path(self.validated)
        return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {}

    @property
    def relative_size(self) -> float:
        """How many times the default study's samples or genes this one has, and at least 1."""
        return float(max(1, len(self.sheet) / 173, self.checked.get("genes", 0) / 6_152))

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

    @property
    def borrows(self) -> bool:
        """Whether there is a compendium besides the study's own table."""
        return self.inputs.get("compendium") not in (None, self.inputs["expression"])

    @cached_property
    def damaged(self) -> list[str]:
        """Downloads that are not what their checksum says, as after a copy that was cut short."""
        downloads = [Path(p) for p in self.files if p.startswith(DOWNLOADS) and Path(p).exists()]
        pinned = [path for path in downloads if path.name in SOURCES]
        return [str(path) for path in pinned if checksum(path) != SOURCES[path.name]["sha256"]]

    def has(self, path: str) -> bool:
        """False for a file that the workflow has yet to fetch or to simulate."""
        return Path(path).exists() and path not in self.damaged

    def makes(self, path: str) -> bool:
        return path.startswith((f"{DOWNLOADS}/", f"{self.results}/simulated/"))

    def stamp(self, *paths: str) -> list[str]:
        """Changes with the user's files, also when one is replaced by a file with an older date."""
        return [Path(path).name if self.makes(path) else _stamp(Path(path)) for path in paths]

    @cached_property
    def sheet(self) -> pd.DataFrame:
        path = Path(self.inputs["samples"])
        if self.has(str(path)) or not str(path).startswith(DOWNLOADS):
            return read_samples(path)
        # The jobs are planned from the sheet, so a public one cannot wait for the rule `fetch`.
        with tempfile.TemporaryDirectory() as folder:
            pinned, copy = SOURCES[path.name], Path(folder, path.name)
            fetch(pinned["url"], pinned["sha256"], copy, self.config["mirror"])
            return read_samples(copy)

    @cached_property
    def design(self) -> str:
        """Changes with what the sheet says of the samples, but not with its notes or its layout."""
        meaning = self.sheet.drop(columns=["note", "row"]).to_csv()
        return hashlib.sha256(meaning.encode()).hexdigest()[:16]

    @cached_property
    def wild_type(self) -> pd.DataFrame:
        """The wild-type conditions, without those that only serve as a reference."""
        conditions = conditions_of(self.sheet)
        return conditions[conditions["genotype"] == WILD_TYPE]

    @cached_property
    def scope(self) -> Scope:
        mutants = bool((self.sheet["genotype"] != WILD_TYPE).any())
        return Scope.of(self.config, self.inputs, self.config["evidence"], self.wild_type, mutants)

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


def _find(name: str, folders: Sequence[Path]) -> str:
    if any(brace in name for brace in "{}"):
        raise InputError(f"config: Snakemake cannot use the braces in {name}. Rename the file")
    for path in (Path(name).expanduser(), *(folder / name for folder in [*folders, ROOT])):
        if path.is_file():
            return str(path)
    raise InputError(f"config: there is no file {name} (looked from {Path.cwd()})")


def _stamp(path: Path) -> str:
    status = path.stat()
    return checksum(path) if status.st_size < 2**26 else f"{status.st_size} {status.st_mtime}"
