from typing import TYPE_CHECKING

from stressreg.runtime.job import Job
from stressreg.study.study import Study
from stressreg.study.validate import validate

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
validate(Study(snakemake.config))
