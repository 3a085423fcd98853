"""What the labels of samples say of treatment, time and replicate.

A label alone is often ambiguous, so each step looks at all the labels of the table.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from stressreg.io.samples import minutes

EDGE, END = r"(?<![A-Za-z0-9.])", r"(?![A-Za-z0-9])"
_NUMBER = r"(\d+(?:[.,p]\d+)?)"
_FILE = re.compile(
    r"(?:[._-]?(?:sorted|sort|dedup|markdup|trimmed|aligned|sortedByCoord|out|genes))*"
    r"\.(?:bam|sam|cram|f(?:ast)?q|counts?|htseq|results|txt|tsv|tab|sf|h5|cel|gpr)(?:\.txt|\.gz)*$",
    re.I,
)
_REPEAT = re.compile(
    rf"{EDGE}(?:(?:(?:bio|tech)(?:logical|nical)?[ -]?)?rep(?:licate|eat|l)?[ #-]?(\d+|[a-d])"
    rf"|b?r[ -]?(\d{{1,2}})){END}|(?<=[a-z])(?-i:Rep)(\d+){END}| #(\d+)$",
    re.I,
)
_BATCH = re.compile(
    rf"{EDGE}(?:exp(?:t|eriment)?|run|batch|set|lane|clone|comparison|array|slide|hyb)"
    rf"[ #-]?(\d+){END}|{EDGE}(?-i:S(\d+) L00\d)",
    re.I,
)
_REMARK = re.compile(rf"{EDGE}(?:redo|rescan|repeat(?: hyb)?|dye[ -]?swap){END}", re.I)
_TIME = re.compile(
    rf"(?:{EDGE}(?:t(?:ime)? ?=? ?)?|(?<=[a-z]{{2}})(?=\d+(?:min|h))){_NUMBER}[ -]?"
    r"(min(?:utes?|s)?|(?-i:m)|h(?:ours?|rs?)?|d(?:ays?)?|sec(?:onds?|s)?|['\u2032\u2019])"
    rf"(?:(?<=h)(\d\d)(?:min|m)?)?{END}",
    re.I,
)
_MARKED_TIME = re.compile(rf"{EDGE}t(?:ime)? ?=? ?{_NUMBER}{END}", re.I)
_CAPITAL_M = re.compile(rf"{EDGE}T?(\d+) ?M{END}(?!.*\dM{END})")
_DAY = re.compile(rf"{EDGE}day ?(\d+){END}", re.I)
_LAST_NUMBER = re.compile(r"(?:^|[ -])(\d+(?:\.\d+)?)$")
_COUNTER = re.compile(r"(?:[ -]|(?<=[A-Za-z]{2}))(\d\d?)$|[ -]([A-Da-d])$")
_STRONGEST_MOLAR = 5


@dataclass
class Label:
    """`text` is what is left of the label once the other fields have been taken out of it."""

    text: str
    time: float | None = None
    repeats: list[str] = field(default_factory=list)
    mutations: list[str] = field(default_factory=list)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.search(self.text):
            self.text = tidy(f"{self.text[: found.start()]} {self.text[found.end() :]}")
        return found

    def take_mutations(self, pattern: re.Pattern[str]) -> None:
        while found := self.take(pattern):
            self.mutations.append(re.sub(r"(?<=\d)-$", "", found[0]))

    def take_repeat(self, pattern: re.Pattern[str]) -> None:
        while found := self.take(pattern):
            self.repeats.append(next(filter(None, found.groups())))


def tidy(text: str) -> str:
    """Words with one space between them. A dot is kept only inside a number."""
    text = re.sub(r"\(\s*\)|[_|]|(?<!\d)\.|\.(?!\d)|(?<!\S)[-+,](?!\S)", " ", text)
    return " ".join(text.split()).strip(" -,")


def read_labels(texts: Sequence[str]) -> list[Label]:
    """Take out the replicates and times that are marked as such."""
    # R puts an X before a name that starts with a digit.
    labels = [Label(tidy(re.sub(r"^X(?=\d)", "", text))) for text in _without_paths(texts)]
    for label in labels:
        label.take_repeat(_REPEAT)
        label.take_repeat(_BATCH)
        label.take(_REMARK)
        if found := label.take(_TIME):
            label.time = _minutes(found[1], found[2]) + int(found[3] or 0)
    untimed = [label for label in labels if label.time is None]
    capitals = {int(found[1]) for label in untimed if (found := _CAPITAL_M.search(label.text))}
    days = {found[1] for label in untimed if (found := _DAY.search(label.text))}
    for label in untimed:
        if max(capitals, default=0) > _STRONGEST_MOLAR and (found := label.take(_CAPITAL_M)):
            label.time = float(found[1])
        elif len(days) > 1 and (found := label.take(_DAY)):
            label.time = _minutes(found[1], "d")
        elif found := label.take(_MARKED_TIME):
            label.time = _minutes(found[1], "")
    return labels


def _minutes(number: str, unit: str) -> float:
    return minutes(re.sub("[,pP]", ".", number) + unit) or 0.0


def _without_paths(texts: Sequence[str]) -> list[str]:
    """Of the path of a file, the last part; or all that differ, if that tells no samples apart."""
    paths = {text: re.split(r"[/\\]", _FILE.sub("", text)) for text in texts if _FILE.search(text)}
    if len({parts[-1] for parts in paths.values()}) == len(paths):
        return [paths[text][-1] if text in paths else text for text in texts]
    common = set.intersection(*map(set, paths.values()))
    return [" ".join(p for p in paths.get(text, [text]) if p not in common) for text in texts]


def read_last_numbers(labels: Sequence[Label]) -> None:
    """Take a bare number at the end for a replicate or a time, where the other labels show which.

    Any other number stays in the treatment, so that such samples are not averaged.
    """
    counted = _by_stem([label for label in labels if not label.repeats], _COUNTER)
    counting = {stem: group for stem, group in counted.items() if _counts_up(group)}
    for (_, time, _), group in counting.items():
        # `sample 1` to `sample 12` count too, but only replicates start again from 1.
        if time is not None or len(counting) > 1:
            for label, mark in group:
                label.take(_COUNTER)
                label.repeats.append(mark)
    untimed = [label for label in labels if label.time is None]
    for (stem, _, _), group in _by_stem(untimed, _LAST_NUMBER).items():
        times = {float(number) for _, number in group}
        course = len(times) > 2 or (len(times) > 1 and 0 in times)
        if (course or not stem) and not (times == set(range(1, len(times) + 1)) and course):
            for label, number in group:
                label.take(_LAST_NUMBER)
                label.time = float(number)


_Groups = dict[tuple[str, float | None, str], list[tuple[Label, str]]]


def _by_stem(labels: Sequence[Label], ending: re.Pattern[str]) -> _Groups:
    """The labels that differ only in such an ending, each with its own."""
    groups: _Groups = defaultdict(list)
    for label in labels:
        if found := ending.search(label.text):
            stem = label.text[: found.start()].lower(), label.time, " ".join(label.mutations)
            groups[stem].append((label, next(filter(None, found.groups()))))
    return groups


def _counts_up(group: list[tuple[Label, str]]) -> bool:
    """Whether the marks run 1, 2, 3 or A, B, C. After a time, one of them may be missing."""
    marks = {int(mark) if mark.isdigit() else "abcd".index(mark.lower()) + 1 for _, mark in group}
    first = group[0][0]
    if first.time is not None and (len(marks) > 1 or not first.text[-2:][0].isalpha()):
        return min(marks) > 0 and max(marks) <= len(marks) + 1
    return len(marks) > 1 and marks == set(range(1, len(marks) + 1))
