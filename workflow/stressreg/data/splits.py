"""The ways to hold out test values. It needs no library, so the Snakefile can import it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from stressreg.data import limits
from stressreg.errors import InputError, some

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Split:
    """One question about a model, and all that follows from it. `label` names it to readers."""

    name: str
    label: str
    holds_out: Literal["cells", "genes", "stresses", "nothing"]
    least_stresses: int = 0

    @property
    def tested(self) -> bool:
        """Whether it has test values. The split that has none trains the models that are used."""
        return self.holds_out != "nothing"

    @property
    def fills_gaps(self) -> bool:
        """Whether a test value's gene and condition both have other values in training."""
        return self.holds_out == "cells"

    @property
    def by_array(self) -> bool:
        """Whether its columns are single arrays, as in the paper, or the means of replicates."""
        return self.holds_out == "cells"

    @property
    def new_genes(self) -> bool:
        """Whether its models are meant for genes that they have not seen."""
        return self.holds_out == "genes"

    @property
    def new_conditions(self) -> bool:
        """Whether its models are meant for conditions that they have not seen."""
        return self.holds_out in ("stresses", "nothing")

    def folds(self, wanted: int, stresses: int) -> int:
        """How many folds it has in a study of this many stresses."""
        return {"genes": wanted, "stresses": min(wanted, stresses)}.get(self.holds_out, 1)

    def stresses(self, sheet: "pd.DataFrame") -> "pd.Series":
        """The stress of each of its columns, from the sample sheet."""
        return sheet["stress"] if self.by_array else sheet.groupby("condition")["stress"].first()

    def task_fold(self, fold: int) -> int:
        """Without a test, the folds are repeats on the same values from other seeds."""
        return fold if self.tested else 0


SPLITS = {
    split.name: split
    for split in (
        Split("cells", "held-out values", "cells"),
        Split("genes", "held-out genes", "genes"),
        Split("conditions", "held-out stresses", "stresses", limits.MIN_STRESSES),
        Split("full", "all values", "nothing"),
    )
}


def unscored(conditions: Iterable[str], scored: Sequence[str], sheet: "pd.DataFrame") -> list[str]:
    """The conditions that the final models train on: those without any of the `scored` samples."""
    withheld = dict.fromkeys(sheet.loc[sheet.index.isin(scored), "condition"])
    left = [name for name in conditions if name not in withheld]
    if withheld and len(left) < limits.MIN_CONDITIONS:
        raise InputError(
            f"config, experiments: the final models may not train on the conditions under "
            f"`wild_type` ({some(withheld)}). That leaves {len(left)}, and they need "
            f"{limits.MIN_CONDITIONS}. Score fewer times, such as the peak of the response alone"
        )
    return left
