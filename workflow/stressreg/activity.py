"""TF activities of new samples, from a finished study's regulons. Nothing here starts Keras."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.new_samples import GeneTest, as_expression, check_ratios, gene_test, new_ratios
from stressreg.expression.stored import regulon_files
from stressreg.io.expression import Expression
from stressreg.regulons.activity import ActivityModel

log = logging.getLogger(__name__)


def tf_activities(
    results: Path | str,
    expression: pd.DataFrame | Expression,
    reference: Sequence[str] = (),
    scale: str = "auto",
    centre: bool = False,
) -> pd.DataFrame:
    """One row for each TF and sample: `activity` and `z` are positive where its targets rise.

    `results` is a study's folder, such as `results/gasch2000`. Only `models/` is read.
    `expression` is genes x samples, or the reverse. Counts and intensities need `reference`, the
    unstressed samples, or `centre`, which compares each gene with its mean over all samples.
    `scale` says what a DataFrame holds, in place of a guess.
    """
    study = StoredRegulons.from_files(*regulon_files(results))
    return study.activities(as_expression(expression, scale, study.is_gene), reference, centre)


@dataclass(frozen=True)
class StoredRegulons:
    """A study's model of activities, with its gene names."""

    model: ActivityModel
    names: GeneNames

    @classmethod
    def from_files(cls, model: str, gene_names: str) -> "StoredRegulons":
        return cls(ActivityModel.load(model), GeneNames.load(gene_names))

    @cached_property
    def is_gene(self) -> GeneTest:
        return gene_test(self.names, self.model.genes.tolist())

    def activities(
        self, expression: Expression, reference: Sequence[str], centre: bool
    ) -> pd.DataFrame:
        ratios = new_ratios(expression, self.names, self.is_gene, reference, bool(centre))
        ratios = ratios.reindex(self.model.genes)
        check_ratios(ratios, "values", self.names)
        found = ratios.notna().any(axis=1).sum()
        log.info("found %d of the regulons' %d genes", found, len(ratios))
        return self.names.beside(self.model.table(self.model.estimate(ratios).columns()), "tf")
