from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix, read_table
from stressreg.knockouts.experiments import load_panel
from stressreg.regulons.benchmarks import SCORE_COLUMNS, Benchmarks, resolve_overlaps
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.evidence import of_known_tfs, read_evidence
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files, params = Job(snakemake.log[0], snakemake.config), snakemake.input, snakemake.params
evidence = of_known_tfs(read_evidence(*files.evidence), snakemake.params.followers)
names, compendium = GeneNames.load(files.names), Compendium.load(*files.compendium)
benchmarks = Benchmarks(evidence, compendium, params.seed)
if params.panel["values"]:
    overlaps = resolve_overlaps(params.panel["overlaps"], names)
    benchmarks.deleted_tf(load_panel(params.panel, names), *overlaps)
if params.standard:
    benchmarks.held_out_genes(params.standard, params.settings["blocks"])
if known := params.settings["known"]:
    series = read_table(files.conditions).set_index("condition")["series"]
    profiles = load_matrix(files.means).T.groupby(series).mean().T[[k["series"] for k in known]]
    overlaps = resolve_overlaps(params.settings["overlaps"], names)
    benchmarks.known_tf(profiles, [names.resolve(k["tf"]) for k in known], *overlaps)
cases = pd.concat(
    benchmarks.cases or [pd.DataFrame(columns=["benchmark", "method", "case", "tf", "rank"])]
)
job.write(pd.DataFrame(benchmarks.scores, columns=SCORE_COLUMNS), snakemake.output.scores)
job.write(names.beside(cases, "tf"), snakemake.output.cases)
job.write(benchmarks.calibration, snakemake.output.calibration)
