"""The `shuffled` control: `cistrans` from random filters on shuffled values, until it stalls."""

from dataclasses import replace

from stressreg.expression.cistrans import fit as cistrans
from stressreg.expression.neural.model import Model
from stressreg.expression.neural.setup import NO_MOTIFS, History, Setup


def fit(setup: Setup) -> tuple[Model, History]:
    task, settings = setup.task.shuffled(setup.seed), setup.settings | {"patience": 3}
    return cistrans.fit(replace(setup, task=task, settings=settings, known=NO_MOTIFS))
