from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.data.relations import load_binding
from stressreg.io.store import save_matrix
from stressreg.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
save_matrix(
    load_binding(snakemake.input.binding, GeneNames.load(snakemake.input.names)),
    snakemake.output[0],
)
