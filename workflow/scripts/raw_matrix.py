import json
from pathlib import Path
from typing import TYPE_CHECKING

from stressreg.io.expression import read_expression
from stressreg.io.store import save_matrix
from stressreg.job import Job, log

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

Job(snakemake.log[0], snakemake.config)
table = read_expression(
    snakemake.input.expression, snakemake.input.get("platform"), **snakemake.params.table
)
for note in table.notes:
    log.info("%s", note)
save_matrix(table.values, snakemake.output["values"])
Path(snakemake.output.reading).write_text(json.dumps({"scale": table.scale, "notes": table.notes}))
