from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from stressreg.data.simulate import Simulation
from stressreg.io.samples import read_samples
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
simulation = Simulation(
    read_samples(snakemake.input.samples), np.random.default_rng(snakemake.params.seed)
)
simulation.write(Path(snakemake.output.truth).parent)
