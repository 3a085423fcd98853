from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.interpret.agreement import agreement
from stressreg.io.store import load_matrix, read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
table = agreement(
    read_table(snakemake.input.edges),
    load_matrix(snakemake.input.trans),
    load_matrix(snakemake.input.cis),
    GeneNames.load(snakemake.input.names),
    snakemake.params.seed,
)
job.write(table, snakemake.output[0])
