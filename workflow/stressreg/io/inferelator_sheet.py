"""The Inferelator's table of samples, put into the columns of a sample sheet.

It links each sample (`condName`) to the one before it (`prevCol`, `del.t` minutes earlier), and
leaves replicates and the names of experiments to the labels.
"""

import itertools
import logging
import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from stressreg.errors import Problems, some

log = logging.getLogger(__name__)

LAYOUT = ("condname", "prevcol", "del.t", "ists", "is1stlast")
DERIVED = ("sample", "series", "stress", "time", "replicate")
_MOST_REPLICATES = 12


@dataclass
class _Sample:
    """`stem` is the label without its replicate, and `step` the minutes since `before`."""

    line: int
    name: str
    stem: str
    before: str
    step: float
    replicate: str = ""


class _Place(NamedTuple):
    series: str
    stress: str
    time: float | None = None


_Chain = list[_Sample]


def sheet_rows(
    rows: dict[int, dict[str, str]], path: str, problems: Problems
) -> dict[int, dict[str, str]]:
    """The `DERIVED` cells of each sample, by line. `rows` hold no marks for empty cells."""
    samples = _samples(rows, path, problems)
    problems.check()
    _split_labels(samples)
    chains = _chains(samples)
    if looped := samples.keys() - {sample.name for chain in chains for sample in chain}:
        problems.append(f"{path}, column prevCol: leads in a circle from {some(sorted(looped))}")
        problems.check()
    places = _places(chains, path)
    cells = {}
    for sample in samples.values():
        series, stress, time = places.get(sample.stem, _Place(sample.stem, sample.stem))
        minutes = "" if time is None else f"{time:g}"
        values = (sample.name, series, stress, minutes, sample.replicate)
        cells[sample.line] = dict(zip(DERIVED, values, strict=True))
    return cells


def _samples(rows: dict[int, dict[str, str]], path: str, problems: Problems) -> dict[str, _Sample]:
    """A sample from which two courses start is listed for each, and is one sample all the same."""
    samples: dict[str, _Sample] = {}
    names, repeated = {row.get("condname") for row in rows.values()}, []
    for line, row in rows.items():
        place, name = f"{path}, row {line}, column", row.get("condname", "")
        steady = row.get("ists", "").lower() in ("false", "f", "0")
        before = "" if steady else row.get("prevcol", "")
        step = row.get("del.t", "") if before else "0"
        if not name:
            problems.append(f"{place} condName: is required")
        elif before and before not in names:
            problems.append(f"{place} prevCol: {before!r} is no sample")
        elif not re.fullmatch(r"\d+(\.\d+|,\d\d?)?", step):
            problems.append(f"{place} del.t: {step!r} is no number of minutes since {before}")
        else:
            sample = _Sample(line, name, name, before, float(step.replace(",", ".")))
            first = samples.setdefault(name, sample)
            if (first.before, first.step) != (sample.before, sample.step):
                problems.append(f"{place} condName: {name} is listed otherwise in row {first.line}")
            repeated += [name] * (first is not sample)
    if repeated:
        log.info("%s: took once the samples that are listed twice: %s", path, some(repeated, 200))
    return samples


def _split_labels(samples: dict[str, _Sample]) -> None:
    """A last `_2` is a replicate, unless it counts along a course or too far, as serials do."""
    parts = {name: found for name in samples if (found := re.fullmatch(r"(.+)_(\d+)", name))}
    counting = {
        stem
        for name, found in parts.items()
        for stem, number in [found.groups()]
        for before in [parts.get(samples[name].before)]
        if int(number) > _MOST_REPLICATES or (before and before[1] == stem)
    }
    for name, found in parts.items():
        if found[1] not in counting:
            samples[name].stem, samples[name].replicate = found.groups()


def _chains(samples: dict[str, _Sample]) -> list[_Chain]:
    """Runs of samples in order of time. A run ends where several go on from one sample."""
    after = defaultdict(list)
    for sample in samples.values():
        after[sample.before].append(sample)
    chains = [[sample] for sample in after[""]]
    for chain in chains:
        while len(following := after[chain[-1].name]) == 1:
            chain += following
        chains += [[sample] for sample in following]
    return chains


