"""Regulons and activities side by side with decoupler and the Inferelator: `make benchmark-peers`.

It reads the results of `snakemake regulons` for the two shipped studies. Everything runs on one
thread. With --scaling, time and memory on simulated data instead, which needs no peer or results.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from peers.commands import commands
from peers.deleted_tf import deleted_tf
from peers.held_out import held_out
from peers.processes import run
from threadpoolctl import threadpool_limits

from stressreg import ROOT
from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix
from stressreg.knockouts.experiments import load_panel
from stressreg.regulons.benchmarks import resolve_overlaps, without
from stressreg.regulons.evidence import of_known_tfs, read_evidence
from stressreg.regulons.source import Source
from stressreg.study.study import DOWNLOADS

PARTS = ("deleted_tf", "yeast", "bsubtilis", "commands")
BLOCKS = {"yeast": False, "bsubtilis": True}
"""Whether an organism's genes are held out in blocks of neighbours."""
SIZES = ((5_000, 375, 500), (20_000, 1_500, 2_000))


def parsed() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default, text in (
        ("--python", "results/peers/venv/bin/python", "the Python of the peers' environment"),
        ("--yeast", "results/gasch2000", "the results of the default study"),
        ("--bsubtilis", "results/bsubtilis", "the results of config/bsubtilis.yaml"),
        ("--downloads", DOWNLOADS, "the folder of the public files"),
        ("--work", "results/peers", "where the peers' slow results are kept between runs"),
    ):
        parser.add_argument(option, type=Path, default=Path(default), help=text)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--repeats", type=int, default=3, help="of each whole process")
    parser.add_argument("--scaling", action="store_true")
    return parser.parse_args()


def config(name: str) -> Any:
    return yaml.safe_load((ROOT / f"config/{name}.yaml").read_text("utf-8"))


def study(organism: str, results: Path) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """Its compendium, its evidence as the rules take it, and the name of its gold standard."""
    work = results / "work"
    sources = [Source(**entry) for entry in config(f"organisms/{organism}")["evidence"]]
    evidence = read_evidence(work / "evidence.npz", *sorted(work.glob("motif_evidence/*.npz")))
    evidence = of_known_tfs(evidence, [source.name for source in sources if not source.adds_tfs])
    standard = next(source.name for source in sources if source.standard)
    return load_matrix(work / "compendium.npz"), evidence, standard


def compare(part: str, given: argparse.Namespace) -> Iterable[dict[str, object]]:
    if part == "commands":
        return commands(given.yeast, given.python, given.work, given.repeats)
    if part in BLOCKS:
        return held_out(
            *study(part, getattr(given, part)), BLOCKS[part], 0, given.python, given.work
        )
    declared = config("config")["panel"]
    files = {
        key: str(given.downloads / declared[key].removeprefix("source:"))
        for key in ("values", "genes", "tfs")
    }
    names = GeneNames.load(given.yeast / "models/names.tsv")
    ratios, evidence, _ = study("yeast", given.yeast)
    allowed = without(evidence, resolve_overlaps(declared["overlaps"], names)[0])
    return deleted_tf(load_panel(files, names), ratios, allowed, given.python, given.work)


def main() -> None:
    given = parsed()
    given.work.mkdir(parents=True, exist_ok=True)
    if given.scaling:
        log = given.work / "scaling.log"
        for size in SIZES:
            run(log, sys.executable, Path(__file__).with_name("regulon_scaling.py"), *size)
            print(log.read_text(), flush=True)
        return
    for part in given.only:
        with threadpool_limits(1):
            table = pd.DataFrame(compare(part, given))
        print(part, table.round(3).to_string(index=False), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
