"""Users' names as parts of paths."""

from urllib.parse import quote, unquote


def to_path(name: str) -> str:
    """Percent-encoded, so that `ARG5,6` or `../x` is one harmless part of a path."""
    return quote(name, safe="").replace(".", "%2E")


def from_path(part: str) -> str:
    """The inverse of `to_path`. A name typed as it is, such as `heat 20 min`, stays as it is."""
    return unquote(part)
