"""`stressreg activity` and a decoupler script as whole processes, on the same table."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np

from peers.processes import run
from stressreg.io.store import load_matrix, write_table


def commands(results: Path, python: Path, work: Path, repeats: int) -> Iterator[dict[str, object]]:
    """The best of several runs, on the study's conditions with noise added.

    decoupler runs `mlm`, its better method, on the study's exported network.
    """
    ratios, rng = load_matrix(results / "work/compendium.npz"), np.random.default_rng(0)
    table, out = work / "samples.tsv", work / "activities.tsv"
    tools: dict[str, list[object]] = {
        "stressreg": [Path(sys.executable).with_name("stressreg"), "activity", results],
        "decoupler": [python, Path(__file__).with_name("decoupler_activity.py"), "mlm"],
    }
    tools["stressreg"] += ["--expression", table, "--out", out]
    tools["decoupler"] += [results / "regulons_decoupler.tsv", table, out]
    for samples in (10, 2000):
        values = ratios.iloc[:, np.arange(samples) % ratios.shape[1]]
        values = values.set_axis([f"sample{i}" for i in range(samples)], axis=1)
        values = (values + rng.normal(0, 0.2, values.shape)).round(3)
        write_table(values.rename_axis("gene").reset_index(), table)
        for tool, command in tools.items():
            cost = min(run(work / f"{tool}.log", *command) for _ in range(repeats))
            yield {"samples": samples, "tool": tool} | asdict(cost)
