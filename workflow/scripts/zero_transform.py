import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.data.ratios import against_control
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, save_matrix
from stressreg.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
scale = json.loads(Path(snakemake.input.reading).read_text())["scale"]
save_matrix(
    against_control(
        load_matrix(snakemake.input.arrays), read_samples(snakemake.input.samples), scale
    ),
    snakemake.output.arrays,
)
