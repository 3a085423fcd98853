"""What the labels of samples say of their genotypes."""

import re
from collections.abc import Sequence

from stressreg.cli.labels import EDGE, END, Label, tidy
from stressreg.io.samples import WILD_SPELLINGS

# Words that are spelt like a yeast gene once a number follows them.
_NO_GENE = "(?!day|rep|exp|run|set|lib|bio|seq|min|ctl|con|ref|rna|dtt|mms|ypd)"
_GENE = rf"(?:{_NO_GENE}[a-z]{{3}}\d+(?:/\d+|-\d(?=-))*)+"
_ANY_GENE = r"(?:[a-z]{2,}\d+[a-z]?(?:/\d+)*)+"
_MARK = r"ko|kd|oe|del|deletion|null|mut|mutant|knock-?(?:out|down)|over-?expression|delta|-/-"
_MARKED = re.compile(
    rf"{EDGE}(?:{_ANY_GENE}[ -]?(?:{_MARK})|(?-i:{_GENE}[dD])|(?:ko|oe|delta)[ -]{_ANY_GENE}"
    rf"|(?-i:[A-Za-z]+(?:KO|OE))){END}"
    rf"|[A-Za-z0-9/]*(?:(?:Δ|∆|(?<=\d)delta|delta(?=[a-z]{{3}}\d))[A-Za-z0-9/]*)+"
    rf"|{EDGE}(?:ko|oe|mut|mutant|knock-?out){END}",
    re.I,
)
# A strain's name may run into the gene's, as in BYmsn2.
_BARE = re.compile(rf"{EDGE}(?:[A-Z]{{2,}})?{_GENE}{END}-?")
_WILD = re.compile(rf"{EDGE}(?:{WILD_SPELLINGS}){END}", re.I)


def read_genotypes(labels: Sequence[Label]) -> None:
    """Move what names a mutant into `mutations`, and drop what names the wild type."""
    wild = [bool(label.take(_WILD)) for label in labels]
    for label in labels:
        label.take_mutations(_MARKED)
    plain = {_stem(label.text) for label in labels if not _BARE.search(label.text)}
    of_wild = {_stem(label.text) for label, is_wild in zip(labels, wild, strict=True) if is_wild}
    for label in (label for label, is_wild in zip(labels, wild, strict=True) if not is_wild):
        # With nothing else to be the treatment, hsp42 may be that, unless a wild type has none too.
        rest = _stem(_BARE.sub(" ", label.text))
        if rest or rest in plain or label.mutations:
            label.take_mutations(_BARE)
        if not label.mutations:
            _take_other_strain(label, of_wild)
    _drop_background(labels)


def _stem(text: str) -> str:
    """A treatment without the numbers at its end, which may yet be a time or a replicate."""
    return re.sub(r"(?:(?:^|[ -])(?:[\d.]+|[a-d]))+$", "", tidy(text).lower())


def _take_other_strain(label: Label, of_wild: set[str]) -> None:
    """Beside `WT heat`, the first word of `Hog1 heat` is a strain."""
    first, _, rest = label.text.partition(" ")
    known = _stem(rest) in of_wild and _stem(label.text) not in of_wild
    if known and (_stem(rest) or re.fullmatch(_GENE, first.lower())):
        label.text, label.mutations = rest, [first]


def _drop_background(labels: Sequence[Label]) -> None:
    """Beside `msn2 heat`, a word that starts every label of the wild type is its strain's name."""
    wild = [label for label in labels if not label.mutations]
    of_mutants = {_stem(label.text) for label in labels if label.mutations} - {""}
    parts = [label.text.partition(" ") for label in wild]
    matched = of_mutants & {_stem(rest) for _, _, rest in parts}
    if matched and len({first for first, _, _ in parts}) == 1:
        for label, (_, _, rest) in zip(wild, parts, strict=True):
            label.text = rest
