"""The networks by name."""

from dataclasses import replace

from stressreg.expression.cistrans import fit as cistrans_fit
from stressreg.expression.cistrans.fit import NO_MOTIFS, KnownMotifs
from stressreg.expression.neural.model import Model
from stressreg.expression.neural.setup import Fitter, History
from stressreg.expression.paper_cnn import fit as paper_cnn_fit


def fit(name: str, fitter: Fitter, known: KnownMotifs = NO_MOTIFS) -> tuple[Model, History]:
    """`shuffled` is `cistrans` from random filters on shuffled values, until it stalls."""
    if name == "paper_cnn":
        return paper_cnn_fit.fit(fitter)
    if name == "shuffled":
        task, settings = fitter.task.shuffled(fitter.seed), fitter.settings | {"patience": 3}
        fitter, known = replace(fitter, task=task, settings=settings), NO_MOTIFS
    return cistrans_fit.fit(fitter, known)
