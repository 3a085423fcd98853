from typing import TYPE_CHECKING

from stressreg.expression import backend
from stressreg.expression.model import Model
from stressreg.expression.scores import held_out_rows
from stressreg.expression.task import Task
from stressreg.io.store import load_matrix, write_table
from stressreg.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
columns = Model.load(snakemake.input.model).predict(Task.load(snakemake.input.task).levels)
write_table(held_out_rows(columns, load_matrix(snakemake.input.answers)), snakemake.output[0])
