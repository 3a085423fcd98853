"""From a task to a trained model, for each of the two networks."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.expression import residual
from stressreg.expression.backend import keras
from stressreg.expression.cistrans import WIDTH, CisTrans, Scanner
from stressreg.expression.completion import complete
from stressreg.expression.denoise import denoise
from stressreg.expression.model import Model
from stressreg.expression.network import Network
from stressreg.expression.paper_cnn import PaperCnn
from stressreg.expression.programmes import Programmes
from stressreg.expression.scaling import LevelScaling
from stressreg.expression.scores import pearson
from stressreg.expression.seeding import as_filter, choose_motifs
from stressreg.expression.task import Task, mean_of
from stressreg.expression.training import Schedule, fingerprint, train
from stressreg.expression.uncertainty import ErrorModel

History = list[dict[str, float]]
_VALIDATION_GENES = 1280
_SPARSITY_SEEDED, _SPARSITY_RANDOM, _WHITENING = 0.001, 0.015, 0.75


@dataclass(frozen=True)
class KnownMotifs:
    """Weight matrices, and genes x motifs of their sites in the task's promoters."""

    matrices: list[np.ndarray]
    sites: np.ndarray


NO_MOTIFS = KnownMotifs([], np.empty((0, 0)))


@dataclass(frozen=True)
class Fitter:
    """`settings` is a network's section of the config. `resume` is a folder for checkpoints."""

    task: Task
    settings: dict[str, Any]
    threshold: float
    seed: int
    resume: Path | None = None

    def _checkpoint(self, *more: object) -> Path | None:
        if self.resume is None:
            return None
        self.resume.mkdir(parents=True, exist_ok=True)
        data = (getattr(self.task, name) for name in self.task.__dataclass_fields__)
        policy = keras.config.dtype_policy().name
        key = fingerprint(*data, self.settings, self.threshold, self.seed, policy, *more)
        return self.resume / f"{key}.npz"

    def _model(self, network: Network, scaling: LevelScaling, values: np.ndarray) -> Model:
        task = self.task
        deviations = np.square(values - mean_of(values, axis=1)[:, None])
        spread = np.sqrt(mean_of(deviations, axis=1, empty=np.nan))
        promoters = task.regulator_promoters
        return Model(
            network,
            task.genes,
            task.promoters,
            spread,
            task.regulators,
            promoters,
            scaling,
            self.threshold,
        )

    def fit(self, name: str, known: KnownMotifs = NO_MOTIFS) -> tuple[Model, History]:
        """`shuffled` is `cistrans` from random filters on shuffled values, until it stalls."""
        if name == "paper_cnn":
            return self.paper_cnn()
        if name == "cistrans":
            return self.cistrans(known)
        control = self.settings | {"patience": 3}
        return replace(self, task=self.task.shuffled(self.seed), settings=control).cistrans()

    def paper_cnn(self) -> tuple[Model, History]:
        task, settings = self.task, self.settings
        keras.utils.set_random_seed(self.seed)
        scaling = LevelScaling.fit(task)
        levels, paper = scaling(task.levels), settings["optimizer"] == "sgd"
        network = PaperCnn(
            task.promoters.shape[1],
            levels.shape[1],
            settings["filters"],
            settings["units"],
            (0.5, 0.5) if paper else (0.1, 0.0),
            settings["objective"],
            self.threshold,
        )
        model = self._model(network, scaling, task.training)
        targets = np.stack([task.training, discretise(task.training, self.threshold)], axis=2)
        genes = np.flatnonzero(task.validation.any(axis=1))
        genes = genes[:: -(-len(genes) // _VALIDATION_GENES)]
        columns = task.validation.any(axis=0)
        held = task.validation[genes][:, columns]
        observed = task.values[genes][:, columns][held]

        def batch(rows: np.ndarray, conditions: np.ndarray) -> tuple[object, object]:
            inputs = (task.promoters[rows], levels[None, conditions])
            return inputs, targets[np.ix_(rows, conditions)]

        def validate() -> tuple[float, float]:
            features = network.features(task.promoters[genes])
            predicted = model.values(features, genes, levels[columns])[held]
            return float(np.square(predicted - observed).mean()), pearson(predicted, observed)

        schedule = Schedule(
            settings["epochs"],
            settings["learning_rate"],
            0.5,
            settings["optimizer"],
            # It overfits early only on new genes. Elsewhere the last epochs count most.
            patience=4 if task.split == "genes" and not paper else 0,
            genes_per_block=int(np.clip(len(task.genes) // 40, 32, 128)) if not paper else 32,
        )
        cells = np.isfinite(task.training)
        return model, train(
            network, batch, cells, validate, schedule, self.seed, self._checkpoint()
        )

    def cistrans(self, known: KnownMotifs = NO_MOTIFS) -> tuple[Model, History]:
        """Fill the gaps, learn programme loadings from promoters, then solve for the rest."""
        task, settings = self.task, self.settings
        keras.utils.set_random_seed(self.seed)
        scaling = LevelScaling.fit(task)
        levels, genes = scaling(task.levels), np.isfinite(task.final).any(axis=1)
        filled = denoise(task) if task.split == "cells" else complete(task.final, 0.03)
        programmes = Programmes.fit(filled[genes][:, task.seen], settings["programmes"])
        loadings = programmes.loadings(filled[:, task.seen])
        # Partial whitening gives small programmes, and so rare motifs, a say in the loss.
        spread = loadings[genes].std(axis=0) + 1e-6
        unit = spread**_WHITENING * np.sqrt(np.mean(spread ** (2 - 2 * _WHITENING)))
        programmes = replace(programmes, profiles=programmes.profiles * unit[:, None])
        seeded = settings["seeded_members"] if known.matrices else 0
        network = CisTrans(
            task.promoters.shape[1],
            len(task.genes),
            levels.shape[1],
            settings["random_members"] + seeded,
            seeded,
            settings["filters"],
            len(unit),
        )
        history, held_out = self._train_scanner(network, loadings / unit, genes, programmes, known)
        model = self._model(network, scaling, task.final)

        ridge, judged = residual.tune(task, levels, filled)
        profiles = np.vstack([programmes.profiles, programmes.mean])
        network.activities.assign(replace(ridge, focus=0).weights(levels[task.seen], profiles))
        rest = filled[:, task.seen] - model.values(
            model.features, 0 * model.rows, levels[task.seen]
        )
        weights = ridge.weights(levels[task.seen], rest * genes[:, None])
        network.residual.assign(np.vstack([np.zeros(weights.shape[1]), weights]))

        own = np.nan_to_num(model.gene_spread)
        new = ErrorModel.fit(held_out, task.final[:, task.seen], 0 * own, levels[task.seen])
        # A split by genes holds out no cell of a gene that it trains on.
        trained = new if task.split == "genes" else ErrorModel.fit(judged, task.values, own, levels)
        return replace(model, errors=(trained, new), stored_features=model.all_features), history

    def _train_scanner(
        self,
        network: CisTrans,
        loadings: np.ndarray,
        genes: np.ndarray,
        programmes: Programmes,
        known: KnownMotifs,
    ) -> tuple[History, np.ndarray]:
        """Each member holds out its own tenth of the genes. Returns their predictions as well."""
        task, scanner = self.task, network.scanner
        part = np.where(genes, task.gene_parts(max(10, scanner.members), self.seed), -1)
        learns = genes[:, None] & (part[:, None] != np.arange(scanner.members))
        _initialise(scanner, network.first_random, known, loadings, learns)
        targets = np.where(learns[..., None], loadings[:, None], np.nan).astype(np.float32)
        held = np.flatnonzero(genes & (part < scanner.members))
        observed = task.final[held][:, task.seen]

        def predict(every: int = 1) -> np.ndarray:
            features = network.features(task.promoters[held[::every]])
            members = network.run("member_loadings", features)
            return programmes.values(members[np.arange(len(members)), part[held[::every]]])

        def validate() -> tuple[float, float]:
            every = -(-len(held) // _VALIDATION_GENES)
            cells = np.isfinite(observed[::every])
            predicted, truth = predict(every)[cells], observed[::every][cells]
            return float(np.square(predicted - truth).mean()), pearson(predicted, truth)

        settings = self.settings
        block = int(np.clip(genes.sum() // 40, 16, 64))
        history = train(
            scanner,
            lambda rows, _: (task.promoters[rows], targets[rows]),
            genes[:, None],
            validate,
            Schedule(
                settings["epochs"],
                settings["learning_rate"],
                0.1,
                patience=settings["patience"],
                genes_per_block=block,
            ),
            self.seed,
            self._checkpoint(scanner.kernel.numpy()),
        )
        held_out = np.full((len(genes), observed.shape[1]), np.nan, np.float32)
        held_out[held] = predict()
        return history, held_out


def _initialise(
    scanner: Scanner,
    seeded: int,
    known: KnownMotifs,
    loadings: np.ndarray,
    learns: np.ndarray,
) -> None:
    """Start the first `seeded` filters from known motifs, chosen on each member's own genes."""
    kernel = scanner.kernel.numpy()
    filters = kernel.shape[2] // scanner.members
    for member in range(seeded // filters):
        genes = learns[:, member]
        for i, motif in enumerate(choose_motifs(known.sites[genes], loadings[genes], filters)):
            kernel[..., member * filters + i] *= 0.5
            kernel[..., member * filters + i] += as_filter(known.matrices[motif], WIDTH)
    scanner.kernel.assign(kernel)
    sparsity = np.where(np.arange(kernel.shape[2]) < seeded, _SPARSITY_SEEDED, _SPARSITY_RANDOM)
    scanner.sparsity.assign(sparsity / kernel.shape[2])
