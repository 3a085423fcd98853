from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.data.splits import SPLITS
from stressreg.expression.dealer import Dealer
from stressreg.io.samples import read_samples
from stressreg.io.store import load_matrix, read_table, save_matrix
from stressreg.runtime.job import Job
from stressreg.terms import LEVEL_SCALES

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
given, params, wildcards = snakemake.input, snakemake.params, snakemake.wildcards
dealer = Dealer(
    read_samples(given.samples),
    read_table(given.genes).set_index("gene")["group"],
    list(read_table(given.regulators)["gene"]),
    load_matrix(given.promoters),
    params.folds,
    params.seed,
    params.centre and Path(given.scale).read_text() in LEVEL_SCALES,
)
task, answers = dealer.deal(
    SPLITS[wildcards.split], load_matrix(given.matrix), int(wildcards.fold), params.withheld
)
task.save(snakemake.output.task)
save_matrix(answers, snakemake.output.answers)
