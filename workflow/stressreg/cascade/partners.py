"""Candidate heterodimers: a module's TF and a partner that is always there."""

import itertools

import numpy as np
import pandas as pd

from stressreg.cascade.upstream import Cascade, build_cascade

CONSTITUTIVE_SHARE = 0.95


def judge_pair(
    tf: str, partner: str, pairs: set[tuple[str, str]], tested: pd.Index, expression: pd.DataFrame
) -> dict[str, object]:
    """The paper's rule: the two interact, and the partner has binding data and is constitutive."""
    levels = expression.reindex([partner]).iloc[0].dropna()
    steady = float((levels.abs() <= 1).mean()) if len(levels) else 0.0
    interacts, has_binding = (tf, partner) in pairs, partner in tested
    return {
        "interacts": interacts,
        "has_binding_data": has_binding,
        "within_twofold": steady,
        "passes_rule": interacts and has_binding and steady >= CONSTITUTIVE_SHARE,
    }


def random_partners(
    dimer: Cascade,
    partner: str,
    upstream: Cascade,
    gene: str,
    avoid: set[str],
    count: int,
    rng: np.random.Generator,
) -> list[Cascade]:
    """`dimer` with its partner replaced by TFs that bring as many upstream TFs, hence weights."""
    size = len(dimer[partner])
    rest = {tf: inputs for tf, inputs in dimer.items() if tf != partner}
    others = (
        build_cascade([str(tf)], upstream, gene, size)
        for tf in rng.permutation(sorted(upstream.keys() - avoid - dimer.keys()))
    )
    fitting = (rest | other for other in others if [*map(len, other.values())] == [size])
    return list(itertools.islice(fitting, count))
