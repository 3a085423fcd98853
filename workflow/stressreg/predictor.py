"""Predictions from a finished study, for new samples and new promoters."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.data import ratios
from stressreg.data.library import Library
from stressreg.data.names import GeneNames
from stressreg.data.promoters import encode
from stressreg.errors import InputError, some
from stressreg.expression.neural.model import Model
from stressreg.expression.scaling import check_levels
from stressreg.expression.stored import model_files, regulators_of
from stressreg.io.expression import Expression
from stressreg.io.layout import genes_in_columns
from stressreg.io.matrix import Matrix
from stressreg.io.scales import checked_scale
from stressreg.knockouts.perturbations import Perturbation, Perturbations
from stressreg.knockouts.sequence import BySequence, Simulator
from stressreg.knockouts.tables import long_table
from stressreg.terms import LEVEL_SCALES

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
        if isinstance(expression, pd.DataFrame):
            expression = _from_frame(expression, scale, self.perturbations)
        levels = regulator_levels(expression, self.perturbations, reference)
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


def gene_test(known: Perturbations) -> Callable[[str], bool]:
    """Whether a label names one of the study's genes. A regulator may lack an annotation."""
    regulators = set(known.regulators)
    return lambda label: label in regulators or known.names.knows(label)


def _from_frame(frame: pd.DataFrame, scale: str, known: Perturbations) -> Expression:
    frame = frame.rename(index=str, columns=str)
    if frame.empty:
        raise InputError("the table is empty")
    if genes_in_columns(Matrix(frame, "gene", []), (), gene_test(known), "the table"):
        log.info("took the columns for genes")
        frame = frame.T
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise InputError(f"the table has several samples named {some(repeated)}")
    try:
        values = frame.astype(np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"the table must hold only numbers, with the genes' names as its index ({error})"
        ) from None
    source = "detected" if scale == "auto" else "declared"
    return Expression(values, checked_scale(values, scale, "the table"), [], scale_source=source)


def regulator_levels(
    expression: Expression, known: Perturbations, reference: Sequence[str]
) -> pd.DataFrame:
    """Samples x regulators of log2 ratios."""
    log.info("%s", expression.describe())
    reference = [reference] if isinstance(reference, str) else list(map(str, reference))
    if absent := [name for name in reference if name not in expression.values]:
        raise InputError(f"the reference {some(absent)} is not among {some(expression.values)}")
    if expression.scale in LEVEL_SCALES and not reference:
        raise InputError(
            f"the table holds {expression.scale}, not log ratios. Name its unstressed samples "
            "with --reference, or the true scale with --scale"
        )
    if set(reference) == set(expression.values):
        raise InputError("--reference names every sample, which leaves none to predict")
    values = known.names.resolve_rows(expression.values, "expression table").values
    log.info("knew %d of %d genes by name", sum(map(gene_test(known), values.index)), len(values))
    values = ratios.to_log2(values, expression.scale)
    if reference:
        values = values.sub(values[reference].mean(axis=1), axis=0).drop(columns=reference)
    levels = values.reindex(known.regulators).T
    check_levels(levels.rename(columns=known.names.label))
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
