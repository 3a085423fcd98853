"""A checksum of the package code that a rule uses, which Snakemake does not track by itself."""

import ast
import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_PLUMBING = {"stressreg.errors", "stressreg.io.store", "stressreg.runtime.job"}
"""These carry values and messages without deciding any, so a change in them reruns nothing."""
_WORK_FORMAT = b"1"
"""Raise this when the plumbing can no longer read the work files that it wrote before."""


def module_file(module: str) -> Path:
    path = _PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def code_checksum(*files: Path) -> str:
    """Covers these files and every package module that they import, directly or not."""
    found, waiting = set(files), list(files)
    while waiting:
        new = _read(waiting.pop())[1] - found
        found |= new
        waiting += new
    digests = sorted(_read(path)[0] for path in found)
    return hashlib.sha256(b"".join([_WORK_FORMAT, *digests])).hexdigest()[:16]


def imported_modules(tree: ast.AST) -> set[str]:
    """The package's modules that this code imports, also inside functions."""
    names = set()
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return {name for name in names if name.startswith("stressreg.") and module_file(name).is_file()}


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Unlike `ast.walk` it stays out of expressions, which are most of a tree."""
    yield node
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            yield from _statements(child)


@functools.cache
def _read(path: Path) -> tuple[bytes, frozenset[Path]]:
    """A file's digest, which ignores layout, comments and docstrings, and what it imports."""
    tree = ast.parse(path.read_bytes())
    for node in _statements(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    files = frozenset(map(module_file, imported_modules(tree) - _PLUMBING))
    return hashlib.sha256(ast.dump(tree).encode()).digest(), files
