from typing import TYPE_CHECKING

from stressreg.data.names import names_from
from stressreg.io.annotation import read_annotation
from stressreg.io.store import write_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
write_table(
    names_from(read_annotation(snakemake.input.annotation), snakemake.input.get("names")).table,
    snakemake.output.names,
)
