"""Which columns of numbers are samples, and which describe the genes or a test of them.

A word that may also name a sample, such as `FLAG`, `stat` or `end`, never decides alone.
"""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])")


# All patterns are for labels as `_words` writes them.
_FILLER = r"(gene|transcript|tx|cds|exons?|orf|feature|ncbi|eff|effective|mean|avg|percent(age)?)"
_ABOUT_GENE = re.compile(
    rf"({_FILLER} ?)*(length|len|width|strand|chr|chrom|chromosome|seqnames?|gc|entrez|copies"
    r"|position|coordinates?|gweight|gorder|row|index|id|tax ?id|taxon|rank|cluster)"
    r"( ?(bp|kb|nt|name|scaffold|content|percent|gene|id|number))*"
    rf"|({_FILLER}|chrom|chromosome|genomic) ?(start|end|stop|size)( .*)?"
    r"|(start|end|stop) ?(position|pos|coordinate|coord|site|bp)( .*)?|entrez.*|unnamed 0"
    r"|(row ?)?(mean|average|avg|median|sum|variance)s?"
)
_ENDS = _phrase("start|begin|end|stop|left|right|from|to|tss|pos")
_FLAG = _phrase(r"flags?\d*|call|detection|significant|status")
_P_VALUE = _phrase(r"(adj|raw)?[pq] ?val(ue)?s?\d*|p ?adj(ust(ed)?)?\d*|adj ?p|fdr\d*|svalue|fwer")
_STATISTIC = _phrase(
    r"base ?mean[ab]?|ave ?expr|lfc ?se|test stat|se b|(mean|var) obs|tech var|sigma sq"
    r"|degrees free|conf (lo|hi)|ci [lr]|ci (lower|upper)|iso ?pct|ppee|ppde"
    r"|pme (tpm|fpkm)|posterior (mean|standard)|unshrunk|std ?err(or)?|st ?dev|nbeads"
    r"|quartile variation|log10 ?(p|padj|fdr|pvalue)"
)
_BESIDE_TEST = re.compile(r"lr|se|df|rss|stat|statistic|score|log ?cpm|dispersion")
_LETTER = re.compile("[tbfzp]")
_ESTIMATE, _SPREAD = _phrase("mean|avg|average|log ?2? ?fc"), _phrase("sd|se|sem")

_LOG_CHANGES = {
    "log_ratio": re.compile(r"log ?2? ?(fc|fold)|log ?2 ?ratio|\bl2?fc\b"),
    "log10_ratio": re.compile(r"log ?10 ?(fc|fold|ratio)"),
    "ln_ratio": re.compile(r"\bln ?(fc|fold|ratio)"),
}
_LOG_CHANGE = re.compile("|".join(pattern.pattern for pattern in _LOG_CHANGES.values()))
_NAMED_LEVELS = {"counts": _phrase(r"counts?|(num ?)?reads"), "tpm": _phrase("tpm|cpm|[fr]pkm")}
_CHANGE = _phrase(r"(post|real)?fc|fold ?changes?")
# The first that a table has is taken. Counts come first, as they show how sure a level is.
_MEASURES = (
    _phrase(r"(raw|est|expected) ?counts?|num ?reads|unstranded"),
    _phrase(r"(?<!norm )(?<!normalized )(?<!normalised )(read ?)?counts?|reads"),
    _phrase(r"norm(ali[sz]ed)? ?counts?"),
    *map(_phrase, ("tpm", "cpm", "[fr]pkm", "cov|coverage")),
)


def sample_key(label: str) -> str:
    """A label without the case and spacing that a sheet may type otherwise."""
    return " ".join(label.lower().split())


def describes_genes(label: str) -> bool:
    """Whether a column may hold `61;70` or `<0.001` among its numbers, as it is no sample."""
    words = _words(label)
    whole = _ABOUT_GENE.fullmatch(words) or _ENDS.fullmatch(words)
    return bool(whole or _P_VALUE.search(words) or _STATISTIC.search(words))


