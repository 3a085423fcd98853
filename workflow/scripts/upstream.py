from typing import TYPE_CHECKING

from stressreg.cascade.upstream import rank_upstream
from stressreg.data.names import GeneNames
from stressreg.data.relations import load_regulations
from stressreg.io.store import load_matrix
from stressreg.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
names = GeneNames.load(snakemake.input.names)
ranked = rank_upstream(
    load_regulations(snakemake.input.regulations, names),
    load_matrix(snakemake.input.sites),
    load_matrix(snakemake.input.binding),
)
job.write(names.beside(ranked, "source", "target"), snakemake.output[0])
