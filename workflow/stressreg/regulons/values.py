"""What an edge's number means, and which pairs count as present."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from stressreg.io.edges import EdgeList
from stressreg.regulons.columns import Columns, tf_effect
from stressreg.regulons.source import Source

BINDING_P, SIGNIFICANT_P, DELETION_EFFECT = 0.001, 0.05, 0.5
SMALLEST_P = 1e-300


@dataclass(frozen=True)
class Scored:
    """`edges` has `source`, `target`, `strength`, `sign`, `present` and `p`.

    `reading` says in words what the values were taken as.
    """

    edges: pd.DataFrame
    reading: str


def score_matrix(matrix: pd.DataFrame, source: Source) -> Scored:
    """From genes x TFs. Gaps make no rows, and zeros make rows only as p-values."""
    if source.column:
        raise source.unclear("is a matrix, in which every cell is a value", "no `column:`")
    cells = matrix.to_numpy()
    filled = ~np.isnan(cells)
    meaning = _meaning(cells[filled], "auto", source, "the matrix")
    rows, columns = np.nonzero(filled if meaning == "p_value" else filled & (cells != 0))
    numbers = cells[rows, columns]
    if numbers.dtype == np.float32:
        # Back to the digits in the file, so that a p of 0.001 is not above a threshold of 0.001.
        codes, distinct = pd.factorize(numbers)
        numbers = distinct.astype(str).astype(float)[codes]
    pairs = pd.DataFrame({"source": matrix.columns[columns], "target": matrix.index[rows]})
    return _score(pairs, numbers, meaning, source, "the matrix", cells.size)


def score_list(edges: EdgeList, source: Source) -> Scored:
    columns, pairs = Columns(edges, source), edges.pairs
    label = columns.value_column()
    if label is None or (label not in columns.roles and source.values in ("auto", "sign")):
        signs = columns.signs(label)
        if signs is None and (label or source.values not in ("auto", "listed")):
            raise source.unclear(
                f"found no {'signs in ' + label if label else 'column of ' + source.values}",
                "the right `column:`, or `values: listed`",
            )
        listed = _score(pairs, np.ones(len(pairs)), "listed", source, "the list", 0)
        if signs is None:
            return listed
        return Scored(listed.edges.assign(sign=signs), f"{listed.reading}, with signs")
    numbers = columns.numbers(label)
    where = label if label.startswith("column ") else f"column {label}"
    meaning = _meaning(numbers[~np.isnan(numbers)], columns.meaning(label), source, where)
    possible = pairs["source"].nunique() * pairs["target"].nunique()
    scored = _score(pairs, numbers, meaning, source, where, possible)
    table, reading = scored.edges, scored.reading
    if meaning not in ("sign", "effect") and (signs := columns.signs()) is not None:
        table["sign"], reading = signs, f"{reading}, with signs"
    tests = columns.having("adjusted", "p_value")
    if meaning == "effect" and tests and source.kind != "binding":
        table["p"] = columns.numbers(tests[0])
        table["present"] &= table["p"] <= SIGNIFICANT_P
        reading += f" and {tests[0]} <= {SIGNIFICANT_P}"
    if empty := np.isnan(numbers).sum():
        reading += f", leaving out {empty} rows without a value"
    return Scored(table[~np.isnan(numbers) & ((numbers != 0) | (meaning == "p_value"))], reading)


def _meaning(numbers: np.ndarray, headed: str, source: Source, where: str) -> str:
    """The declared meaning, or the header's, or the only one that the numbers allow."""
    if not len(numbers):
        raise source.unclear(f"{where} holds no number", "another `column:`")
    low, high = numbers.min(), numbers.max()
    holds = f"{where} holds values from {low:g} to {high:g}"
    meaning: str = source.values
    if meaning == "auto":
        if headed != "p_value" and np.isin(numbers, (-1, 0, 1)).all():
            meaning = "sign" if low < 0 or headed == "sign" else "listed"
        elif headed != "auto":
            meaning = "effect" if headed == "weight" and low < 0 else headed
        elif low < 0 and source.kind == "deletion":
            meaning = "effect"
        elif low >= 0 and high <= 1 and _like_p_values(numbers):
            meaning = "p_value"
        else:
            raise source.unclear(
                f"{holds}, and nothing says whether high or low is strong",
                "`values:` (p_value, weight, rank, effect or listed)",
            )
    if meaning in ("p_value", "rank") and not 0 <= low <= high <= 1:
        raise source.unclear(
            f"{holds}, but a {meaning} lies between 0 and 1", "other `values:` or another `column:`"
        )
    if meaning == "weight" and low < 0:
        raise source.unclear(f"{holds}, but a weight is never negative", "`values: effect`")
    return meaning


def _like_p_values(numbers: np.ndarray) -> bool:
    """Tests of all pairs spread over 0 to 1 and pile up just above 0.

    Weights have their bulk near 0 or no such pile, and ranks are even.
    """
    pile, beside, top = (
        int(np.count_nonzero((numbers > low) & (numbers <= high)))
        for low, high in ((0, 0.001), (0.001, 0.011), (0.999, 0.9999999))
    )
    return bool(np.median(numbers) >= 0.25 and pile > 2 * max(beside / 10, top, 1))


def _score(
    pairs: pd.DataFrame,
    numbers: np.ndarray,
    meaning: str,
    source: Source,
    where: str,
    possible: int,
) -> Scored:
    """`possible` is the number of TFs times the number of genes."""
    threshold, size = source.threshold, np.abs(numbers)
    sign = tf_effect(numbers, source) if meaning in ("sign", "effect") else 0
    if meaning == "p_value":
        if threshold is None:
            threshold = BINDING_P if source.kind == "binding" else SIGNIFICANT_P
        strength = np.abs(np.log10(np.maximum(numbers, SMALLEST_P)))
        edges = pairs.assign(strength=strength, sign=0, present=numbers <= threshold, p=numbers)
        return Scored(edges, f"{where} as p-values, present at p <= {threshold:g}")
    if meaning in ("listed", "sign"):
        if threshold is not None:
            raise source.unclear(
                f"{where} has no strengths to hold against a threshold",
                "`values:` and `column:`, or without `threshold:`",
            )
        edges = pairs.assign(strength=1.0, sign=sign, present=size > 0, p=np.nan)
        return Scored(edges, f"{where} as {'signs' if meaning == 'sign' else 'listed pairs'}")
    if threshold is None and meaning == "effect" and source.kind == "deletion":
        threshold = DELETION_EFFECT
    # A file that scores most pairs of several TFs has made no choice among them.
    unselected = (
        np.count_nonzero(size > 0) > max(possible / 2, 100) and pairs["source"].nunique() > 2
    )
    if threshold is None and (source.values == "auto" or unselected):
        raise source.unclear(
            f"{where} holds {meaning}s up to {np.nanmax(size):g}, which are no p-values and do not "
            "say which pairs count",
            f"`values: {meaning}` and a `threshold:` (0 counts every pair)",
        )
    present = (size > 0) & (size >= (threshold or 0))
    rule = f"present from {threshold:g}" if threshold else "present unless 0"
    # The first few ranks differ far more than the last few.
    strength = -np.log1p(-size / 1.01) if meaning == "rank" else size
    edges = pairs.assign(strength=strength, sign=sign, present=present, p=np.nan)
    taken = (
        "log2 of deletion over wild type"
        if (meaning, source.kind) == ("effect", "deletion")
        else f"{meaning}s"
    )
    return Scored(edges, f"{where} as {taken}, {rule}")
