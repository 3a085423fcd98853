"""Users' names as parts of paths."""

from urllib.parse import quote, unquote


def to_path(name: str) -> str:
    """Encoded like a URL, so that `ARG5,6` or `../x` is one harmless part of a path.

    The escape is `~`, because SLURM would take a `%` in a job's log path for a pattern.
    """
    return quote(name, safe="").replace(".", "%2E").replace("~", "%7E").replace("%", "~")


def from_path(part: str) -> str:
    """The inverse of `to_path`. A name typed as it is, such as `heat 20 min`, stays as it is."""
    return unquote(part.replace("%", "%25").replace("~", "%"))
