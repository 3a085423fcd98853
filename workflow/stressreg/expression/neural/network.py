"""What the workflow asks of a network, whichever its design."""

import numpy as np

from stressreg.expression.neural import backend
from stressreg.expression.neural.backend import keras
from stressreg.expression.neural.layers import Tensor

BLOCK = 128


class Network(keras.Model):
    """Promoters become features once, and features meet regulator levels in `respond`."""

    design: dict[str, object]
    """The arguments that build this network again."""
    response_block = BLOCK
    """How many genes `respond` takes at once."""

    def encode(self, promoters: Tensor, training: bool = False) -> Tensor:
        """Genes x positions of codes to genes x features."""
        raise NotImplementedError

    def respond(self, features: Tensor, rows: Tensor, levels: Tensor) -> Tensor:
        """Genes x conditions of values.

        `rows` numbers the genes that were trained on from 1, with 0 for a new gene. `levels` is
        conditions x regulators, with a first axis of 1, or of genes to give each its own.
        """
        raise NotImplementedError

    def filters(self) -> tuple[np.ndarray, np.ndarray]:
        """The first layer (width x ACGT x filters), and which filters began as random numbers."""
        raise NotImplementedError

    def features(self, promoters: np.ndarray) -> np.ndarray:
        return self.run("encode", promoters)

    def features_after(
        self, promoters: np.ndarray, features: np.ndarray, gene: np.ndarray, edited: np.ndarray
    ) -> np.ndarray:
        """The features of `edited`, each a changed copy of the promoter that `gene` indexes."""
        return self.features(edited)

    def run(
        self,
        method: str,
        *arrays: np.ndarray,
        shared: tuple[np.ndarray, ...] = (),
        block: int = BLOCK,
    ) -> np.ndarray:
        """Apply a method to blocks of rows of `arrays`. Blocks have one shape, so one graph."""
        graphs = self.__dict__.setdefault("_graphs", {})
        if method not in graphs:
            graphs[method] = backend.compiled(self, getattr(self, method))
        count = len(arrays[0])
        blocks = np.minimum(np.arange(max(1, -(-count // block)) * block), count - 1)
        parts = [
            graphs[method](*(a[i] for a in arrays), *shared) for i in blocks.reshape(-1, block)
        ]
        return np.concatenate(parts)[:count]

    def attribute(self, features: Tensor, rows: Tensor, levels: Tensor) -> Tensor:
        """Gradient times input: genes x conditions x regulators."""
        own = keras.ops.tile(levels, (features.shape[0], 1, 1))
        return backend.gradient(lambda x: self.respond(features, rows, x), own) * own
