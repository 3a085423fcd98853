"""Which column of an edge list holds the value, and what its header says the value is."""

import logging
import re

import numpy as np
import pandas as pd

from stressreg.errors import some
from stressreg.io.edges import EdgeList, column_numbers, holds_numbers
from stressreg.io.numbers import MISSING
from stressreg.regulons.source import Source

log = logging.getLogger(__name__)

# Headers are compared as lower-case words. The first pattern that fits decides.
_HEADERS = {
    "weight": r".*\b(neg|minus)? ?log ?(10)? ?[pq]( ?val(ue)?|adj)?\b.*",
    "adjusted": r".*\b(p ?(val(ue)?)? ?adj(ust(ed)?)?|(adj(usted)?|corrected) ?p( ?val(ue)?)?"
    r"|fdr|q ?val(ue)?s?|bonferroni)\b.*|q",
    "p_value": r"(.* )?p( ?val(ue)?s?)?|.*\bp ?val(ue)?s?\b.*",
    "sign": r"sign|mor|mode( of regulation)?|regulation|direction|beta sign sum",
    "effect": r".*\b(lfc|log ?2? ?(fc|fold ?change|ratio))\b.*|effect( size)?|beta|coef(ficient)?"
    r"|coef mean|rho|cor(r|relation)?",
    "score": r".*(weight|score|importance|confidence|probability|posterior|likelihood|strength).*"
    r"|mi|signal( ?value)?",
    "label": r".*\b(ids?|pmids?|pubmed|entrez|year|start|end|position|taxon|index|references?)\b.*",
}
_MEANINGS = {"adjusted": "p_value", "score": "weight"}
_TF_EFFECT = {
    **dict.fromkeys(("activation", "activator", "activates", "activate", "activating"), 1),
    **dict.fromkeys(("induction", "induces", "stimulation", "positive"), 1),
    **dict.fromkeys(("repression", "repressor", "represses", "repress", "repressing"), -1),
    **dict.fromkeys(("inhibition", "inhibitor", "inhibits", "negative"), -1),
    **dict.fromkeys(("unknown", "dual", "both", "+-", "-+", "+/-", "?"), 0),
}
_CHANGE = {"+": 1, "up": 1, "-": -1, "\u2212": -1, "down": -1}


class Columns:
    """The columns beside an edge list's genes."""

    def __init__(self, edges: EdgeList, source: Source) -> None:
        self.cells, self.numbering, self.source = edges.columns, edges.numbering, source
        self.roles = {
            label: _role(label) for label in self.cells if holds_numbers(self.cells[label])
        }

    def numbers(self, label: str) -> np.ndarray:
        return column_numbers(self.cells[label], self.source.file)

    def meaning(self, label: str) -> str:
        """What the header says: `p_value`, `weight`, `effect`, `sign`, or else `auto`."""
        role = self.roles.get(label, "")
        return "auto" if role in ("", "label") else _MEANINGS.get(role, role)

    def having(self, *roles: str) -> list[str]:
        return [label for role in roles for label in self.roles if self.roles[label] == role]

    def value_column(self) -> str | None:
        """The declared column, or the only one that fits. None if pairs are merely listed."""
        source = self.source
        if source.column:
            wanted = self.numbering.get(str(source.column), str(source.column)).lower()
            if found := [label for label in self.cells if label.lower() == wanted]:
                return str(found[0])
            raise source.unclear(
                f"has no column {source.column} beside its genes",
                f"`column:` set to one of {some(self.cells, 20) or 'them'}",
            )
        p_values, weights = ["adjusted", "p_value"], ["score", "weight"]
        roles = {
            "auto": [*p_values, *weights, "effect", "sign"],
            "p_value": p_values,
            "weight": weights,
            "rank": weights,
            "effect": ["effect", "score"],
            "sign": ["sign"],
            "listed": [],
        }[source.values]
        if source.values == "auto" and source.threshold is None:
            # DoRothEA's `likelihood` is 1 throughout, which tells no pair from another.
            same = [c for c in self.having(*weights) if self.cells[c].isin(["1", "1.0"]).all()]
            self.roles |= dict.fromkeys(same, "label")
        fitting = next(filter(None, map(self.having, roles)), [])
        if source.values == "auto" and source.threshold is not None:
            # A threshold may be meant for a test or for a size.
            tests, sizes = self.having(*p_values)[:1], self.having(*weights, "effect")
            fitting = tests + sizes if tests and sizes else fitting
        if not fitting and source.values != "listed":
            fitting = self.having("") or ([] if source.values == "auto" else list(self.roles))
            if source.values in ("auto", "sign") and self._worded_signs() is not None:
                # Beside stated signs, whole numbers are references, counts or flags.
                fitting = [label for label in fitting if np.nansum(self.numbers(label) % 1)]
        if len(fitting) > 1:
            raise source.unclear(
                f"any of {some(fitting)} could hold the value", "`column:` or `values:`"
            )
        return next(iter(fitting), None)

    def signs(self, label: str | None = None) -> np.ndarray | None:
        """The TF's effect on each gene, from the column `label` or from any that tells it."""
        if label is None or label not in self.roles:
            if (worded := self._worded_signs(label)) is not None or label:
                return worded
            label = next(iter(self.having("sign", "effect")), None)
        return None if label is None else tf_effect(self.numbers(label), self.source)

    def _worded_signs(self, only: str | None = None) -> np.ndarray | None:
        if not only and {"is_stimulation", "is_inhibition"} <= set(self.cells):  # OmniPath
            flags = self.cells[["is_stimulation", "is_inhibition"]].isin(["1", "True", "TRUE"])
            return np.asarray(flags.to_numpy(int) @ [1, -1])
        flip = -1 if self.source.kind == "deletion" else 1
        words = _TF_EFFECT | {word: flip * sign for word, sign in _CHANGE.items()}
        for label in [only] if only else self.cells:
            if label in self.roles or "strand" in label.lower():
                continue
            codes, distinct = pd.factorize(self.cells[label])
            signs = np.array([words.get(cell.lower(), np.nan) for cell in distinct])
            filled = ~distinct.isin(MISSING - {"-"})
            # A dash alone is as often an empty cell.
            stated = _role(label) == "sign" or only or (~distinct.isin(MISSING)).any()
            if stated and np.isfinite(signs)[codes].sum() > filled[codes].sum() / 2:
                if len(odd := distinct[filled & np.isnan(signs)]):
                    log.warning("%s, %s: taken as no sign: %s", self.source.file, label, some(odd))
                return np.asarray(np.nan_to_num(signs)[codes])
        return None


def tf_effect(numbers: np.ndarray, source: Source) -> np.ndarray:
    """A gene that falls when the TF is deleted is one that the TF activates."""
    return np.asarray(np.sign(np.nan_to_num(numbers)) * (-1 if source.kind == "deletion" else 1))


def _role(label: str) -> str:
    words = " ".join(re.findall(r"[a-z0-9]+", label.lower()))
    return next((role for role, header in _HEADERS.items() if re.fullmatch(header, words)), "")
