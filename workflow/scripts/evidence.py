from dataclasses import replace
from typing import TYPE_CHECKING

from stressreg.data.names import GeneNames
from stressreg.io.annotation import read_annotation
from stressreg.io.peaks import is_peak_file
from stressreg.regulons.evidence import Source, load_evidence, save_evidence
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
files = snakemake.input.get("files", [])
files = [files] if isinstance(files, str) else list(files)
sources = [
    replace(Source(**entry), file=str(file))
    for entry, file in zip(snakemake.params.sources, files, strict=True)
]
annotation = snakemake.input.get("annotation")
evidence = load_evidence(
    sources,
    GeneNames.load(snakemake.input.names),
    read_annotation(annotation) if annotation and any(map(is_peak_file, files)) else None,
    snakemake.params.promoter_length,
)
save_evidence(evidence, snakemake.output[0])
