import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.data.quality import input_notes
from stressreg.data.ratios import log_ratios, select_samples
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, save_matrix
from stressreg.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
raw, sheet = load_matrix(snakemake.input.raw), read_samples(snakemake.input.samples)
reading = json.loads(Path(snakemake.input.reading).read_text())
values, unlisted = select_samples(raw, sheet, snakemake.input.samples)
resolved = GeneNames.load(snakemake.input.names).resolve_rows(values, "the expression table")
arrays = log_ratios(resolved.values.sort_index(), sheet, reading["scale"])
notes = input_notes(reading["notes"], unlisted, resolved.report, arrays)
for outcome, count in notes["outcome"].value_counts().head(10).items():
    log.info("%d x %s", count, outcome)
save_matrix(arrays, snakemake.output.arrays)
job.write(notes, snakemake.output.notes)
