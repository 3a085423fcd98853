from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.expression.stored import write_record
from stressreg.io.store import write_table
from stressreg.regulons import edges
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.evidence import of_known_tfs, read_evidence
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.weighting import activity_model
from stressreg.runtime.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files, out = Job(snakemake.log[0], snakemake.config), snakemake.input, snakemake.output
evidence = of_known_tfs(read_evidence(*files.evidence), snakemake.params.followers)
names, compendium = GeneNames.load(files.names), Compendium.load(*files.compendium)
regulons = fit_regulons(evidence, compendium, snakemake.params.standard)
log.info("%d TFs; probabilities are against %s", len(regulons.planes.tfs), regulons.standard)
model = activity_model(regulons, compendium, names.label)
model.save(out.model)
write_record(out.record, out.model, files.names, files.data)
pairs = names.beside(edges.edge_table(regulons), "tf", "gene")
tfs = edges.tf_table(regulons, model.families).assign(standard=regulons.standard)
job.write(pairs, out.regulons)
job.write(names.beside(tfs, "tf"), out.tfs)
write_table(edges.decoupler_table(edges.likely_edges(pairs), tfs), out.decoupler)
edges.write_graph(edges.likely_edges(pairs), out.graph, job.simulated)
