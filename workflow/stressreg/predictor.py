"""Predictions from a finished study, for new samples and new promoters."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from stressreg.data import ratios
from stressreg.data.library import Library
from stressreg.data.names import GeneNames
from stressreg.data.perturbations import Perturbations
from stressreg.data.promoters import encode
from stressreg.errors import InputError, some
from stressreg.io.expression import Expression, checked_scale
from stressreg.terms import LEVEL_SCALES, NETWORKS

if TYPE_CHECKING:
    from stressreg.expression.model import Model

log = logging.getLogger(__name__)

MIN_REGULATOR_SHARE = 0.5


@dataclass(frozen=True)
class Predictor:
    """A trained model, with the study's gene names and motifs."""

    model: "Model"
    perturbations: Perturbations

    @classmethod
    def load(cls, results: Path | str, model: str | None = None) -> "Predictor":
        """`results` is a study's folder, such as `results/gasch2000`. Only `models/` is read.

        `model` is by default `cistrans`, or `paper_cnn` if the study has no other network.
        """
        folder = Path(results, "models")
        choices = [f"full/{name}-0.npz" for name in ([model] if model else NETWORKS)]
        network = next((file for file in choices if (folder / file).exists()), choices[0])
        files = [network, "names.tsv", "motifs.json", "knockouts.json"]
        if absent := [file for file in files if not (folder / file).exists()]:
            raise InputError(f"{folder}: lacks {some(absent)}. Give the folder of a finished run")
        return cls.from_files(*(str(folder / file) for file in files))

    @classmethod
    def from_files(cls, network: str, gene_names: str, library: str, knockouts: str) -> "Predictor":
        from stressreg.expression.model import Model  # Starts Keras, which takes seconds.

        model, names = Model.load(network), GeneNames.load(gene_names)
        motifs = Library.load(library, names).by_tf
        declared = json.loads(Path(knockouts).read_text("utf-8"))
        return cls(model, Perturbations(names, motifs, model.regulators.tolist(), declared))

    def predict(
        self,
        expression: pd.DataFrame | Expression,
        knockout: str | None = None,
        promoters: Mapping[str, str] | None = None,
        reference: Sequence[str] = (),
        scale: str = "auto",
    ) -> pd.DataFrame:
        """One row for each gene and sample.

        `expression` is genes x samples, of which only the regulators are used. `knockout` is TF
        names joined by commas. `promoters` are sequences by name, each ending at its gene, to
        take the place of the study's genes. `reference` names the unstressed samples, which
        counts and intensities need. `scale` says what a DataFrame holds, if detection errs.
        """
        from stressreg.interpret.knockout import Simulator, long_table

        perturbation = self.perturbations.get(knockout) if knockout else None
        if isinstance(expression, pd.DataFrame):
            values = expression.rename(index=str).astype(np.float32)
            expression = Expression(values, checked_scale(values, scale, "the table"), [])
        levels, model = self._levels(expression, list(reference)), self.model
        if promoters is None:
            genes, simulator = model.genes, Simulator.of(model)
        else:
            length = model.promoters.shape[1]
            codes = np.array([encode(sequence, length) for sequence in promoters.values()])
            genes, simulator = np.array(list(promoters)), Simulator.of_new(model, codes)
        columns = model.predict(levels.to_numpy(), (simulator.features, simulator.rows))
        if perturbation:
            effects = simulator.effects(perturbation, levels.to_numpy())
            del effects["predicted"]
            columns |= {"perturbed": columns["predicted"] + effects["effect"]} | effects
        table = long_table(genes, levels.index.to_numpy(), columns)
        return self.perturbations.names.beside(table, "gene")

    def _levels(self, expression: Expression, reference: list[str]) -> pd.DataFrame:
        """Samples x regulators of log2 ratios."""
        if absent := [name for name in reference if name not in expression.values]:
            raise InputError(f"the reference {some(absent)} is not among {some(expression.values)}")
        if expression.scale in LEVEL_SCALES and not reference:
            raise InputError(
                f"the table holds {expression.scale}, not log ratios. Name its unstressed samples "
                "with --reference, or the true scale with --scale"
            )
        values = self.perturbations.names.resolve_rows(expression.values, "expression table").values
        values = ratios.to_log2(values, expression.scale)
        if reference:
            values = values.sub(values[reference].mean(axis=1), axis=0).drop(columns=reference)
        levels = values.reindex(self.model.regulators).T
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
                "left out samples with under half the regulators: %s",
                some(found.index[~enough], 200),
            )
        return levels[enough]
