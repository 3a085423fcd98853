from typing import TYPE_CHECKING

from stressreg.data.promoters import extract_promoters, promoter_notes
from stressreg.io.annotation import read_annotation
from stressreg.io.store import save_matrix, write_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
annotation = read_annotation(snakemake.input.annotation)
promoters = extract_promoters(snakemake.input.genome, annotation, snakemake.params.length)
save_matrix(promoters, snakemake.output.promoters)
write_table(promoter_notes(annotation, promoters), snakemake.output.notes)
