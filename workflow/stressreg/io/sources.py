"""Public files, fetched by pinned URL or copied from a mirror, and checked by sha256."""

import csv
import shutil
from pathlib import Path

from stressreg.errors import InputError

_WAY_OUT = (
    "Put the file in a folder and set STRESSREG_MIRROR to that folder, "
    "or try the workflow without downloads: make demo"
)


def read_sources(path: Path | str) -> dict[str, dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}


def fetch(url: str, sha256: str, target: Path | str, mirror: str = "") -> None:
    """Bring a file to `target`, which appears only once its checksum is right."""
    import pooch  # Slow to import, and every start of the workflow loads this module.

    target = Path(target)
    origin = str(Path(mirror, target.name)) if mirror else url

    def copy(source: str, destination: str, _: object) -> None:
        shutil.copyfile(source, destination)

    downloader = copy if mirror else pooch.HTTPDownloader(timeout=60)
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(origin, f"sha256:{sha256}", target.name, target.parent, None, downloader)
    except ValueError:
        raise InputError(
            f"{target.name}: the copy at {origin} is corrupt (its sha256 is not {sha256}). "
            + _WAY_OUT
        ) from None
    except OSError as error:
        raise InputError(
            f"{target.name}: cannot be fetched from {origin} ({type(error).__name__}). {_WAY_OUT}"
        ) from None
