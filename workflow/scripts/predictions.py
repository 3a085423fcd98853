from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.io.store import read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
folds = pd.concat(
    [read_table(path).assign(fold=fold) for fold, path in enumerate(snakemake.input.folds)]
)
job.write(GeneNames.load(snakemake.input.names).beside(folds, "gene"), snakemake.output[0])
