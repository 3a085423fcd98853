from typing import TYPE_CHECKING

from stressreg.report.claims import compare
from stressreg.runtime.job import Job
from stressreg.study.claims import read_claims

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job = Job(snakemake.log[0], snakemake.config)
claims = read_claims(snakemake.input.claims) if snakemake.input.get("claims") else []
job.write(
    compare(claims, dict(zip(snakemake.params.tables, snakemake.input.tables, strict=True))),
    snakemake.output[0],
)
