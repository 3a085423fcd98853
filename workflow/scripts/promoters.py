from typing import TYPE_CHECKING

from stressreg.data.promoters import extract_promoters
from stressreg.io.genome import read_annotation
from stressreg.io.store import save_matrix
from stressreg.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
annotation = read_annotation(snakemake.input.annotation)
promoters = extract_promoters(snakemake.input.genome, annotation, snakemake.params.length)
if lost := len(annotation) - len(promoters):
    log.info("%d genes lie on sequences that the genome lacks", lost)
save_matrix(promoters, snakemake.output.promoters)
