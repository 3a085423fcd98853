from typing import TYPE_CHECKING

from stressreg.io.store import read_table
from stressreg.plots.style import draw
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
tables = [read_table(path) for path in snakemake.input]
params = snakemake.params
draw(params.draw, tables, params.arguments, list(snakemake.output), job.simulated, **params.style)
