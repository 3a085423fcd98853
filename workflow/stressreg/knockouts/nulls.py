"""What a method predicts by chance."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from Bio.Seq import complement

from stressreg.io.motifs import spellings
from stressreg.knockouts.method import Method
from stressreg.knockouts.perturbations import Perturbation
from stressreg.knockouts.regulon import ByRegulon


@dataclass(frozen=True)
class Scrambled:
    """Any method, given other motifs than the TF's. Each call draws new ones."""

    method: Method
    rng: np.random.Generator
    name = "scrambled"

    def effects(
        self, perturbation: Perturbation, response: pd.DataFrame
    ) -> dict[str, pd.DataFrame]:
        parts = self.method.effects(scrambled(perturbation, self.rng), response)
        return {part: parts[part] for part in ("effect", "cis") if part in parts}


@dataclass(frozen=True)
class OtherTf:
    """The prediction for as many TFs of other families. Each call draws new ones."""

    method: ByRegulon
    rng: np.random.Generator
    name = "other_tf"

    def effects(
        self, perturbation: Perturbation, response: pd.DataFrame
    ) -> dict[str, pd.DataFrame]:
        tfs, families = self.method.activities.tfs, self.method.activities.families
        others = tfs[~np.isin(families, families[np.isin(tfs, perturbation.tfs)])]
        drawn = self.rng.permutation(others)[: len(perturbation.tfs)]
        parts = self.method.effects(replace(perturbation, tfs=tuple(drawn)), response)
        return {part: parts[part] for part in ("effect", "p_twofold")}


def scrambled(perturbation: Perturbation, rng: np.random.Generator) -> Perturbation:
    """The same drop in level, with other sites of the same length, vagueness and GC content.

    Shuffling alone would turn AGGGG into words that overlap it, so half the positions also take
    their complement.
    """
    motifs = []
    for motif in perturbation.motifs:
        if motif.consensus:
            letters = rng.permutation(list(spellings(motif.consensus)[0]))
            word = "".join(complement(c) if rng.random() < 0.5 else c for c in letters)
            motifs.append(replace(motif, consensus=word))
        else:
            rows = [
                row[::-1] if rng.random() < 0.5 else row for row in rng.permutation(motif.matrix)
            ]
            motifs.append(replace(motif, matrix=np.array(rows)))
    return replace(perturbation, name="scrambled motifs", motifs=tuple(motifs))
