from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.data.ratios import average_replicates
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files = Job(snakemake.log[0], snakemake.config), snakemake.input
means = average_replicates(load_matrix(files.arrays), read_samples(files.samples))
taken = {label: f"{label} (condition)" for label in ("gene", "name", "data")}
table = means.rename(columns=taken).reset_index(names="gene")
job.write(GeneNames.load(files.names).beside(table, "gene"), snakemake.output[0])
