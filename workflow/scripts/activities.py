from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.io.samples import conditions_of, read_samples
from stressreg.io.store import load_matrix
from stressreg.regulons.activity import ActivityModel
from stressreg.regulons.summary import StudyActivities
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files = Job(snakemake.log[0], snakemake.config), snakemake.input
names, sheet = GeneNames.load(files.names), read_samples(files.samples)
study = StudyActivities(ActivityModel.load(files.model), load_matrix(files.arrays), sheet)
found = study.by_condition()
table = study.model.table(found.columns()).join(
    conditions_of(sheet).drop(columns="category"), on="condition"
)
job.write(names.beside(table, "tf"), snakemake.output.by_condition)
by_stress = study.by_stress(found, load_matrix(files.compendium).mean(axis=1).fillna(0))
job.write(names.beside(by_stress, "tf"), snakemake.output.by_stress)
