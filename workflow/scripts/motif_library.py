from typing import TYPE_CHECKING

from stressreg.data.library import Library, count_sites, load_motifs, save_motifs
from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix, save_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
names = GeneNames.load(snakemake.input.names)
save_motifs(
    load_motifs(snakemake.input.motifs, names) if snakemake.input.get("motifs") else [],
    snakemake.output.library,
)
library = Library.load(snakemake.output.library, names)
for name, counts in count_sites(load_matrix(snakemake.input.promoters), library).items():
    save_matrix(counts, snakemake.output[name])
