from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.promoters import extract_promoters, promoter_notes, unknown_promoters
from stressreg.io.annotation import read_annotation
from stressreg.io.store import read_table, save_matrix, write_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
if snakemake.input.get("genome"):
    annotation = read_annotation(snakemake.input.annotation)
    promoters = extract_promoters(snakemake.input.genome, annotation, snakemake.params.length)
    notes = promoter_notes(annotation, promoters)
else:
    promoters = unknown_promoters(read_table(snakemake.input.names)["gene"])
    notes = pd.DataFrame(columns=["name", "gene", "outcome"])
save_matrix(promoters, snakemake.output.promoters)
write_table(notes, snakemake.output.notes)
