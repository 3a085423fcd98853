"""Predictions from a finished study, for new samples and new promoters."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.data.library import Library
from stressreg.data.names import GeneNames
from stressreg.data.new_samples import as_expression, check_ratios, gene_test, new_ratios
from stressreg.data.promoters import encode
from stressreg.errors import InputError, some
from stressreg.expression.neural.model import Model
from stressreg.expression.stored import model_files, regulators_of
from stressreg.io.expression import Expression
from stressreg.knockouts.perturbations import Perturbation, Perturbations
from stressreg.knockouts.sequence import BySequence, Simulator
from stressreg.knockouts.tables import long_table

log = logging.getLogger(__name__)

MIN_REGULATOR_SHARE = 0.5


@dataclass(frozen=True)
class Predictor:
    """A trained model, with the study's gene names and motifs."""

    model: Model
    perturbations: Perturbations

    @classmethod
    def load(cls, results: Path | str, model: str | None = None) -> "Predictor":
        """`results` is a study's folder, such as `results/gasch2000`. Only `models/` is read.

        `model` is by default `cistrans`, or `paper_cnn` if the latest run trained no other network.
        """
        return cls.from_files(*model_files(results, model))

    @classmethod
    def from_files(cls, network: str, gene_names: str, library: str, knockouts: str) -> "Predictor":
        perturbations = load_perturbations(network, gene_names, library, knockouts)
        return cls.of(network, perturbations)

    @classmethod
    def of(cls, network: str, perturbations: Perturbations) -> "Predictor":
        return cls(Model.load(network), perturbations)

    def predict(
        self,
        expression: pd.DataFrame | Expression,
        knockout: str | None = None,
        promoters: Mapping[str, str] | None = None,
        reference: Sequence[str] = (),
        scale: str = "auto",
    ) -> pd.DataFrame:
        """One row for each gene and sample.

        `expression` is genes x samples, or the reverse; only regulators are used. `knockout` is
        TF names joined by commas. `promoters` are sequences by name, each ending at its gene, to
        take the place of the study's genes. `reference` names the unstressed samples, which
        counts and intensities need. `scale` says what a DataFrame holds, in place of a guess.
        """
        perturbation = self.perturbations.get(knockout) if knockout else None
        known = self.perturbations
        table = as_expression(expression, scale, gene_test(known.names, known.regulators))
        levels = regulator_levels(table, known, reference)
        return self.from_levels(levels, perturbation, promoters)

    def from_levels(
        self,
        levels: pd.DataFrame,
        perturbation: Perturbation | None,
        promoters: Mapping[str, str] | None,
    ) -> pd.DataFrame:
        """As `predict`, from the result of `regulator_levels`."""
        model = self.model
        if promoters is None:
            genes, simulator = model.genes, Simulator.of(model)
        else:
            length = model.promoters.shape[1]
            codes = np.array([encode(sequence, length) for sequence in promoters.values()])
            genes, simulator = np.array(list(promoters)), Simulator.of_new(model, codes)
        columns = model.predict(levels.to_numpy(), (simulator.features, simulator.rows))
        if perturbation:
            parts = BySequence(simulator, genes, quiet=False).effects(perturbation, levels.T)
            effects = {part: v.to_numpy() for part, v in parts.items() if part != "predicted"}
            columns |= {"perturbed": columns["predicted"] + effects["effect"]} | effects
        return long_table(genes, levels.index, columns, self.perturbations.names)


def load_perturbations(
    network: str, gene_names: str, library: str, knockouts: str
) -> Perturbations:
    """All that is needed to check a request, read without starting Keras."""
    names = GeneNames.load(gene_names)
    declared = json.loads(Path(knockouts).read_text("utf-8"))
    return Perturbations(
        names, Library.load(library, names).by_tf, regulators_of(network), declared
    )


def regulator_levels(
    expression: Expression, known: Perturbations, reference: Sequence[str]
) -> pd.DataFrame:
    """Samples x regulators of log2 ratios."""
    is_gene = gene_test(known.names, known.regulators)
    values = new_ratios(expression, known.names, is_gene, reference).reindex(known.regulators)
    check_ratios(values, "regulator levels", known.names)
    levels = values.T
    found, total = levels.count(axis=1), levels.shape[1]
    log.info("found %d of the model's %d regulators", levels.notna().any().sum(), total)
    enough = found >= MIN_REGULATOR_SHARE * total
    if not enough.any():
        raise InputError(
            f"too few regulators: no sample has more than {max(found, default=0)} of the "
            f"model's {total} ({some(levels.columns, 3)}), and half are needed"
        )
    if not enough.all():
        log.warning(
            "left out samples with under half the regulators: %s", some(found.index[~enough], 200)
        )
    return levels[enough]
