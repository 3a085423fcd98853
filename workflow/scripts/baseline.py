from typing import TYPE_CHECKING

from stressreg.expression import registry as baselines
from stressreg.expression.scores import held_out_rows
from stressreg.expression.task import Task
from stressreg.io.store import load_matrix, write_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
task = Task.load(snakemake.input.task)
sites = load_matrix(snakemake.input.sites).loc[task.genes].to_numpy()
columns = baselines.predict(
    snakemake.wildcards.model, task, sites, snakemake.params.threshold, snakemake.params.seed
)
write_table(held_out_rows(columns, load_matrix(snakemake.input.answers)), snakemake.output[0])
