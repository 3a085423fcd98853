"""A trained network with all that it needs to predict, and its file format."""

import json
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.errors import InputError
from stressreg.expression.cistrans.network import CisTrans
from stressreg.expression.cistrans.uncertainty import ErrorModel, Forecast, severity_of
from stressreg.expression.neural.network import Network
from stressreg.expression.paper_cnn.network import PaperCnn
from stressreg.expression.scaling import LevelScaling

FORMAT = 1
_NETWORKS: dict[str, type[Network]] = {"paper_cnn": PaperCnn, "cistrans": CisTrans}
_ARRAYS = ("genes", "promoters", "gene_spread", "regulators", "regulator_promoters")
_CLASSES = ("p_down", "p_baseline", "p_up")
_CONDITIONS_PER_CALL = 256


@dataclass(frozen=True)
class Model:
    """`gene_spread` is each gene's standard deviation in training, and NaN for an unseen gene.

    `errors` has an error model for the genes that were trained on and one for new genes.
    `stored_features` saves scanning all promoters again at each start.
    """

    network: Network
    genes: np.ndarray
    promoters: np.ndarray
    gene_spread: np.ndarray
    regulators: np.ndarray
    regulator_promoters: np.ndarray
    scaling: LevelScaling
    threshold: float
    errors: tuple[ErrorModel, ...] = ()
    stored_features: np.ndarray | None = None

    @cached_property
    def all_features(self) -> np.ndarray:
        """Of the genes, and after them of the regulators."""
        if self.stored_features is not None:
            return self.stored_features
        return self.network.features(np.vstack([self.promoters, self.regulator_promoters]))

    @property
    def features(self) -> np.ndarray:
        return self.all_features[: len(self.genes)]

    @cached_property
    def rows(self) -> np.ndarray:
        return np.where(np.isnan(self.gene_spread), 0, np.arange(len(self.genes)) + 1)

    def values(self, features: np.ndarray, rows: np.ndarray, levels: np.ndarray) -> np.ndarray:
        """Genes x conditions, from conditions x regulators without gaps."""
        return self._run("respond", (features, rows), levels)

    def _run(self, method: str, genes: tuple[np.ndarray, ...], levels: np.ndarray) -> np.ndarray:
        parts = np.array_split(np.float32(levels), -(-len(levels) // _CONDITIONS_PER_CALL))
        return np.hstack(
            [
                self.network.run(
                    method, *genes, shared=(p[None],), block=self.network.response_block
                )
                for p in parts
            ]
        )

    def predict(
        self, levels: np.ndarray, genes: tuple[np.ndarray, np.ndarray] | None = None
    ) -> dict[str, np.ndarray]:
        """Arrays of genes x conditions by column name. `genes` is features and rows; else all."""
        given, levels = levels, self.scaling(levels)
        features, rows = genes or (self.features, self.rows)
        if isinstance(self.network, PaperCnn):
            outputs = self._run("value_and_logits", (features,), levels)
            columns = {"predicted": outputs[..., 0]}
            if self.network.objective == "regression":
                return columns | {"predicted_class": discretise(outputs[..., 0], self.threshold)}
            odds = np.exp(outputs[..., 1:] - outputs[..., 1:].max(axis=2, keepdims=True))
            columns |= {name: odds[..., i] / odds.sum(axis=2) for i, name in enumerate(_CLASSES)}
        else:
            assert isinstance(self.network, CisTrans)
            predicted = self.values(features, rows, levels)
            sequence = self.values(features, 0 * rows, levels)
            spread = np.append(0, np.nan_to_num(self.gene_spread))[rows]
            weights = self.network.gene_weights(features, rows)
            gap_variance, level_variance = self.scaling.gap_variance(given, weights[:, :-1])
            # Filled levels are milder than the true ones, by as much as they leave open.
            severity = np.sqrt(severity_of(levels) ** 2 + level_variance)
            distance = severity / self.scaling.severity
            forecast = Forecast(predicted, weights[:, -1:], severity, distance, gap_variance)
            trained, new = (
                errors.describe(forecast, spread * own, self.threshold)
                for errors, own in zip(self.errors, (1, 0), strict=True)
            )
            columns = {
                "predicted": predicted,
                "sequence": sequence,
                "residual": predicted - sequence,
            }
            columns |= {name: np.where(rows[:, None] > 0, trained[name], new[name]) for name in new}
        return columns | {"predicted_class": np.argmax([columns[c] for c in _CLASSES], axis=0) - 1}

    def save(self, path: Path | str) -> None:
        """One `.npz` of plain arrays, with a JSON header in the entry `header`."""
        kind = next(name for name, cls in _NETWORKS.items() if isinstance(self.network, cls))
        header = {"format": FORMAT, "network": kind, "design": dict(self.network.design)}
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        if self.stored_features is not None:
            arrays["features"] = self.stored_features
        arrays |= {f"scaling/{name}": value for name, value in vars(self.scaling).items()}
        for i, errors in enumerate(self.errors):
            arrays |= {f"errors{i}/{name}": value for name, value in vars(errors).items()}
        arrays |= {f"weights/{i}": w for i, w in enumerate(self.network.get_weights())}
        np.savez(path, header=json.dumps(header | {"threshold": self.threshold}), **arrays)

    @classmethod
    def load(cls, path: Path | str) -> "Model":
        try:
            with np.load(path, allow_pickle=False) as file:
                arrays = dict(file)
            header = json.loads(str(arrays["header"]))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: is not a readable stressreg model ({error})") from None
        if header["format"] > FORMAT:
            raise InputError(f"{path}: has format {header['format']}, from a newer stressreg")

        def part(name: str) -> dict[str, np.ndarray]:
            return {k.split("/")[1]: v for k, v in arrays.items() if k.startswith(f"{name}/")}

        network = _NETWORKS[header["network"]](**header["design"])
        network.set_weights(list(part("weights").values()))
        return cls(
            network=network,
            scaling=LevelScaling(**part("scaling")),
            threshold=header["threshold"],
            stored_features=arrays.get("features"),
            errors=tuple(ErrorModel(**part(e)) for e in ("errors0", "errors1") if part(e)),
            **{name: arrays[name] for name in _ARRAYS},
        )
