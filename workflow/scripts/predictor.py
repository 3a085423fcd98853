import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.io.sources import checksum
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
networks, files = snakemake.params.networks, snakemake.input
manifest = {
    "networks": networks,
    "sha256": dict(zip(networks, map(checksum, files.networks), strict=True)),
    "inputs": {Path(path).name: checksum(path) for path in [*files.companions, files.data]},
}
Path(snakemake.output[0]).write_text(json.dumps(manifest, indent=1))
