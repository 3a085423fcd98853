from typing import TYPE_CHECKING

from stressreg.io.sources import fetch
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
fetch(
    snakemake.params.url, snakemake.params.sha256, snakemake.output[0], snakemake.config["mirror"]
)
