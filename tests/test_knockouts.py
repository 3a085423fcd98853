import os
import subprocess
import sys
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest
from conftest import REPO, planted, small_task

from stressreg.data.names import GeneNames
from stressreg.expression.neural.model import Model
from stressreg.io.motifs import from_consensus
from stressreg.knockouts.baselines import DampedFromRegulators, MotifCount
from stressreg.knockouts.experiments import Experiment
from stressreg.knockouts.nulls import Scrambled
from stressreg.knockouts.perturbations import Perturbations
from stressreg.knockouts.scoring import Comparison, published_statistic
from stressreg.knockouts.screen import screen
from stressreg.knockouts.sequence import BySequence
from stressreg.knockouts.tables import knockout_table
from stressreg.plots.knockouts import predicted_measured, scores

TASK, HAS_SITE = small_task("cells")[0], planted()[3]
RESPONSE = pd.concat(
    [
        pd.DataFrame({"hot": 3.0 * HAS_SITE, "calm": 0.0}, TASK.genes),
        pd.DataFrame({"hot": [2.0] + 7 * [0], "calm": 0.0}, TASK.regulators),
    ]
)


@pytest.fixture
def known(file):
    names = GeneNames.load(file("gene\tname\taliases\ng0\tA1\t\n"))
    motifs = {"r0": [from_consensus("r0", "ACGGATCA")]}
    return Perturbations(names, motifs, list(TASK.regulators), [])


@dataclass
class Regulon:
    """A method that has neither network nor genome: the targets lose their response."""

    name: str = "regulon"
    targets: np.ndarray = field(default_factory=HAS_SITE.copy)

    def effects(self, perturbation, response):
        return {"effect": -response.loc[TASK.genes].mul(self.targets, axis=0)}


def experiment(effect):
    return Experiment("heat", "r0", RESPONSE["hot"], pd.Series(effect, TASK.genes))


def test_no_module_imports_keras():
    modules = [path.stem for path in (REPO / "workflow/stressreg/knockouts").glob("[a-z]*.py")]
    assert "sequence" in modules
    imports = "; ".join(f"import stressreg.knockouts.{module}" for module in modules)
    program = f"import sys; sys.modules['keras'] = None; {imports}"
    environment = os.environ | {"PYTHONPATH": str(REPO / "workflow")}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "name", ["cistrans", "paper_cnn", "motif_count", "damped_regulators", "scrambled"]
)
def test_every_method_takes_any_order_of_genes_and_gaps(known, name):
    def made():
        if name in ("cistrans", "paper_cnn"):
            return BySequence.of(Model.load(REPO / f"tests/format1/{name}.npz"))
        count = MotifCount(TASK.genes, TASK.promoters)
        null = Scrambled(count, np.random.default_rng(0))
        return {
            "motif_count": count,
            "damped_regulators": DampedFromRegulators(TASK),
            "scrambled": null,
        }[name]

    method, gaps = made(), RESPONSE.copy()
    gaps.loc["r7"] = np.nan
    parts = method.effects(known.get("r0"), gaps)
    again = (made() if name == "scrambled" else method).effects(
        known.get("r0"), RESPONSE.drop("r7")[::-1]
    )
    assert method.name == name
    assert list(parts["effect"].columns) == ["hot", "calm"]
    assert set(parts["effect"].index) <= set(TASK.genes)
    for part, values in parts.items():
        assert values.notna().all(axis=None)
        assert values.index.equals(parts["effect"].index)
        pd.testing.assert_frame_equal(values, again[part])


def test_the_baselines_see_the_sites_and_the_response(known):
    count = MotifCount(TASK.genes, TASK.promoters).effects(known.get("r0"), RESPONSE)["effect"]
    assert (count[HAS_SITE] <= -1).all(axis=None)
    assert count[~HAS_SITE].mean(axis=None) > -0.05
    damped = DampedFromRegulators(TASK)
    for sign in (1, -1):
        effect = damped.effects(known.get("r1"), sign * RESPONSE)["effect"]
        assert sign * effect["hot"][HAS_SITE].mean() < -2
        assert abs(effect["calm"][HAS_SITE].mean()) < 0.5


def test_any_method_is_scored_and_drawn_beside_its_null(known):
    rng, count = np.random.default_rng(0), MotifCount(TASK.genes, TASK.promoters)
    comparison = Comparison(
        [Regulon(), count], [DampedFromRegulators(TASK)], {count.name: [Scrambled(count, rng)] * 19}
    )
    effect = -3 * HAS_SITE + rng.normal(scale=0.2, size=len(HAS_SITE))
    effect[:10] = np.nan
    table, details = comparison.run([experiment(effect)], known)
    found = table.set_index("model")
    assert list(found.index) == ["regulon", "motif_count", "damped_regulators", "scrambled"]
    assert (found["genes"] == len(effect) - 10).all()
    assert found["auroc"].drop("scrambled").min() > 0.95
    assert found["auroc"]["scrambled"] < 0.6
    assert found["p_scrambled"].dropna().to_dict() == {"motif_count": 0.05}
    assert set(details["model"]) == {"regulon", "motif_count"}
    assert published_statistic(details).empty
    assert len(scores(table).legends[0].texts) == 4
    assert len(predicted_measured(details, table).axes) == 2

    noise = comparison.run([experiment(rng.permutation(effect))], known)[0]
    assert noise["spearman"].abs().max() < 0.15
    assert noise["p_scrambled"].min() > 0.05


def test_any_method_is_screened_and_tabulated(known):
    summary, cis = screen(Regulon(), ["r0"], known, RESPONSE, 0.5)
    hot, calm = summary.itertuples()
    assert (hot.genes_down, hot.genes_up, calm.genes_down) == (HAS_SITE.sum(), 0, 0)
    assert hot.rms_effect == pytest.approx(3 * np.sqrt(HAS_SITE.mean()))
    assert set(map(known.names.resolve, hot.most_changed.split())) <= set(TASK.genes[HAS_SITE])
    assert cis.empty
    table = knockout_table(Regulon().effects(known.get("r0"), RESPONSE), known.names)
    assert table.iloc[:2].to_numpy().tolist() == [["g0", "A1", "hot", -3], ["g0", "A1", "calm", 0]]
