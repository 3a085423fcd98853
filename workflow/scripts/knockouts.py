from typing import TYPE_CHECKING

import pandas as pd

from stressreg.expression.neural import backend
from stressreg.expression.neural.model import Model
from stressreg.expression.task import Task
from stressreg.io.store import load_matrix, write_table
from stressreg.knockouts.experiments import load_experiments, load_panel
from stressreg.knockouts.scoring import Evaluation, panel_experiments, published_statistic
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
known = Predictor.from_files(*snakemake.input.predictor).perturbations
models = dict(zip(snakemake.params.models, map(Model.load, snakemake.input.models), strict=True))
evaluation = Evaluation(
    Task.load(snakemake.input.task), models, snakemake.params.main, known, snakemake.params.seed
)
experiments = load_experiments(
    snakemake.params.experiments, load_matrix(snakemake.input.arrays), known.names
)
scores, effects = evaluation.run(experiments, snakemake.params.scrambles)
if snakemake.params.panel["values"]:
    deletions = panel_experiments(
        snakemake.params.panel["name"], load_panel(snakemake.params.panel, known.names), known
    )
    scores = pd.concat([scores, evaluation.run(deletions, scrambles=1)[0]])
job.write(scores, snakemake.output.scores)
job.write(known.names.beside(effects, "gene"), snakemake.output.effects)
write_table(published_statistic(effects), snakemake.output.published)
