"""The simulated TFs that are switched on after translation, so that their mRNA shows nothing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

TARGETS, BOUND, FALSELY_BOUND, DOCUMENTED = 40, 28, 6, 16


@dataclass(frozen=True)
class Switch:
    """`tfs` are numbers; several are paralogues. `sign` is their effect on their targets."""

    tfs: tuple[int, ...]
    sign: int
    stresses: tuple[str, ...]
    peak: int
    has_motif: bool = True

    def activity(self, conditions: pd.DataFrame) -> pd.Series:
        """1 at `peak` minutes of its stresses, and 0 under all others."""
        time = conditions["time"] / self.peak
        return (time * np.exp(1 - time)) ** 2 * conditions["stress"].isin(self.stresses)


SWITCHES = (
    Switch((24,), 1, ("salt",), 20),
    Switch((25,), -1, ("starvation", "acid"), 60),
    Switch((26,), 1, ("peroxide",), 10, has_motif=False),
    Switch((27, 28), 1, ("cold",), 45),
)


def draw_evidence(
    targets: np.ndarray, others: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The genes that seem bound, some of them falsely, and those whose regulation is documented."""
    bound = [rng.choice(targets, BOUND, False), rng.choice(others, FALSELY_BOUND, False)]
    return np.sort(np.concatenate(bound)), np.sort(rng.choice(targets, DOCUMENTED, False))
