"""What the fits of both networks start from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from stressreg.expression.neural.backend import keras
from stressreg.expression.neural.model import Model
from stressreg.expression.neural.network import Network
from stressreg.expression.neural.training import fingerprint
from stressreg.expression.scaling import LevelScaling
from stressreg.expression.task import Task, mean_of

History = list[dict[str, float]]
VALIDATION_GENES = 1280
_Model = TypeVar("_Model", bound=Model)


@dataclass(frozen=True)
class KnownMotifs:
    """Weight matrices, and genes x motifs of their sites in the task's promoters."""

    matrices: list[np.ndarray]
    sites: np.ndarray


NO_MOTIFS = KnownMotifs([], np.empty((0, 0)))


@dataclass(frozen=True)
class Setup:
    """`settings` is a network's section of the config. `resume` is a folder for checkpoints."""

    task: Task
    settings: dict[str, Any]
    threshold: float
    seed: int
    resume: Path | None = None
    known: KnownMotifs = NO_MOTIFS

    def checkpoint(self, *more: object) -> Path | None:
        if self.resume is None:
            return None
        self.resume.mkdir(parents=True, exist_ok=True)
        data = (getattr(self.task, name) for name in self.task.__dataclass_fields__)
        policy = keras.config.dtype_policy().name
        key = fingerprint(*data, self.settings, self.threshold, self.seed, policy, *more)
        return self.resume / f"{key}.npz"

    def model(
        self,
        kind: type[_Model],
        network: Network,
        scaling: LevelScaling,
        values: np.ndarray,
        features: np.ndarray | None = None,
    ) -> _Model:
        """The network as it is now, after training on `values` (genes x conditions)."""
        task = self.task
        deviations = np.square(values - mean_of(values, axis=1)[:, None])
        spread = np.sqrt(mean_of(deviations, axis=1, empty=np.nan))
        return kind(
            dict(network.design),
            network.weights_by_name(),
            task.genes,
            task.promoters,
            spread,
            task.regulators,
            task.regulator_promoters,
            scaling,
            self.threshold,
            features,
        )
