"""Learn how stress regulates genes: the package behind the stressreg workflow."""

from pathlib import Path

__version__ = "0.1.0"

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
"""The folder of the Snakefile: inside the package once installed, else the checkout."""
