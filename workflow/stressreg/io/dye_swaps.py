"""Two-colour arrays that were hybridised the other way round than their replicates."""

import re
from collections import Counter, defaultdict

import pandas as pd

from stressreg.io.geo import Preamble

_CALLED_SWAP = re.compile(r"swap|flip|revers", re.IGNORECASE)
_CLEAR_R = 0.5


def inverted_arrays(logs: pd.DataFrame, preamble: Preamble) -> dict[str, str]:
    """The arrays of log ratios to turn round, each with an array that it then agrees with.

    The channels say which arrays are swaps, but not whether the submitter has turned them round
    already. The values say that: an array's own if they are clear, and otherwise those of all
    the arrays that are swapped in the same way.
    """
    channels = {name: c for name, c in preamble.channels.items() if name in logs}
    comparisons = defaultdict(list)
    for name, c in channels.items():
        comparisons[frozenset((c.first, c.second))].append(name)
    swaps = []
    evidence: dict[tuple[bool, bool], float] = defaultdict(float)
    for names in comparisons.values():
        lead = _lead(names, preamble)
        usual = channels[lead]
        mean = logs[[name for name in names if channels[name] == usual]].mean(axis=1)
        for name in (name for name in names if channels[name] != usual):
            way = (channels[name].first != usual.first, channels[name].dye != usual.dye)
            pair = pd.DataFrame({"swap": logs[name].to_numpy(), "usual": mean.to_numpy()})
            swaps.append((name, lead, way, pair.corr().iloc[0, 1]))
            evidence[way] += pair.cov().fillna(0).iloc[0, 1]
    return {
        name: lead
        for name, lead, way, r in swaps
        if r < -_CLEAR_R or (evidence[way] < 0 and not _clearly_agrees(logs[name], r))
    }


def _clearly_agrees(array: pd.Series, r: float) -> bool:
    """Arrays of two like samples share the dyes' bias, which is small and says nothing."""
    return bool(r > _CLEAR_R and (array.abs() > 1).mean() > 0.05)


def _lead(names: list[str], preamble: Preamble) -> str:
    """The array that sets a comparison's direction: of the usual layout, or else the first."""
    layouts = Counter(preamble.channels[name] for name in names)
    opening = next(iter(preamble.channels.values()))

    def rank(name: str) -> tuple[bool, int, bool]:
        own = preamble.channels[name]
        like_opening = own.first == opening.first or own.second == opening.second
        return not _CALLED_SWAP.search(preamble.titles.get(name, "")), layouts[own], like_opening

    return max(names, key=rank)
