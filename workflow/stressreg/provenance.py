"""A checksum of the package code that a rule uses, which Snakemake does not track by itself."""

import functools
import hashlib
import re
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^\s*from (stressreg[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def _imports(path: Path) -> frozenset[Path]:
    modules = []
    for module, names in _IMPORT.findall(path.read_text("utf-8")):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    return frozenset(file for module in modules if (file := module_file(module)).is_file())


def module_file(module: str) -> Path:
    return _PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


def code_checksum(*files: Path) -> str:
    """Covers these files and every package module that they import, directly or not."""
    found, waiting = set(files), list(files)
    while waiting:
        new = _imports(waiting.pop()) - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(sorted(map(_digest, found)))).hexdigest()[:16]


@functools.cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
