"""The files in `format1` stand for users' models. Never make them again."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from stressreg.errors import InputError
from stressreg.expression.neural.model import Model
from stressreg.expression.neural.storage import Stored
from stressreg.expression.registry import NETWORKS

FORMAT1 = Path(__file__).with_name("format1")
with np.load(FORMAT1 / "expected.npz") as file:
    EXPECTED = dict(file)


@pytest.mark.parametrize("name", NETWORKS)
def test_format_1_migrates_and_the_order_of_entries_means_nothing(name, tmp_path):
    old, path = Model.load(FORMAT1 / f"{name}.npz"), tmp_path / "model.npz"
    replace(old, weights=dict(reversed(old.weights.items()))).save(path)
    new = Model.load(path)
    assert (Stored.load(path).format, new.name) == (2, name)
    assert new.has_sequence_part == (name == "cistrans")
    columns = new.predict(EXPECTED["levels"])
    np.testing.assert_allclose([columns["predicted"], columns["p_up"]], EXPECTED[name], atol=1e-5)
    # No weight of the network is left without a name.
    assert len(new.network.weights) == len(new.weights)


def test_cistrans_predicts_without_keras_what_its_network_does(tmp_path):
    model, levels = Model.load(FORMAT1 / "cistrans.npz"), EXPECTED["levels"]
    replace(model, stored_features=model.all_features).save(tmp_path / "model.npz")
    np.save(tmp_path / "levels.npy", levels)
    code = """
import sys, numpy as np
from stressreg.expression.neural.model import Model
np.save("predicted.npy", Model.load("model.npz").predict(np.load("levels.npy"))["predicted"])
assert not {"keras", "tensorflow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    expected = model.network.run_at("respond", (model.features, model.rows), model.scaling(levels))
    np.testing.assert_allclose(np.load(tmp_path / "predicted.npy"), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stored: replace(stored, format=3), "from a newer stressreg"),
        (lambda stored: stored.header.update(network="ridge"), "does not have"),
        (lambda stored: stored.groups["weights"].clear(), "lacks 'weights'"),
        (lambda stored: stored.groups["weights"].update(residual=np.ones(1)), "design: residual"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, damage, message):
    path = tmp_path / "model.npz"
    Model.load(FORMAT1 / "cistrans.npz").save(path)
    stored = Stored.load(path)
    (damage(stored) or stored).save(path)
    with pytest.raises(InputError, match=message):
        _ = Model.load(path).network
