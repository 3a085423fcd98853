from typing import TYPE_CHECKING

import pandas as pd

from stressreg.expression.neural import backend
from stressreg.expression.neural.model import Model
from stressreg.expression.task import Task
from stressreg.io.store import load_matrix, write_table
from stressreg.knockouts.benchmark import Benchmark
from stressreg.knockouts.experiments import load_experiments, load_panel
from stressreg.knockouts.scoring import panel_experiments, published_statistic
from stressreg.predictor import load_perturbations
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
given, settings = snakemake.input, snakemake.params
known, models = load_perturbations(*given.predictor), list(map(Model.load, given.models))
benchmark = Benchmark(Task.load(given.task), models, settings.main, known, settings.seed)
experiments = load_experiments(settings.experiments, load_matrix(given.arrays), known.names)
scores, effects = benchmark.run(experiments, settings.scrambles)
if (panel := settings.panel)["values"]:
    deletions = panel_experiments(panel["name"], load_panel(panel, known.names), known)
    scores = pd.concat([scores, benchmark.run(deletions, scrambles=1)[0]])
job.write(scores, snakemake.output.scores)
job.write(known.names.beside(effects, "gene"), snakemake.output.effects)
write_table(published_statistic(effects), snakemake.output.published)
