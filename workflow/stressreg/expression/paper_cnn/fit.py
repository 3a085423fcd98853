"""From a task to a trained `paper_cnn`."""

import numpy as np

from stressreg.data.ratios import discretise
from stressreg.expression.neural.backend import keras
from stressreg.expression.neural.setup import VALIDATION_GENES, History, Setup
from stressreg.expression.neural.training import Schedule, train
from stressreg.expression.paper_cnn.model import PaperCnnModel
from stressreg.expression.paper_cnn.network import PaperCnn
from stressreg.expression.scaling import LevelScaling
from stressreg.numerics.correlation import pearson


def fit(setup: Setup) -> tuple[PaperCnnModel, History]:
    task, settings = setup.task, setup.settings
    keras.utils.set_random_seed(setup.seed)
    scaling = LevelScaling.fit(task)
    levels, paper = scaling(task.levels), settings["optimizer"] == "sgd"
    network = PaperCnn(
        task.promoters.shape[1],
        levels.shape[1],
        settings["filters"],
        settings["units"],
        (0.5, 0.5) if paper else (0.1, 0.0),
        settings["objective"],
        setup.threshold,
    )
    targets = np.stack([task.training, discretise(task.training, setup.threshold)], axis=2)
    genes = np.flatnonzero(task.validation.any(axis=1))
    genes = genes[:: -(-len(genes) // VALIDATION_GENES)]
    columns = task.validation.any(axis=0)
    held = task.validation[genes][:, columns]
    observed = task.values[genes][:, columns][held]

    def batch(rows: np.ndarray, conditions: np.ndarray) -> tuple[object, object]:
        inputs = (task.promoters[rows], levels[None, conditions])
        return inputs, targets[np.ix_(rows, conditions)]

    def validate() -> tuple[float, float]:
        features = network.features(task.promoters[genes])
        predicted = network.run_at("respond", (features, genes), levels[columns])[held]
        return float(np.square(predicted - observed).mean()), pearson(predicted, observed)

    schedule = Schedule(
        settings["epochs"],
        settings["learning_rate"],
        0.5,
        settings["optimizer"],
        # It overfits early only on new genes. Elsewhere the last epochs count most.
        patience=4 if task.split.new_genes and not paper else 0,
        genes_per_block=int(np.clip(len(task.genes) // 40, 32, 128)) if not paper else 32,
    )
    cells = np.isfinite(task.training)
    history = train(network, batch, cells, validate, schedule, setup.seed, setup.checkpoint())
    return setup.model(PaperCnnModel, network, scaling, task.training), history
