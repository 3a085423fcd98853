from typing import TYPE_CHECKING

from stressreg.expression.neural import backend
from stressreg.io.store import load_matrix, save_matrix
from stressreg.knockouts.screen import screen
from stressreg.knockouts.sequence import BySequence
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
predictor = Predictor.from_files(*snakemake.input.predictor)
model, means = predictor.network, load_matrix(snakemake.input.means)
known = predictor.perturbations
summary, cis = screen(
    BySequence.of(model), known.motifs or known.regulators, known, means, model.threshold
)
job.write(summary, snakemake.output.screen)
save_matrix(cis, snakemake.output.cis)
