from typing import TYPE_CHECKING

import pandas as pd

from stressreg.data.folds import promoter_groups
from stressreg.data.names import GeneNames
from stressreg.data.regulators import choose_regulators, modelled_genes
from stressreg.io.store import load_matrix, write_table
from stressreg.regulons.evidence import read_evidence
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
arrays, promoters, names = (
    load_matrix(snakemake.input.arrays),
    load_matrix(snakemake.input.promoters),
    GeneNames.load(snakemake.input.names),
)
evidence = read_evidence(*paths) if (paths := snakemake.input.evidence) else None
regulators = choose_regulators(dict(snakemake.input.items()), arrays, names, evidence)
genes = modelled_genes(arrays, promoters.index, regulators)
groups = promoter_groups(promoters.loc[genes].to_numpy(), snakemake.params.folds)
log.info(
    "%d of %d genes are modelled, from %d regulators", len(genes), len(arrays), len(regulators)
)
write_table(pd.DataFrame({"gene": regulators}), snakemake.output.regulators)
job.write(
    names.beside(pd.DataFrame({"gene": genes, "group": groups}), "gene"), snakemake.output.genes
)
