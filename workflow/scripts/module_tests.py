from typing import TYPE_CHECKING

import pandas as pd

from stressreg.cascade.middle_layer import without_coexpression
from stressreg.cascade.module_tests import ModuleTests
from stressreg.io.store import load_matrix, read_table
from stressreg.regulons.activity import ActivityModel
from stressreg.regulons.evidence import read_evidence
from stressreg.runtime.job import Job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

job, files, params = Job(snakemake.log[0], snakemake.config), snakemake.input, snakemake.params
upstream = files.get("upstream")
tests = ModuleTests(
    without_coexpression(ActivityModel.load(files.model), read_evidence(*files.evidence)),
    load_matrix(files.means),
    read_table(files.conditions),
    read_table(upstream) if upstream else pd.DataFrame(columns=["source", "target"]),
    params.upstream_per_tf,
    params.max_delay,
    params.seed,
)
job.write(tests.table(read_table(files.modules)), snakemake.output[0])
