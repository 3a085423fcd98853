import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.cascade.graphml import write_graphml
from stressreg.cascade.summary import Summary
from stressreg.data.names import GeneNames
from stressreg.io.store import read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
results = [json.loads(Path(path).read_text()) for path in snakemake.input.fits]
summary, pairs = (
    Summary(results, GeneNames.load(snakemake.input.names)),
    read_table(snakemake.input.pairs),
)
job.write(summary.cascades(), snakemake.output.cascades)
job.write(summary.delays(), snakemake.output.delays)
job.write(summary.near_best_delays(), snakemake.output.near_best)
job.write(summary.dimers(pairs), snakemake.output.dimers)
job.write(summary.dimer_pairs(pairs), snakemake.output.pairs)
job.write(summary.edges(), snakemake.output.edges)
write_graphml(summary.edges(), summary.cascades(), snakemake.output.graph, job.simulated)
