"""One cascade's network: logistic hidden nodes, a linear output, weights only along edges."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stressreg.cascade.solver.native import fit_networks
from stressreg.numerics.correlation import correlation

MAX_EPOCHS, MAX_FAILURES = 1000, 6


@dataclass(frozen=True)
class Splits:
    """Each row of `orders` lists samples: `training` of them, then `validation`, then the test."""

    orders: np.ndarray
    training: int
    validation: int

    @classmethod
    def random(cls, samples: int, repeats: int, rng: np.random.Generator) -> "Splits":
        """The paper's 50/25/25."""
        quarter = round(samples / 4)
        orders = rng.permuted(np.tile(np.arange(samples), (repeats, 1)), axis=1)
        return cls(orders, samples - 2 * quarter, quarter)

    @property
    def test(self) -> np.ndarray:
        return self.orders[:, self.training + self.validation :]

    def first(self, repeats: int) -> "Splits":
        return Splits(self.orders[:repeats], self.training, self.validation)

    def inner(self, repeats: int, rng: np.random.Generator) -> "Splits":
        """Each split dealt again `repeats` times, with its test samples removed."""
        known = self.orders[:, : self.training + self.validation]
        orders = rng.permuted(np.repeat(known, repeats, axis=0), axis=1)
        return Splits(orders, self.training, self.validation)


@dataclass(frozen=True)
class Fits:
    """Arrays in the shape of the requested fits; the first two also run over the test samples."""

    predicted: np.ndarray
    observed: np.ndarray
    validation_error: np.ndarray
    training_error: np.ndarray
    steps: np.ndarray

    @property
    def cc(self) -> np.ndarray:
        return correlation(self.predicted, self.observed)


@dataclass(frozen=True)
class Network:
    """`edges` (hidden nodes x inputs) says which upstream TF regulates which of the gene's TFs."""

    edges: np.ndarray
    seed: int = 0
    _starts: dict[int, np.ndarray] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def layout(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each hidden node's edges begin, and each edge's input."""
        return np.append(0, self.edges.sum(axis=1).cumsum()), np.nonzero(self.edges)[1].copy()

    def initial_weights(self, count: int) -> np.ndarray:
        """Nguyen-Widrow: the nodes' steep parts are spread over the inputs' range.

        Row i is the same whatever the count, so a split's fit does not depend on the other splits.
        """
        nodes, (first, source) = len(self.edges), self.layout
        rng = np.random.default_rng(self.seed)
        weights = rng.uniform(-1, 1, (count, len(source) + 2 * nodes + 1))
        for node, place in enumerate(np.linspace(-1, 1, nodes) if nodes > 1 else [0.0]):
            own = weights[:, first[node] : first[node + 1]]
            # The logistic function is steep over [-4, 4], hence the factor 4.
            length = 4 * 0.7 * nodes ** (1 / own.shape[1])
            own *= length / np.linalg.norm(own, axis=1, keepdims=True)
            weights[:, len(source) + node] = length * place * np.sign(own[:, 0])
        return weights.astype(np.float32)

    def fit(
        self,
        profiles: np.ndarray,
        inputs: np.ndarray,
        targets: np.ndarray,
        target: np.ndarray | int,
        splits: Splits,
        split: np.ndarray | None = None,
    ) -> Fits:
        """Train one network for each combination that the index arrays broadcast to.

        `inputs` (... x upstream TFs) picks rows of `profiles`, `target` a row of `targets`, and
        `split` one of `splits`; by default all splits, along the last axis.
        """
        split = np.arange(len(splits.orders)) if split is None else split
        shape = np.broadcast_shapes(inputs.shape[:-1], np.shape(target), split.shape)
        fits = np.empty((*shape, 2 + inputs.shape[-1]), np.int32)
        fits[..., 0], fits[..., 1], fits[..., 2:] = target, split, inputs
        if (count := len(splits.orders)) not in self._starts:
            self._starts[count] = self.initial_weights(count)
        predicted, summary = fit_networks(
            profiles,
            targets,
            splits.orders,
            self._starts[count],
            fits.reshape(-1, fits.shape[-1]),
            self.layout,
            (splits.training, splits.validation, MAX_EPOCHS, MAX_FAILURES),
        )
        predicted, summary = predicted.reshape(*shape, -1), summary.reshape(*shape, 3)
        observed = targets[np.expand_dims(target, -1), splits.test[split]]
        return Fits(predicted, observed, *np.moveaxis(summary, -1, 0))
