"""Which genes a genotype of the sample sheet deletes or over-expresses."""

import re
from dataclasses import dataclass

from stressreg.data.names import GeneNames

_LOST = r"ko|del|deletion|deleted|null|mut|mutant|knock-?out|delta|d|Δ"
_RAISED = r"oe|ox|high|over-?express(?:ion|ed|or)"
# A marker after `::`, or a diploid's `-/-`, says the same as a delta.
_DELTA = re.compile(r"[Δ∆]?::[^\s,;]+|[Δ∆]0?|-/-")
_JOINED_MARK = re.compile(rf"(.+?)-?({_LOST}|{_RAISED})|({_LOST}|{_RAISED})-?(.+)", re.I)
_RUN = re.compile(r"[a-z]{2,}\d+", re.I)


@dataclass(frozen=True)
class Genotype:
    """Systematic names, in the order of the text."""

    deleted: tuple[str, ...] = ()
    overexpressed: tuple[str, ...] = ()


def tfs_of(genotype: str, names: GeneNames) -> Genotype:
    """Reads `msn2 msn4`, `msn2/4`, `pho2Δ pho4Δ`, `HOG1_KO`, `yap1::KanMX` and `MSN2 high`.

    A gene without a mark is deleted. One unknown word, as in `hog1-K52R`, leaves both tuples
    empty, since it may change what the other words mean.
    """
    text = _DELTA.sub(" Δ ", genotype.replace("δ", "Δ"))
    words = [genotype] if _gene(genotype, names) else re.split(r"[\s_,;&]+", text)
    tokens: list[str | list[str]] = []
    for word in (word for word in words if word.strip("-/") and word.lower() != "and"):
        if not (found := _tokens(word, names)):
            return Genotype()
        tokens += found
    if tokens and isinstance(tokens[0], str):
        # Marks stand before their genes, as in `Δmsn2`: read from the other end.
        raised = _raised(tokens[::-1])[::-1]
    else:
        raised = _raised(tokens)
    groups = [token for token in tokens if isinstance(token, list)]
    genes = {names.resolve(g): up for group, up in zip(groups, raised, strict=True) for g in group}
    return Genotype(*(tuple(g for g in genes if genes[g] == up) for up in (False, True)))


def _raised(tokens: list[str | list[str]]) -> list[bool]:
    """For each group of genes. `high` reaches back to the last mark, but not into lower case."""
    raised, mark, adjacent = [], "", False
    for token in reversed(tokens):
        if isinstance(token, str):
            mark, adjacent = token, True
        else:
            reached = adjacent or not token[0].islower()
            raised.append(reached and bool(re.fullmatch(_RAISED, mark, re.I)))
            adjacent = False
    return raised[::-1]


def _tokens(word: str, names: GeneNames) -> list[str | list[str]]:
    """A word as marks and groups of genes, or nothing if it is unknown."""
    if re.fullmatch(f"{_LOST}|{_RAISED}", word, re.I):
        return [word]
    if genes := _genes(word, names):
        return [genes]
    if found := _JOINED_MARK.fullmatch(word):
        if found[1] and (genes := _genes(found[1], names)):
            return [genes, found[2]]
        if found[4] and (genes := _genes(found[4], names)):
            return [found[3], genes]
    return []


def _genes(word: str, names: GeneNames) -> list[str]:
    """The genes of `msn2`, `msn2/4` or `msn2msn4`. In capitals, `GAL1-MSN2` is a fusion."""
    if _gene(word, names):
        return [word]
    genes: list[str] = []
    for part in filter(None, re.split("[/-]" if word.islower() else "/", word)):
        if part.isdigit() and genes and "-" not in word:
            genes.append(genes[-1].rstrip("0123456789") + part)
        elif not _gene(part, names) and not _RUN.sub("", part):
            genes += _RUN.findall(part)
        else:
            genes.append(part)
    return genes if all(_gene(gene, names) for gene in genes) else []


def _gene(word: str, names: GeneNames) -> bool:
    """A bare number may be some gene's Entrez id, and brackets may hold an allele."""
    return not word.isdigit() and not re.search(r"[(|]", word) and names.knows(word)
