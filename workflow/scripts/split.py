from typing import TYPE_CHECKING

from stressreg.data.folds import assign_roles
from stressreg.data.roles import TEST
from stressreg.data.splits import SPLITS
from stressreg.expression.task import Task
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, read_table, save_matrix
from stressreg.knockouts.experiments import unscored
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
split, values, sheet = (
    SPLITS[snakemake.wildcards.split],
    load_matrix(snakemake.input.matrix),
    read_samples(snakemake.input.samples),
)
values = values[unscored(values.columns, snakemake.params.withheld, sheet)]
stresses = split.stresses(sheet)
groups = read_table(snakemake.input.genes).set_index("gene")["group"]
targets = values.loc[groups.index]
roles = assign_roles(
    split,
    targets,
    groups.to_numpy(),
    stresses[values.columns].to_numpy(str),
    snakemake.params.folds,
    int(snakemake.wildcards.fold),
    snakemake.params.seed,
)
regulators = list(read_table(snakemake.input.regulators)["gene"])
Task.build(
    split, values, roles, load_matrix(snakemake.input.promoters), regulators, groups, stresses
).save(snakemake.output.task)
save_matrix(targets.where(roles == TEST), snakemake.output.answers)
