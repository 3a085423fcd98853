from typing import TYPE_CHECKING

import pandas as pd

from stressreg.io.store import read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
# Timings stay in the logs, so that the same run gives the same table.
curves = pd.concat(map(read_table, snakemake.input)).drop(columns="seconds")
job.write(curves, snakemake.output[0])
