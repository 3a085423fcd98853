"""Public files, fetched by pinned URL or copied from a mirror, and checked by sha256."""

import csv
import hashlib
import shutil
from pathlib import Path

from stressreg.errors import InputError
from stressreg.io.store import replacing

_RETRIES = 3
_WAY_OUT = (
    "Put the file in a folder and set STRESSREG_MIRROR to that folder, "
    "or try the workflow without downloads: make demo"
)


def read_sources(path: Path | str) -> dict[str, dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}


def checksum(path: Path | str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(url: str, sha256: str, target: Path | str, mirror: str = "") -> None:
    """Bring a file to `target`, which appears only once its checksum is right."""
    name = Path(target).name
    origin = str(Path(mirror, name)) if mirror else url
    try:
        with replacing(target) as partial:
            shutil.copyfile(origin if mirror else _download(url, sha256, partial.parent), partial)
            if checksum(partial) != sha256:
                raise ValueError
    except ValueError:
        raise InputError(
            f"{name}: the copy at {origin} is corrupt (its sha256 is not {sha256}). {_WAY_OUT}"
        ) from None
    except OSError as error:
        raise InputError(
            f"{name}: cannot be fetched from {origin} ({type(error).__name__}). {_WAY_OUT}"
        ) from None


def _download(url: str, sha256: str, folder: Path) -> str:
    """Tries again after a lost connection or a cut file. Only its owner can read the result."""
    import pooch  # Slow to import, and every start of the workflow loads this module.

    pooch.get_logger().setLevel("WARNING")
    store = pooch.Pooch(folder, "", {sha256: sha256}, {sha256: url}, retry_if_failed=_RETRIES)
    return str(store.fetch(sha256, downloader=pooch.HTTPDownloader(timeout=60)))
