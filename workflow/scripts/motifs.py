from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.library import Library
from stressreg.data.names import GeneNames
from stressreg.expression.neural import backend
from stressreg.expression.neural.model import Model
from stressreg.interpret.motifs import Discovery, TFFamilies, match_motifs
from stressreg.io.motifs import write_meme
from stressreg.io.store import load_matrix, read_table
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
backend.start(snakemake.threads)
names, means = GeneNames.load(snakemake.input.names), load_matrix(snakemake.input.means)
found = Discovery(read_table(snakemake.input.conditions).set_index("condition")["stress"])
models = dict(zip(snakemake.params.models, map(Model.load, snakemake.input.models), strict=True))
for name, model in models.items():
    found.add(name, model, means)
main, seed = models[snakemake.params.main], snakemake.params.seed
found.add_untrained(main, seed)
activities = snakemake.input.activities
families = TFFamilies.of(read_table(activities)) if activities else None
library = Library.load(snakemake.input.library, names).motifs
by_chance = found.by_chance(main.promoters, seed) if library else None
matches, logos = match_motifs(found.motifs, library, names, families, by_chance)
job.write(matches, snakemake.output.motifs)
job.write(logos, snakemake.output.logos)
job.write(pd.concat(found.effects), snakemake.output.effects)
job.write(pd.concat(found.positions), snakemake.output.positions)
write_meme(found.named("simulated_" if job.simulated else ""), snakemake.output.meme)