def _places(chains: list[_Chain], path: str) -> dict[str, _Place]:
    """Where the stems of time courses belong. Any other stem is a series of its own."""
    stems = {sample.name: sample.stem for chain in chains for sample in chain}
    forks = {chain[0].before for chain in chains}
    linked = [c for c in chains if len(c) > 1 or c[0].before or c[0].name in forks]
    # Treatments of one culture are linked too, but their labels are mere words.
    treated = [c for c in linked if all(s.replicate and not re.search(r"\d", s.stem) for s in c)]
    if words := dict.fromkeys(sample.stem for chain in treated for sample in chain):
        log.info("%s: took for treatments, not for times: %s", path, some(words, 200))
    places: dict[str, _Place] = {}
    taken = {stem.lower() for stem in stems.values()}
    for course in _courses([chain for chain in linked if chain not in treated]):
        first = course[0][0]
        series = _name(course[0])
        series = course[0][-1].stem if series.lower() in taken else series
        taken.add(series.lower())
        start = places.get(stems.get(first.before, ""), _Place(series, series, 0))
        times = _labelled_times(course, path) or _summed_times(course, start.time or 0)
        used = set()
        for stem, time in times.items():
            # Samples with different labels are never averaged, and no time precedes the start.
            if time < 0 or time in used:
                places.setdefault(stem, _Place(stem, start.stress, time if time >= 0 else None))
            else:
                places.setdefault(stem, _Place(series, start.stress, time))
                used.add(time)
    return places


def _name(chain: _Chain) -> str:
    if len(chain) == 1:
        return chain[0].stem
    shared = os.path.commonprefix([sample.stem for sample in chain])  # noqa: RUF071
    return re.sub(r"[\W\d_]+$", "", shared) or chain[-1].stem


def _courses(chains: list[_Chain]) -> list[list[_Chain]]:
    """Chains of one name that have a stem in common repeat one course. The longest leads."""
    courses: list[list[_Chain]] = []
    found: dict[tuple[str, str], list[_Chain]] = {}
    for chain in sorted(chains, key=lambda chain: (bool(chain[0].before), -len(chain))):
        name = _name(chain)
        keys = [(name, sample.stem) for sample in chain]
        course = next((found[key] for key in keys if key in found), [])
        if not course:
            courses.append(course)
        course.append(chain)
        found |= dict.fromkeys(keys, course)
    return courses


def _summed_times(course: list[_Chain], start: float) -> dict[str, float]:
    """A repeat that begins later is aligned at the first stem whose time is known."""
    times: dict[str, float] = {}
    for chain in course:
        own = list(zip(chain, itertools.accumulate(s.step for s in chain), strict=True))
        shift = next((times[s.stem] - time for s, time in own if s.stem in times), start)
        for sample, time in own:
            times.setdefault(sample.stem, time + shift)
    return times


def _labelled_times(course: list[_Chain], path: str) -> dict[str, float]:
    """The labels' last numbers, if they rise about as `del.t` says. They know when stress began."""
    counts = Counter(sample.stem for chain in course for sample in chain)
    times = {}
    for stem, _ in counts.most_common():
        if not (found := re.search(r"-?\d+(\.\d+)?$", stem)):
            return {}
        times[stem] = float(found[0])
    if max(times.values()) <= 0:
        return {}
    steps = [
        (b, times[b.stem] - times[a.stem])
        for chain in course
        for a, b in itertools.pairwise(chain)
        if times[a.stem] >= 0
    ]
    if not steps or not all(b.step / 2 <= rise <= 2 * b.step for b, rise in steps):
        return {}
    if odd := [b.name for b, rise in steps if abs(rise - b.step) > 1e-6]:
        log.info("%s: took the time in the label, where del.t differs: %s", path, some(odd, 200))
    return times
