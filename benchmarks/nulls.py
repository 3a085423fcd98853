"""How often TF activities find something in data that hold nothing.

Usage: python benchmarks/nulls.py RESULTS_DIR SAMPLE_SHEET [OTHER_RESULTS_DIR OTHER_SHEET ...]

The first study's regulons are tried on noise, on its samples with shuffled gene labels, and on
differences of replicates. Its own replicates calibrate its errors, so each half of them is tried
with errors from the other half. Other studies of the organism need only have been prepared.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix
from stressreg.regulons.activity import ActivityModel
from stressreg.regulons.calibration import calibrated
from stressreg.regulons.compendium import Compendium, replicate_differences


def findings(model: ActivityModel, samples: pd.DataFrame) -> pd.Series:
    return model.estimate(samples).columns()["q"].min() <= 0.05


def main(results: Path, sheet_path: str, others: list[str]) -> None:
    model, rng = ActivityModel.load(results / "models/regulons.npz"), np.random.default_rng(0)
    arrays, sheet = load_matrix(results / "work/against_control.npz"), read_samples(sheet_path)
    compendium = Compendium.of(load_matrix(results / "work/compendium.npz"))
    odd = pd.factorize(sheet["series"][arrays.columns])[0] % 2 == 1
    halves = [replicate_differences(arrays.loc[:, half], sheet) for half in (odd, ~odd)]
    found = {
        "the study itself": findings(model, arrays),
        "noise": findings(model, pd.DataFrame(rng.normal(size=(len(arrays), 200)), arrays.index)),
        "shuffled gene labels": findings(model, arrays.set_axis(rng.permutation(arrays.index))),
        "its replicates, by halves": pd.concat(
            findings(
                calibrated(
                    model, replace(compendium, replicates=other.reindex(model.genes).values)
                ),
                half,
            )
            for half, other in (halves, halves[::-1])
        ),
    }
    for folder, path in zip(others[::2], others[1::2], strict=True):
        arrays = load_matrix(Path(folder, "work/against_control.npz"))
        pairs = replicate_differences(arrays, read_samples(path))
        found[f"replicates of {Path(folder).name}"] = findings(model, pairs)
    for name, any_tf in found.items():
        print(f"{name:32} {any_tf.sum():4} of {len(any_tf):4} samples ({any_tf.mean():.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
