from typing import TYPE_CHECKING

import pandas as pd

from stressreg.io.store import read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
for part in ("modules", "counts"):
    job.write(pd.concat(map(read_table, snakemake.input[part])), snakemake.output[part])
