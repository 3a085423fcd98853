from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.preparation import prepare
from stressreg.io.samples import read_samples
from stressreg.io.store import read_table, save_matrix
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, given = Job(snakemake.log[0], snakemake.config), snakemake.input
prepared = prepare(
    given.expression,
    given.get("platform"),
    snakemake.params.table,
    read_samples(given.samples),
    given.samples,
    GeneNames.load(given.names),
    snakemake.params.centre,
)
for line in prepared.summary:
    log.info("%s", line)
save_matrix(prepared.arrays, snakemake.output.arrays)
save_matrix(prepared.against_control, snakemake.output.against_control)
save_matrix(prepared.measured, snakemake.output.measured)
Path(snakemake.output.scale).write_text(prepared.scale)
promoters = read_table(given.promoter_notes)[prepared.notes.columns]
job.write(pd.concat([prepared.notes, promoters]), snakemake.output.notes)
