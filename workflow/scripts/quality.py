from typing import TYPE_CHECKING

from stressreg.data import quality
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
arrays, sheet = load_matrix(snakemake.input.arrays), read_samples(snakemake.input.samples)
job.write(
    quality.describe_samples(arrays, load_matrix(snakemake.input.classes), sheet),
    snakemake.output.samples,
)
job.write(quality.sample_correlations(arrays), snakemake.output.correlations)
job.write(
    quality.replicate_agreement(load_matrix(snakemake.input.against_control), sheet),
    snakemake.output.replicates,
)
