from typing import TYPE_CHECKING

from stressreg.cascade.upstream import rank_upstream
from stressreg.data.names import GeneNames
from stressreg.io.store import load_matrix
from stressreg.regulons.evidence import read_evidence, regulation_pairs
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
names = GeneNames.load(snakemake.input.names)
evidence = read_evidence(snakemake.input.evidence)
ranked = rank_upstream(
    regulation_pairs(evidence[evidence["source"].isin(snakemake.params.sources)]),
    load_matrix(snakemake.input.sites),
    load_matrix(snakemake.input.binding),
)
job.write(names.beside(ranked, "source", "target"), snakemake.output[0])
