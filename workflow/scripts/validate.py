from typing import TYPE_CHECKING

from stressreg.job import Job
from stressreg.study import Study
from stressreg.validate import validate

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
validate(Study(snakemake.config))
