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
from stressreg.io.expression import LEVEL_SCALES, Expression, checked_scale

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
    def load(cls, results: Path | str, model: str = "cistrans") -> "Predictor":
        """`results` is a study's folder, such as `results/gasch2000`. Only `models/` is read."""
        folder = Path(results, "models")
        files = [f"full/{model}-0.npz", "names.tsv", "motifs.json", "knockouts.json"]
        if absent := [file for file in files if not (folder / file).exists()]:
            raise InputError(f"{folder}: lacks {some(absent)}. Give the folder of a finished run")
        from stressreg.expression.model import Model  # Starts Keras, which takes seconds.

        trained, names = Model.load(folder / files[0]), GeneNames.load(folder / files[1])
        motifs = Library.load(folder / files[2], names).by_tf
        declared = json.loads((folder / files[3]).read_text("utf-8"))
        return cls(trained, Perturbations(names, motifs, trained.regulators.tolist(), declared))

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
        genes, codes, simulator = model.genes, None, Simulator.of(model)
        if promoters is not None:
            length = model.promoters.shape[1]
            genes = np.array(list(promoters))
            codes = np.array([encode(sequence, length) for sequence in promoters.values()])
            simulator = Simulator.of_new(model, codes)
        columns = model.predict(levels.to_numpy(), codes)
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
