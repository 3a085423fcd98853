from typing import TYPE_CHECKING

from stressreg.data.library import Library, count_sites, save_motifs
from stressreg.data.names import GeneNames
from stressreg.io.motifs import read_motifs
from stressreg.io.store import load_matrix, save_matrix
from stressreg.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
save_motifs(
    read_motifs(snakemake.input.motifs) if snakemake.input.get("motifs") else [],
    snakemake.output.library,
)
library = Library.load(snakemake.output.library, GeneNames.load(snakemake.input.names))
for name, counts in count_sites(load_matrix(snakemake.input.promoters), library).items():
    save_matrix(counts, snakemake.output[name])
