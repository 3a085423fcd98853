"""How tightly a set of genes moves together, and how often random genes do as well."""

import numpy as np
from scipy.special import bdtrc

_SEEDS, _REFERENCE_GENES = 128, 2000
_FEWEST_SETS, _MOST_SETS, _PAIRS = 200, 4000, 1_000_000


class Balls:
    """`profiles` (genes x conditions) are centred and of unit length.

    The ball around a gene holds a set `share` of any random genes, so it is small in a crowded
    region such as the general stress response and wide around an unusual profile.
    """

    def __init__(self, profiles: np.ndarray, share: float, seed: int) -> None:
        self.profiles, self.seed = profiles, seed
        step = -(-len(profiles) // _REFERENCE_GENES)
        edges, held = [], []
        for block in np.array_split(profiles, step):
            similarity = block @ profiles[::step].T
            edges.append(np.quantile(similarity, 1 - share, axis=1))
            held.append((similarity >= edges[-1][:, None]).mean(axis=1))
        self.edge = np.hstack(edges)
        # Equal profiles can make a ball hold more than its share.
        self._shares, self._counts = np.unique(np.hstack(held), return_counts=True)
        self._random: dict[int, np.ndarray] = {}

    def around(self, centre: int) -> np.ndarray:
        return np.asarray(self.profiles @ self.profiles[centre] >= self.edge[centre])

    def best(self, genes: np.ndarray) -> tuple[int, np.ndarray, float]:
        """The gene whose ball holds most of these, those it holds, and the chance of so many."""
        seeds, inside, scores = (part[0] for part in self._scores(genes[None]))
        best = scores.argmax()
        core, random = genes[inside[best]], self._of_random_sets(len(genes))
        drawn = (1 + (random >= scores[best]).sum()) / (1 + len(random))
        # Random sets cannot resolve a small p. The sum of each ball's binomial tail bounds it.
        tails = bdtrc(len(core) - 2, len(genes) - 1, self._shares)
        bound = len(seeds) * np.average(tails, weights=self._counts)
        return int(seeds[best]), core, float(min(drawn, bound))

    def _scores(self, sets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A seed scores the genes in its ball, and a fraction for how deep inside they lie."""
        seeds = sets[:, :: -(-sets.shape[1] // _SEEDS)]
        margin = self.profiles[seeds] @ self.profiles[sets].mT - self.edge[seeds][..., None]
        inside = margin >= 0
        return seeds, inside, inside.sum(axis=2) + margin.clip(0).mean(axis=2) / 3

    def _of_random_sets(self, size: int) -> np.ndarray:
        if size not in self._random:
            rng, genes = np.random.default_rng([self.seed, size]), len(self.profiles)
            wanted = np.clip(_PAIRS // size**2, _FEWEST_SETS, _MOST_SETS)
            deals = (
                rng.permutation(genes)[genes % size :].reshape(-1, size)
                for _ in range(-(-wanted // (genes // size)))
            )
            self._random[size] = np.hstack([self._scores(sets)[2].max(axis=1) for sets in deals])
        return self._random[size]
