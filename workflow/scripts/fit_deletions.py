from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.expression.stored import write_record
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, write_table
from stressreg.knockouts.advice import confidence
from stressreg.knockouts.experiments import load_experiments, panel_experiments
from stressreg.knockouts.learning import Learner, coefficients
from stressreg.knockouts.mutants.comparisons import as_experiments
from stressreg.knockouts.perturbations import Perturbations
from stressreg.knockouts.trials import Trials, undeclared
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.evidence import read_evidence
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files, params = Job(snakemake.log[0], snakemake.config), snakemake.input, snakemake.params
names, arrays, sheet = (
    GeneNames.load(files.names),
    load_matrix(files.arrays),
    read_samples(files.samples),
)
evidence, compendium = read_evidence(*files.evidence), Compendium.load(*files.compendium)
learner = Learner(evidence, compendium, params.standard, params.followers, params.selective, names)
panel = panel_experiments(params.panel, names)
without_panel = learner.clues(params.panel["overlaps"])
fitted = coefficients(without_panel, panel)
log.info("without stress: %s", fitted[""])
method = learner.method(learner.clues({}), {"": fitted[""]})
method.deletions.save(snakemake.output.model)
write_record(
    snakemake.output.record, snakemake.output.model, files.activities, files.names, files.data
)

known = Perturbations(names, {}, [], [], set(method.activities.tfs))
trials = Trials(learner, fitted, known, params.seed)
experiments = load_experiments(params.experiments, arrays, names)
experiments += as_experiments(undeclared(arrays, params.experiments), sheet, names)
if experiments:
    trials.run(learner.clues(params.overlaps), experiments, params.draws)
effects = pd.concat(trials.effects or [pd.DataFrame(columns=["gene"])])
trials.run(without_panel, panel, draws=3)
write_table(trials.table(), snakemake.output.scores)
write_table(names.beside(effects, "gene"), snakemake.output.effects)
job.write(trials.pooled(), snakemake.output.calibration)
job.write(confidence(method, trials.table(), names), snakemake.output.confidence)
