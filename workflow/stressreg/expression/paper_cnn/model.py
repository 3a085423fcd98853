"""A trained `paper_cnn`."""

from typing import TYPE_CHECKING

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.expression.neural.model import CLASSES, Model

if TYPE_CHECKING:
    from stressreg.expression.neural.network import Network

_CONV = ("kernel", "log_gain", "bias", "mean", "variance")
_NORM, _DENSE = ("gamma", "beta", "moving_mean", "moving_variance"), ("kernel", "bias")


class PaperCnnModel(Model):
    name = "paper_cnn"
    format1_order = (
        *(f"{layer}.{w}" for layer in ("first", "second") for w in _CONV),
        *(f"cis.{w}" for w in _DENSE),
        *(f"{layer}.{w}" for layer in ("cis_in", "cis_out") for w in _NORM),
        *(f"{layer}.{w}" for layer in ("trans", "gene_term") for w in _DENSE),
        "condition_term.kernel",
        *(f"{layer}.{w}" for layer in ("integration", "head") for w in _DENSE),
    )

    def _untrained(self) -> "Network":
        from stressreg.expression.paper_cnn.network import PaperCnn

        return PaperCnn(**self.design)

    def values(self, features: np.ndarray, rows: np.ndarray, levels: np.ndarray) -> np.ndarray:
        return self.network.run_at("respond", (features, rows), levels)

    def _columns(
        self, features: np.ndarray, rows: np.ndarray, levels: np.ndarray
    ) -> dict[str, np.ndarray]:
        outputs = self.network.run_at("value_and_logits", (features,), self.scaling(levels))
        columns = {"predicted": outputs[..., 0]}
        if self.design["objective"] == "regression":
            return columns | {"predicted_class": discretise(outputs[..., 0], self.threshold)}
        odds = np.exp(outputs[..., 1:] - outputs[..., 1:].max(axis=2, keepdims=True))
        return columns | {name: odds[..., i] / odds.sum(axis=2) for i, name in enumerate(CLASSES)}
