from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.data.ratios import average_replicates
from stressreg.io.samples import WILD_TYPE, conditions_of, read_samples
from stressreg.io.sources import checksum
from stressreg.io.store import load_matrix, save_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
arrays, sheet = load_matrix(snakemake.input.arrays), read_samples(snakemake.input.samples)
means = average_replicates(arrays.loc[:, sheet["genotype"] == WILD_TYPE], sheet)
save_matrix(means, snakemake.output.means)
Path(snakemake.output.checksum).write_text(checksum(snakemake.output.means))
job.write(
    conditions_of(sheet).loc[means.columns].reset_index(names="condition"),
    snakemake.output.conditions,
)
