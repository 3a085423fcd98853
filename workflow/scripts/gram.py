from typing import TYPE_CHECKING

from stressreg.cascade.gram import Gram, find_modules, module_table
from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix, read_table, write_table
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
conditions = read_table(snakemake.input.conditions)
expression = load_matrix(snakemake.input.means)[
    conditions["condition"][conditions["category"] == snakemake.params.category]
]
found = find_modules(
    expression,
    load_matrix(snakemake.input.binding),
    Gram(**snakemake.params.settings),
    snakemake.params.seed,
)
category, names = snakemake.params.category, GeneNames.load(snakemake.input.names)
log.info("%d modules among %d sets of TFs in category %s", len(found.modules), found.sets, category)
write_table(module_table(found.modules, category, names), snakemake.output.modules)
write_table(found.counts(category), snakemake.output.counts)
