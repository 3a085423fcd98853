from typing import TYPE_CHECKING

from stressreg.data.library import load_motifs
from stressreg.data.names import GeneNames
from stressreg.data.sites import motifs_by_tf
from stressreg.io.store import load_matrix
from stressreg.regulons.evidence import save_evidence
from stressreg.regulons.occupancy import motif_evidence
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
names = GeneNames.load(snakemake.input.names)
by_tf = motifs_by_tf(load_motifs(snakemake.input.motifs[0], names), names)
evidence = motif_evidence(
    snakemake.params.source,
    {tf: motifs for tf, motifs in by_tf.items() if names.knows(tf)},
    load_matrix(snakemake.input.promoters),
)
save_evidence(evidence, snakemake.output[0])
