from collections import defaultdict
from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.expression.neural import backend
from stressreg.expression.neural.model import Model
from stressreg.interpret import regulators
from stressreg.io.store import load_matrix, read_table, save_matrix
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
names, means = GeneNames.load(snakemake.input.names), load_matrix(snakemake.input.means)
stresses = read_table(snakemake.input.conditions).set_index("condition")["stress"]
seeds = defaultdict(list)
for name, path in zip(snakemake.params.models, snakemake.input.models, strict=True):
    model = Model.load(path)
    seeds[name].append(regulators.attribute(model, means.loc[model.regulators].T))
for output, table in regulators.tables(seeds, stresses, names).items():
    job.write(table, snakemake.output[output])
save_matrix(regulators.mean_by_gene(seeds[snakemake.params.main]), snakemake.output.matrix)
