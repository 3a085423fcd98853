from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix, save_matrix
from stressreg.regulons.compendium import borrowed, read_compendium
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
files, own = snakemake.input, load_matrix(snakemake.input.means)
organism = None
if files.get("compendium"):
    organism = read_compendium(
        files.compendium, files.compendium_samples, GeneNames.load(files.names)
    )
conditions = borrowed(own, organism)
log.info("co-expression of %d genes in %d conditions", *conditions.shape)
save_matrix(conditions, snakemake.output[0])
