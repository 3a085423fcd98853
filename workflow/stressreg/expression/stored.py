"""Which files in a study's `models/` belong to its latest run. Nothing here starts Keras."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stressreg.errors import InputError, some
from stressreg.expression.registry import NETWORKS
from stressreg.io.sources import checksum

log = logging.getLogger(__name__)

_INPUTS = ("names.tsv", "motifs.json", "knockouts.json")


def model_files(results: Path | str, model: str | None = None) -> list[str]:
    """The paths of a network, and of the gene names, motifs and knockouts that go with it."""
    folder = Path(results, "models")
    record = folder / "predictor.json"
    if model and model not in NETWORKS:
        raise InputError(f"there is no network {model!r}, only {some(NETWORKS)}")
    if record.exists():
        model, expected = _recorded(record, model)
    else:
        stored = (name for name in NETWORKS if (folder / _file(name)).exists())
        model, expected = model or next(stored, NETWORKS[0]), {}
    files = [_file(model), *_INPUTS]
    _check_files(folder, files, expected)
    log.info("using the network %s of %s", model, folder / files[0])
    return [str(folder / file) for file in files]


def regulon_files(results: Path | str) -> list[str]:
    """The paths of the model of activities, and of the gene names that go with it."""
    folder = Path(results, "models")
    record = folder / "regulons.json"
    if not record.exists():
        raise InputError(
            f"{folder}: lacks {record.name}. Give the folder of a study, such as "
            "results/gasch2000, in which `snakemake regulons` has finished"
        )
    return _recorded_files(record, ("regulons.npz", "names.tsv"))


def deletion_files(results: Path | str) -> list[str]:
    """The paths of what knockouts by regulon need, or none if the study has no regulons."""
    files = ("regulons.npz", "deletions.npz")
    record = Path(results, "models/deletions.json")
    return _recorded_files(record, files) if record.exists() else []


def write_record(record: Path | str, *files: Path | str) -> None:
    """Note that these files belong together, so that a later use can tell if they still do."""
    made_from = {Path(path).name: checksum(path) for path in files}
    Path(record).write_text(json.dumps({"inputs": made_from}, indent=1))


def _recorded_files(record: Path, files: Sequence[str]) -> list[str]:
    with _reading(record) as run:
        expected = dict(run["inputs"])
    _check_files(record.parent, files, expected)
    log.info("using the regulons of %s", record.parent)
    return [str(record.parent / file) for file in files]


def _check_files(folder: Path, files: Sequence[str], expected: dict[str, str]) -> None:
    """`expected` has the checksums that the last finished run left."""
    if absent := [file for file in {*files, *expected} if not (folder / file).exists()]:
        raise InputError(f"{folder}: lacks {some(absent)}. Give the folder of a finished run")
    if changed := [file for file in expected if checksum(folder / file) != expected[file]]:
        raise InputError(
            f"{folder}: {some(changed)} changed after the last finished run, so a rerun is "
            "unfinished. Run the study to its end"
        )


@contextmanager
def _reading(record: Path) -> Iterator[Any]:
    try:
        yield json.loads(record.read_text("utf-8"))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{record}: is damaged. Delete it and run the study again") from None


def _file(network: str) -> str:
    return f"full/{network}-0.npz"


def _recorded(record: Path, model: str | None) -> tuple[str, dict[str, str]]:
    """The network to use, and the checksum that the latest run left for each of its files."""
    with _reading(record) as run:
        networks = {name: run["sha256"][name] for name in run["networks"]}
        inputs = dict(run["inputs"])
    if not networks:
        raise InputError(
            f"{record.parent}: the study's latest run trained no network, and one left from an "
            "earlier run is not used. See `models` in the config, and what the run says it skips"
        )
    if model and model not in networks:
        raise InputError(
            f"{record.parent}: the study's latest run trained {some(networks)}, not {model}. "
            "Leave out --model, or add it to `models` in the config and run again"
        )
    model = model or next(iter(networks))
    return model, {_file(model): networks[model]} | inputs


def has_network(results: Path | str) -> bool:
    """Whether the latest run trained one. A folder of an earlier release has no record of that."""
    record = Path(results, "models/predictor.json")
    if not record.exists():
        return any((record.parent / _file(name)).exists() for name in NETWORKS)
    with _reading(record) as run:
        return bool(run["networks"])
