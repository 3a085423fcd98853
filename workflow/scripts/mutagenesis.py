from typing import TYPE_CHECKING

from stressreg.expression.neural import backend
from stressreg.interpret.mutagenesis import mutagenesis_by_name
from stressreg.io.store import load_matrix
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
predictor = Predictor.from_files(*snakemake.input.predictor)
table = mutagenesis_by_name(
    predictor.network,
    predictor.perturbations.names,
    load_matrix(snakemake.input.means),
    snakemake.params.gene,
    snakemake.params.condition,
)
job.write(table, snakemake.output[0])
