from typing import TYPE_CHECKING

from stressreg.io.store import save_matrix
from stressreg.regulons.evidence import binding_matrix, read_evidence
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
evidence = read_evidence(snakemake.input.evidence)
used = evidence[evidence["source"].isin(snakemake.params.sources)]
save_matrix(binding_matrix(used), snakemake.output[0])
