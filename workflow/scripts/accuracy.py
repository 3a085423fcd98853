from typing import TYPE_CHECKING

from stressreg.expression.scoreboard import Scoreboard
from stressreg.io.samples import read_samples
from stressreg.io.store import read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
board = Scoreboard(
    read_samples(snakemake.input.samples),
    read_table(snakemake.input.genes),
    snakemake.params.threshold,
    snakemake.params.seed,
)
for (split, model), path in zip(snakemake.params.runs, snakemake.input.predictions, strict=True):
    board.add(split, model, read_table(path))
for name, table in board.tables().items():
    job.write(table, snakemake.output[name])
