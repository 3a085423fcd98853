from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.io.store import load_matrix, read_table
from stressreg.report.lookup import gene_profiles
from stressreg.report.page import Report
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
tables = {Path(path).stem: read_table(path) for path in snakemake.input.tables}
figures = list(zip(snakemake.params.figures, snakemake.input.figures, strict=True))
profiles = gene_profiles(
    load_matrix(snakemake.input.means),
    tables["conditions"],
    read_table(snakemake.input.names),
    *snakemake.input.profiles,
)
report = Report(
    snakemake.params.settings, snakemake.params.skipped, tables, list(snakemake.input.sources)
)
Path(snakemake.output[0]).write_text(report.render(figures, profiles), "utf-8")
