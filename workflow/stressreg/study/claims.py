"""A study's published claims. Each is a small query on a result table."""

from typing import Any, Literal

from stressreg.study.settings import Section, checked, read_yaml


class Claim(Section):
    claim: str
    published: int | float | str
    table: str
    """A result table's name without .tsv."""
    where: dict[str, Any] = {}
    """Rows to keep. For each column a value, a list of values, or bounds (above, at_most)."""
    column: str
    statistic: Literal["mean", "distinct", "share"] = "mean"
    above: float = 0
    """For share, the value to exceed."""
    note: str = ""


def read_claims(path: str) -> list[dict[str, Any]]:
    return list(checked(list[Claim], read_yaml(path), path))
