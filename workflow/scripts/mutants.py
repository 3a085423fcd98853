from pathlib import Path
from typing import TYPE_CHECKING

import numba

from stressreg.data.names import GeneNames
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, read_table
from stressreg.knockouts.mutants.design import Design
from stressreg.knockouts.mutants.tables import Mutants
from stressreg.regulons.activity import ActivityModel
from stressreg.runtime.job import Job, log
from stressreg.terms import LEVEL_SCALES

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files, out = Job(snakemake.log[0], snakemake.config), snakemake.input, snakemake.output
numba.set_num_threads(1)
names, scale = GeneNames.load(files.names), Path(files.scale).read_text()
design = Design.of(read_samples(files.samples), scale in LEVEL_SCALES)
if left_out := design.left_out["samples"].sum():
    log.info("%d samples of mutants are not compared: see %s", left_out, out.left_out)
mutants = Mutants(load_matrix(files.measured), scale, design, names)
effects = mutants.effects(read_table(files.regulons) if files.regulons else None)
activities = mutants.activities(ActivityModel.load(files.model) if files.model else None)
job.write(names.beside(effects, "gene"), out.effects)
job.write(names.beside(activities, "tf"), out.activities)
job.write(design.left_out, out.left_out)
