"""The one error that users are meant to see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """One or more problems with the user's files or settings, shown without a traceback."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return f"{len(self.problems)} problems:\n" + "\n".join(f"  - {p}" for p in self.problems)


class Problems(list[str]):
    """Collects problems, so that one run can list them all."""

    @contextmanager
    def collect(self) -> Iterator[None]:
        """Note the block's `InputError` and carry on after the block."""
        try:
            yield
        except InputError as error:
            self.extend(error.problems)

    def check(self) -> None:
        if self:
            raise InputError(*dict.fromkeys(self))


def some(items: Iterable[object], limit: int = 5) -> str:
    """The first few items, for a message."""
    names = [str(item) for item in items]
    more = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more
