from dataclasses import replace

import numpy as np
import pytest

from stressreg.data.splits import SPLITS
from stressreg.expression.neural.model import Model
from stressreg.expression.neural.setup import Setup
from stressreg.expression.registry import record
from stressreg.expression.task import Task

GENES, REGULATORS, CONDITIONS = 300, 40, 48
SETTINGS = {
    "seeded_members": 0,
    "random_members": 1,
    "filters": 4,
    "programmes": 2,
    "epochs": 1,
    "patience": 0,
    "learning_rate": 0.02,
}


def draw(count, seed, spread=1.0):
    """Correlated levels, and genes that each follow a few regulators."""
    truth, rng = np.random.default_rng(7), np.random.default_rng(seed)
    patterns = truth.normal(size=(4, REGULATORS))
    weights = truth.normal(size=(GENES, REGULATORS)) * (truth.random((GENES, REGULATORS)) < 0.06)
    levels = rng.normal(size=(count, 4)) @ patterns + rng.normal(size=(count, REGULATORS))
    levels *= 0.4 * spread
    values = weights @ levels.T + rng.normal(scale=0.3, size=(GENES, count))
    return np.float32(levels), np.float32(values)


@pytest.fixture(scope="module")
def model():
    promoters = np.random.default_rng(0).integers(4, size=(GENES, 60), dtype=np.uint8)
    task = Task(
        SPLITS["full"],
        *(np.arange(count).astype(str) for count in (GENES, CONDITIONS, REGULATORS)),
        promoters,
        promoters[:REGULATORS],
        *draw(CONDITIONS, 0),
        np.zeros((GENES, CONDITIONS), bool),
        np.arange(GENES),
        np.repeat(list("abcdef"), CONDITIONS // 6),
    )
    return record("cistrans").load().fit(Setup(task, SETTINGS, 0.5, 0))[0]


def coverage(columns, values):
    return ((columns["lower"] < values) & (values < columns["upper"])).mean()


def without_half(levels):
    order = np.random.default_rng(2).random(levels.shape).argsort(axis=1)
    return np.where(order < REGULATORS // 2, np.nan, levels)


@pytest.mark.parametrize(("spread", "gaps"), [(1, False), (1, True), (3, False), (3, True)])
def test_intervals_and_probabilities_hold(model, spread, gaps):
    levels, values = draw(200, 1, spread)
    columns = model.predict(without_half(levels) if gaps else levels)
    assert 0.85 < coverage(columns, values) < 0.95
    likely = columns["p_up"] > 0.7
    assert (values[likely] >= 0.5).mean() == pytest.approx(columns["p_up"][likely].mean(), abs=0.06)
    assert coverage(columns, np.random.default_rng(0).permutation(values)) < 0.7


def test_the_same_levels_taken_as_measured_cover_too_little(model):
    levels, values = draw(200, 1)
    aware, naive = map(model.predict, (without_half(levels), model.scaling(without_half(levels))))
    assert coverage(naive, values) < 0.8
    errors = [np.square(columns["p_up"] - (values >= 0.5)).mean() for columns in (aware, naive)]
    assert errors[0] < errors[1]


def test_without_extrapolation_severe_levels_cover_too_little(model):
    levels, values = draw(200, 1, 3)
    errors = tuple(replace(e, noise_share=np.array(1.0)) for e in model.errors)
    assert coverage(replace(model, errors=errors).predict(levels), values) < 0.8


def test_a_model_stored_without_its_noise_share_gains_the_intervals(model, tmp_path):
    model.save(tmp_path / "new.npz")
    with np.load(tmp_path / "new.npz") as arrays:
        np.savez(tmp_path / "old.npz", **{k: v for k, v in arrays.items() if "share" not in k})
    levels, values = draw(200, 1, 3)
    columns = Model.load(tmp_path / "old.npz").predict(levels)
    np.testing.assert_equal(columns["predicted"], model.predict(levels)["predicted"])
    assert 0.85 < coverage(columns, values) < 0.95


def test_a_samples_interval_does_not_depend_on_the_others(model):
    levels = without_half(draw(3, 1, 3)[0])[[0, 1, 2, 0]]
    together, alone = (model.predict(rows)["upper"][:, -1] for rows in (levels, levels[-1:]))
    np.testing.assert_allclose(together, alone, atol=1e-3)
