from typing import TYPE_CHECKING

from stressreg.expression.neural import backend
from stressreg.io.store import load_matrix
from stressreg.knockouts.experiments import load_targets
from stressreg.knockouts.tables import mark_targets
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
predictor = Predictor.from_files(*snakemake.input.predictor, *snakemake.input.regulons)
settings, names = snakemake.params.settings, predictor.perturbations.names
means, knockout = load_matrix(snakemake.input.means), settings["knockout"]
predicted = predictor.predict(means[settings["conditions"]], knockout, scale="log_ratio")
job.write(mark_targets(predicted, knockout, load_targets(settings, names)), snakemake.output[0])
