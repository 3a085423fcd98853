from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, save_matrix
from stressreg.regulons.compendium import borrowed, read_compendium, replicate_differences
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
files, organism = snakemake.input, None
pairs = replicate_differences(load_matrix(files.arrays), read_samples(files.samples))
if files.get("compendium"):
    names = GeneNames.load(files.names)
    organism, more = read_compendium(files.compendium, files.compendium_samples, names)
    pairs = pd.concat([pairs, more], axis=1, ignore_index=True)
conditions = borrowed(load_matrix(files.means), organism)
log.info("%d genes in %d conditions, and %d pairs of replicates", *conditions.shape, pairs.shape[1])
save_matrix(conditions, snakemake.output.conditions)
save_matrix(pairs, snakemake.output.replicates)
