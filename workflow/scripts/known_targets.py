from typing import TYPE_CHECKING

from stressreg.expression.neural import backend
from stressreg.io.store import load_matrix
from stressreg.knockouts.experiments import load_targets
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
predictor = Predictor.from_files(*snakemake.input.predictor)
settings, names = snakemake.params.settings, predictor.perturbations.names
table = predictor.predict(
    load_matrix(snakemake.input.means)[settings["conditions"]],
    settings["knockout"],
    scale="log_ratio",
)
table = table.assign(
    knockout=settings["knockout"], known=table["gene"].isin(load_targets(settings, names))
)
job.write(
    table[["knockout", "gene", "name", "condition", "known", "joint", "effect"]],
    snakemake.output[0],
)
