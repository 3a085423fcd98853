from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.expression.neural import backend
from stressreg.io.paths import to_path
from stressreg.io.store import load_matrix
from stressreg.knockouts.sequence import Simulator, long_table
from stressreg.predictor import Predictor
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
predictor = Predictor.from_files(*snakemake.input.predictor)
model, names = predictor.model, predictor.perturbations.names
levels = load_matrix(snakemake.input.means).loc[model.regulators].T
tables = {Path(snakemake.output.fitted): model.predict(levels.to_numpy())}
simulator, folder = Simulator.of(model), Path(snakemake.output.perturbations)
folder.mkdir()
for perturbation in predictor.perturbations.all_declared():
    path = folder / f"{to_path(perturbation.name)}.tsv.gz"
    tables[path] = simulator.effects(perturbation, levels.to_numpy())
for path, columns in tables.items():
    job.write(names.beside(long_table(model.genes, levels.index, columns), "gene"), path)
