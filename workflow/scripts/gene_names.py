from typing import TYPE_CHECKING

from stressreg.data.naming import study_names
from stressreg.io.annotation import read_annotation
from stressreg.io.samples import read_samples
from stressreg.io.store import write_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
files = dict(snakemake.input.items())
annotation = read_annotation(files["annotation"]) if "annotation" in files else None
names = study_names(annotation, files, snakemake.params.table, read_samples(files["samples"]))
write_table(names.table, snakemake.output.names)
