"""The training loop: blocks of genes x conditions, early stopping, and resuming after a kill."""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stressreg.expression.neural.backend import MixedMuon, keras

log = logging.getLogger(__name__)

CONDITIONS_PER_BLOCK = 256


@dataclass(frozen=True)
class Schedule:
    """`muon` and `adamw` decay along a cosine. `sgd` is the paper's: halved on a plateau."""

    epochs: int
    learning_rate: float
    weight_decay: float = 0.0
    optimizer: str = "adamw"
    patience: int = 0
    genes_per_block: int = 32

    def build(self) -> keras.optimizers.Optimizer:
        if self.optimizer == "sgd":
            return keras.optimizers.SGD(0.01, momentum=0.5)
        if self.optimizer == "muon":
            return MixedMuon(
                self.learning_rate,
                adam_beta_2=0.99,
                adam_weight_decay=0.0,
                weight_decay=self.weight_decay,
                momentum=0.9,
                exclude_layers=["output"],
            )
        optimizer = keras.optimizers.AdamW(self.learning_rate, self.weight_decay, beta_2=0.99)
        optimizer.exclude_from_weight_decay(var_names=["bias", "beta", "gamma", "gain"])
        return optimizer

    def rate(self, progress: float, losses: list[float]) -> float:
        if self.optimizer == "sgd":
            fives = range(5, len(losses) + 1, 5)
            stalls = sum(min(losses[:n]) >= min(losses[: n - 5], default=np.inf) for n in fives)
            return 0.01 * 0.5**stalls
        warm_up = min(1.0, 0.02 + progress / 0.05)
        return float(self.learning_rate * warm_up * (1 + np.cos(np.pi * progress)) / 2)


Batch = Callable[[np.ndarray, np.ndarray], tuple[object, object]]
"""From gene and condition indices to a network's inputs and targets."""


def train(
    network: keras.Model,
    batch: Batch,
    cells: np.ndarray,
    validate: Callable[[], tuple[float, float]],
    schedule: Schedule,
    seed: int,
    checkpoint: Path | None = None,
) -> list[dict[str, float]]:
    """Fit `network` to the `cells` (genes x conditions) and leave it at its best epoch.

    A block of genes x conditions runs each promoter once, however many conditions there are.
    `validate` returns a loss and a Pearson r. `checkpoint` must be named after all that the
    result depends on; training goes on from it if it is whole and fits the network.
    """
    genes, conditions = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    network.compile(schedule.build(), network.cell_loss)
    network.optimizer.build(network.trainable_variables)
    state = network.variables + network.optimizer.variables
    history, best = _restore(checkpoint, state, network.weights)
    started = time.perf_counter() - (history[-1][3] if history else 0)
    while len(history) < schedule.epochs and not _stalled(history, schedule.patience):
        losses = [epoch[1] for epoch in history]
        rng = np.random.default_rng([seed, len(history)])
        blocks = [
            (rows, columns)
            for columns in _blocks(conditions, CONDITIONS_PER_BLOCK, rng)
            for rows in _blocks(genes, schedule.genes_per_block, rng)
        ]
        total = 0.0
        for step, block in enumerate(rng.permutation(len(blocks))):
            progress = (len(history) + step / len(blocks)) / schedule.epochs
            network.optimizer.learning_rate = schedule.rate(progress, losses)
            total += float(network.train_on_batch(*batch(*blocks[block]))) / len(blocks)
        loss, pearson = validate()
        if not np.isfinite(loss):
            raise FloatingPointError("training diverged: lower the learning rate")
        if loss < min(losses, default=np.inf):
            best = network.get_weights()
        history.append([total, loss, pearson, time.perf_counter() - started])
        log.info(
            "epoch %d/%d  loss %.4f  validation loss %.4f  r %.4f  %.0f s",
            *(len(history), schedule.epochs, *history[-1]),
        )
        if checkpoint:
            partial = checkpoint.with_suffix(".partial.npz")
            np.savez(partial, np.array(history), *(v.numpy() for v in state), *best)
            partial.replace(checkpoint)
    network.set_weights(best)
    names = ("epoch", "loss", "validation_loss", "validation_r", "seconds")
    return [dict(zip(names, [n, *row], strict=True)) for n, row in enumerate(history, 1)]


def fingerprint(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
    return digest.hexdigest()[:16]


def _blocks(items: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """Equal blocks in random order. A few items appear twice, so that the graph has one shape."""
    count = -(-len(items) // size)
    return np.resize(rng.permutation(items), (count, -(-len(items) // count)))


def _stalled(history: list[list[float]], patience: int) -> bool:
    losses = [epoch[1] for epoch in history]
    return bool(patience and losses and len(losses) - 1 - np.argmin(losses) >= patience)


def _read_checkpoint(path: Path, shapes: list[tuple[int, ...]]) -> list[np.ndarray]:
    """The history, and then an array of each shape. All is checked before any of it is used."""
    with path.open("rb") as handle, np.load(handle) as file:
        history, *arrays = (file[f"arr_{i}"] for i in range(len(file.files)))
    if history.shape[1:] != (4,) or not len(history) or [a.shape for a in arrays] != shapes:
        raise ValueError("it is of another network")
    if not all(np.isfinite(array).all() for array in arrays):
        raise ValueError("its weights are not finite")
    return [history, *arrays]


def _restore(
    checkpoint: Path | None, state: list[keras.Variable], weights: list[keras.Variable]
) -> tuple[list[list[float]], list[np.ndarray]]:
    if not checkpoint or not checkpoint.exists():
        return [], []
    try:
        history, *arrays = _read_checkpoint(checkpoint, [tuple(v.shape) for v in state + weights])
    except Exception as error:  # What damaged bytes raise in zipfile and NumPy has no common base.
        aside = checkpoint.replace(checkpoint.with_suffix(".damaged"))
        log.warning("training starts afresh: %s is no usable checkpoint (%s)", aside, error)
        return [], []
    for variable, value in zip(state, arrays, strict=False):
        variable.assign(value)
    log.info("resuming after epoch %d", len(history))
    return history.tolist(), arrays[len(state) :]
