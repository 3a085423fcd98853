from typing import TYPE_CHECKING

import pandas as pd

from stressreg.expression.neural import backend
from stressreg.expression.neural.model import Model
from stressreg.expression.task import Task
from stressreg.io.store import load_matrix, write_table
from stressreg.knockouts.benchmark import Benchmark
from stressreg.knockouts.experiments import load_experiments, panel_experiments
from stressreg.knockouts.scoring import published_statistic
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
given, settings = snakemake.input, snakemake.params
predictor = Predictor.from_files(*given.predictor)
known, main = predictor.perturbations, given.predictor[0]
models = [predictor.network if path == main else Model.load(path) for path in given.models]
benchmark = Benchmark(Task.load(given.task), models, settings.main, known, settings.seed)
experiments = load_experiments(settings.experiments, load_matrix(given.arrays), known.names)
experiments = [e for e in experiments if known.by_sequence(e.knockout)]
scores, effects = benchmark.run(experiments, settings.scrambles)
deletions = [
    e for e in panel_experiments(settings.panel, known.names) if known.by_sequence(e.knockout)
]
# The panels differ in their genes, and a network is run on those alone.
for name in dict.fromkeys(e.name for e in deletions):
    own = [e for e in deletions if e.name == name]
    scores = pd.concat([scores, benchmark.run(own, scrambles=1)[0]])
write_table(scores, snakemake.output.scores)
write_table(known.names.beside(effects, "gene"), snakemake.output.effects)
write_table(published_statistic(effects), snakemake.output.published)