def sample_columns(values: pd.DataFrame, listed: Collection[str] = ()) -> np.ndarray:
    """A mask of the columns that are samples. Those `listed` always are."""
    labels = pd.Series([_words(label) for label in values.columns], dtype=object)

    def has(pattern: re.Pattern[str]) -> np.ndarray:
        return np.array([bool(pattern.search(label)) for label in labels], bool)

    tests = has(_STATISTIC)
    for i in np.flatnonzero(has(_P_VALUE)):
        tests[i] |= values.iloc[:, i].dropna().between(0, 1).all() or "log" in labels[i]
    if has(_ESTIMATE).any():
        tests |= has(_SPREAD) & (values.min() >= 0).to_numpy()
    kept = ~tests & ~labels.str.fullmatch(_ABOUT_GENE).to_numpy(bool)
    if tests.any():
        kept &= ~labels.str.fullmatch(_BESIDE_TEST).to_numpy(bool)
        # limma's t, B and F, unless they are among samples that go by letters.
        letters = labels.str.fullmatch(_LETTER).to_numpy(bool)
        if not labels.isin(["a", "c"]).any():
            kept &= ~letters
    ends, flags = has(_ENDS) & kept, has(_FLAG) & kept
    plain = values.iloc[:, np.flatnonzero(kept & ~ends & ~flags)[:20]]
    kept[ends] = ~_coordinates(values.loc[:, ends], plain)
    for i in np.flatnonzero(flags):
        kept[i] = not _is_flag(values.iloc[:, i], plain)

    changes = [has(_LOG_CHANGE) & kept, has(_CHANGE) & kept]
    if _is_sleuth(labels.tolist()):
        changes.append((labels == "b").to_numpy(bool))
    measures = [found for pattern in _MEASURES if (found := has(pattern) & kept).any()]
    if (change := next((found for found in changes if found.any()), None)) is not None:
        # Beside fold changes stand their tests, and the levels that they were made from.
        if tests.any():
            kept = change
        elif changes[0].any():
            kept &= change | (~changes[1] & (values.min() < 0).to_numpy())
    elif measures:
        kept &= measures[0] | ~np.any(measures, axis=0)
    wanted = set(map(sample_key, listed))
    return kept | np.array([sample_key(label) in wanted for label in values.columns], bool)


def named_scale(samples: pd.DataFrame, all_labels: Collection[str]) -> str | None:
    """The scale that the labels of all these samples state."""
    labels = [_words(label) for label in samples.columns]
    if labels == ["b"] and _is_sleuth([_words(label) for label in all_labels]):
        return "ln_ratio"
    named = _LOG_CHANGES | _NAMED_LEVELS
    scale = next((scale for scale, words in named.items() if all(map(words.search, labels))), None)
    # A column keeps the name of its measure when its logarithm is taken.
    if scale in _NAMED_LEVELS and not (samples.min().min() >= 0 and samples.max().max() > 30):
        return None
    return scale


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label.lower()))


def _is_sleuth(labels: list[str]) -> bool:
    """sleuth calls its fold change `b`, and takes natural logarithms."""
    return {"b", "se b"} <= set(labels)


def _coordinates(ends: pd.DataFrame, plain: pd.DataFrame) -> np.ndarray:
    """Whole numbers unlike the samples, or a start and an end that every gene has in order."""
    whole = ((ends.fillna(0) % 1 == 0) & ~(ends < 0)).all().to_numpy(bool)
    counts = (plain.fillna(0) % 1 == 0).to_numpy().mean() > 0.6 if plain.size else True
    far = (ends.median() > 30 * max(plain.median().max(), 1)).to_numpy(bool)
    pair = ends.loc[:, whole].dropna()
    ordered = pair.shape[1] == 2 and len(pair) > 9 and (pair.iloc[:, 0] < pair.iloc[:, 1]).all()
    return np.asarray(whole & (far | ordered | (not counts and ends.max().max() > 100)))


def _is_flag(column: pd.Series, plain: pd.DataFrame) -> bool:
    """A few codes, or a probability, where the samples have measurements."""
    known = column.dropna()
    if known.between(0, 1).all() and plain.max().max() > 1 and not plain.min().min() < 0:
        return True
    fewer = plain.empty or known.nunique() < plain.nunique().max()
    return bool((known % 1 == 0).all() and known.nunique() <= 8 and fewer)
