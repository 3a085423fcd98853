from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.ratios import discretise
from stressreg.io.store import load_matrix, save_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
arrays = load_matrix(snakemake.input.arrays)
save_matrix(
    pd.DataFrame(discretise(arrays.to_numpy(), snakemake.params.threshold), *arrays.axes),
    snakemake.output.classes,
)
