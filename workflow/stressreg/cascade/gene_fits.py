"""All fits for one gene. Runs thousands of times, so it imports only NumPy and the kernel."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from stressreg.cascade.controls import against_random_tfs, score_cascade
from stressreg.cascade.delay_gain import gain_p, steps_apart
from stressreg.cascade.delays import RANDOM_CASCADES, DelayModel, shift_back, step_minutes
from stressreg.cascade.random_tfs import RandomTfs
from stressreg.cascade.solver import native
from stressreg.cascade.solver.wiring import Network, Splits
from stressreg.data.limits import MIN_CASCADE_SAMPLES


@dataclass(frozen=True)
class Effort:
    repeats: int
    max_delay: int
    permutations: int
    random_cascades: int


def fit_gene(
    job: dict[str, Any], category: dict[str, np.ndarray], effort: Effort
) -> dict[str, Any]:
    """Fit a job from `plan`: a cascade with its controls and delays, or a TF with its partners."""
    rng = np.random.default_rng(job["seed"])
    tfs, target = category["tfs"].tolist(), np.array(job["target"], np.float32)
    known = np.isfinite(target)
    profiles, splits = (
        category["profiles"][:, known],
        Splits.random(known.sum(), effort.repeats, rng),
    )

    def wire(cascade: dict[str, list[str]]) -> tuple[Network, np.ndarray]:
        upstream = list(dict.fromkeys(up for inputs in cascade.values() for up in inputs))
        edges = np.array([[up in inputs for up in upstream] for inputs in cascade.values()])
        return Network(edges, job["seed"]), np.array([tfs.index(up) for up in upstream])

    def cc(cascade: dict[str, list[str]]) -> float:
        network, inputs = wire(cascade)
        return float(network.fit(profiles, inputs, target[None, known], 0, splits).cc.mean())

    network, inputs = wire(job["cascade"])
    result = {key: job[key] for key in ("category", "module", "gene", "cascade")}
    result |= {"upstream": [tfs[i] for i in inputs], "samples": int(known.sum())}
    if "dimers" in job:
        result["cc_single"] = cc(job["cascade"])
        result["dimers"] = {
            partner: {
                "cascade": dimer["cascade"],
                "cc_dimer": cc(dimer["cascade"]),
                "random": [cc(other) for other in dimer["random"]],
            }
            for partner, dimer in job["dimers"].items()
        }
        return result
    random_tfs = RandomTfs.matching(profiles, np.array(job["uses"]), category["tfs"] != job["gene"])
    series = category["series"][known]
    result["scores"] = score_cascade(network, profiles, inputs, target[known], series, splits, rng)
    result["scores"] |= against_random_tfs(
        network, profiles, inputs, random_tfs, target[known], splits, effort.random_cascades, rng
    )
    timed = known & category["timed"]
    if effort.max_delay and timed.sum() >= MIN_CASCADE_SAMPLES:
        shifted = shift_back(category["profiles"], category["previous"], effort.max_delay)
        model = DelayModel(network, np.ascontiguousarray(shifted[:, :, timed], np.float32))
        splits = Splits.random(timed.sum(), effort.repeats, rng)
        others = random_tfs.draw(inputs, RANDOM_CASCADES, rng)
        delays = model.analyse(inputs, others, target[timed], splits, effort.permutations, rng)
        delays["p_gain"] = 1.0
        if delays["cc_nested"] > delays["cc_sync"]:
            apart = steps_apart(category["previous"])[np.ix_(timed, timed)]
            delays["p_gain"] = gain_p(
                model.shifted, apart, inputs, random_tfs, target[timed], effort.permutations, rng
            )
        minutes = step_minutes(category["times"], category["previous"], effort.max_delay)
        result["delays"] = delays | {
            "minutes": [minutes[step] for step in delays["steps"]],
            "samples": int(timed.sum()),
        }
    return result


def main(job_path: str, result_path: str, *effort: str) -> None:
    job = json.loads(Path(job_path).read_text())
    with np.load(Path(job_path).with_name(job["inputs"])) as file:
        result = fit_gene(job, dict(file), Effort(*map(int, effort)))
    Path(result_path).write_text(json.dumps(result))


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        native.load()
