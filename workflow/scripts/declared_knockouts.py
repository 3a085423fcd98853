import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
Path(snakemake.output[0]).write_text(json.dumps(snakemake.params.knockouts))
