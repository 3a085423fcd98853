"""Learn how stress regulates genes: the package behind the stressreg workflow."""

__version__ = "0.1.0"
