from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from stressreg.cascade.planner import PAIR_COLUMNS, Planner
from stressreg.data.names import GeneNames
from stressreg.data.relations import load_interactions
from stressreg.io.store import load_matrix, read_table, write_table
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
names, jobs = GeneNames.load(snakemake.input.names), Path(snakemake.output.jobs)
interactions = snakemake.input.get("interactions")
planner = Planner(
    expression=load_matrix(snakemake.input.means),
    conditions=read_table(snakemake.input.conditions).set_index("condition"),
    binding=load_matrix(snakemake.input.binding),
    upstream=read_table(snakemake.input.upstream),
    interactions=load_interactions(interactions, names) if interactions else set(),
    names=names,
    settings=snakemake.params.settings,
    seed=snakemake.params.seed,
)
listing = planner.write(read_table(snakemake.input.modules), snakemake.params.categories, jobs)
log.info("%d gene jobs; %d left out", len(listing), len(planner.skipped))
write_table(listing, snakemake.output.listing)
write_table(pd.DataFrame(planner.pairs, columns=PAIR_COLUMNS), snakemake.output.pairs)
job.write(
    pd.DataFrame(planner.skipped, columns=["category", "module", "gene", "reason"]),
    snakemake.output.skipped,
)
