import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.interpret.chance import q_against_chance
from stressreg.interpret.filters import strongest_segments, weight_matrix
from stressreg.interpret.motifs import Discovery, Learned, match_motifs
from stressreg.io.motifs import Motif
from stressreg.plots import motifs


def test_planted_motifs_are_named_and_untrained_filters_are_not():
    rng = np.random.default_rng(0)
    sites = rng.integers(4, size=(30, 8))
    promoters = rng.integers(4, size=(300, 80), dtype=np.uint8)
    promoters[:100, 10:18], promoters[100:200, 40:48] = sites[:2]
    library = [Motif(f"TF{i}", 0.02 + 0.92 * np.eye(4)[site]) for i, site in enumerate(sites)]
    names = GeneNames.of_rows(motif.name for motif in library)
    kernels = {f"draw{i}": rng.standard_normal((8, 4, 20), np.float32) for i in range(21)}
    kernels["cistrans"] = kernels.pop("draw20")
    kernels["cistrans"][..., :6] = np.eye(4)[sites[[0, 1] * 3]].transpose(1, 2, 0)
    learned = [
        Learned(model, i, weight_matrix(bases), -40, 8)
        for model, kernel in kernels.items()
        for i, bases in enumerate(strongest_segments(kernel, promoters).bases)
    ]
    by_chance = Discovery(pd.Series(), learned).by_chance(promoters, 0)
    table, logos = match_motifs(learned, library, names, None, by_chance)

    own, draws = table[table["model"] == "cistrans"], table[table["model"] != "cistrans"]
    assert set(own["family"].dropna()) == set(own["match"][own["passes"]]) == {"TF0", "TF1"}
    assert draws["model"][draws["q"] <= 0.05].nunique() > 10
    assert draws["model"][draws["family"].notna()].nunique() <= 2
    best = table[table["best"]]
    assert best["passes"].equals(best["label"].notna())

    noise = draws[~draws["passes"]].assign(model="cistrans", family="")
    assert motifs.logos(noise, logos).texts[0].get_text().startswith("No filter")


def test_what_a_shuffled_model_matches_too_is_no_finding():
    untrained, rest = {8: np.linspace(1e-3, 1, 1000)}, [0.5] * 10

    def passing(shuffled):
        p = {"cistrans": [1e-8] * 4 + [1e-5] * 6 + rest, "shuffled": shuffled + rest}
        filters = pd.DataFrame(p).melt(var_name="model", value_name="p").assign(width=8)
        return filters["model"][q_against_chance(filters, untrained) <= 0.05].tolist()

    assert passing(rest) == ["cistrans"] * 10
    assert passing([1e-5] * 10) == ["cistrans"] * 4
