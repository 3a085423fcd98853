"""A first sample sheet for an expression table, from its labels and from what is declared."""

import re

import pandas as pd

from stressreg.cli.channels import DIRECT, describe_by_channels
from stressreg.cli.declared import Declared
from stressreg.cli.labels import EDGE, END, Label, read_labels, read_last_numbers, tidy
from stressreg.cli.strains import read_genotypes
from stressreg.errors import InputError, some
from stressreg.io.columns import sample_key
from stressreg.io.expression import Expression
from stressreg.io.samples import WILD_SPELLINGS, WILD_TYPE, minutes
from stressreg.terms import LEVEL_SCALES

_COLUMNS = ["sample", "series", "stress", "category", "time", "replicate", "genotype", "reference"]
_CONDITION = ["series", "time", "genotype"]
_CONTROL = re.compile(
    rf"{EDGE}(?:mock|control|ctr?l|untreated|unstressed|uninduced|basal|baseline|vehicle|none"
    rf"|no[ -]?(?:stress|treatment)|reference|ref){END}",
    re.I,
)
_DOSE = re.compile(rf"{EDGE}(\d+(?:\.\d+)?) ?([mµμun]?M|%|°?C|deg(?:rees?)?(?: C)?){END}")
_FILLER = re.compile(
    r"[\d.]+|to|vs|in|at|and|of|with|shock|stress|constant|steady|(steady-)?state|timecourse"
    r"|treat(ed|ment)",
    re.I,
)


def draft_sheet(table: Expression, declared: Declared | None = None) -> pd.DataFrame:
    """Series, time, replicate, genotype and reference. What is `declared` wins over the labels."""
    sheet = _describe(table, declared or {})
    sheet = describe_by_channels(sheet, table.preamble)
    given = pd.DataFrame([(declared or {}).get(name, {}) for name in sheet["sample"]])
    given = given.reindex(columns=[*_COLUMNS, "note"]).astype(object)
    series = given["series"].fillna(sheet["treatment"].replace("", "stress"))
    sheet["series"] = series.groupby(series.str.lower()).transform("first")
    sheet["stress"], sheet["category"] = _families(sheet), "all"
    sheet["replicate"] = _replicates(sheet)
    sheet["reference"] = _references(sheet) if table.scale in LEVEL_SCALES else ""
    sheet["note"] = sheet["sample"].map(table.preamble.titles).astype(object)
    for column in ("stress", "category", "replicate", "reference", "note"):
        if given[column].notna().any():
            sheet[column] = given[column].fillna("")
    return sheet[_COLUMNS + ["note"] * bool(sheet["note"].notna().any())]


def _describe(table: Expression, declared: Declared) -> pd.DataFrame:
    samples = list(declared or table.values)
    present = set(map(sample_key, table.values))
    if absent := [name for name in samples if sample_key(name) not in present]:
        raise InputError(
            f"--samples lists {some(absent)}, but the expression table has {some(table.values)}"
        )
    cells = [declared.get(name, {}) for name in samples]
    labels = read_labels([table.preamble.titles.get(name) or name for name in samples])
    read_genotypes(labels)
    treatments = read_labels([own.get("treatment", "") for own in cells])
    read_genotypes(treatments)
    rows = []
    for i, (named, treated) in enumerate(zip(labels, treatments, strict=True)):
        if "treatment" in cells[i]:
            time = named.time if treated.time is None else treated.time
            labels[i] = Label(
                treated.text, time, named.repeats, treated.mutations or named.mutations
            )
    # Beside a declared series, a bare number in a label may be the sample's serial number.
    read_last_numbers([x for x, own in zip(labels, cells, strict=True) if "series" not in own])
    for name, label, own in zip(samples, labels, cells, strict=True):
        genotype = own.get("genotype") or table.preamble.genotypes.get(name)
        genotype = genotype or " ".join(label.mutations) or WILD_TYPE
        rows.append(
            {
                "sample": name,
                "treatment": _DOSE.sub(r"\1\2", label.text),
                "time": minutes(own["time"]) if "time" in own else label.time,
                "replicate": next(iter(label.repeats), ""),
                "genotype": WILD_TYPE if re.fullmatch(WILD_SPELLINGS, genotype, re.I) else genotype,
            }
        )
    return pd.DataFrame(rows).astype({"time": float})


def _families(sheet: pd.DataFrame) -> pd.Series:
    """Doses and variants of a treatment are one stress, so that none is tested on its like."""
    words = {}
    for series in sheet["series"].unique():
        bare = tidy(re.sub(r"[(),*:]", " ", _DOSE.sub(" ", series))).split()
        kept = {w.lower(): w for w in bare if not _FILLER.fullmatch(w)}
        heated = re.search(r"\d(°?C|deg)", series)
        words[series] = kept or ({"temperature": "temperature"} if heated else {series: series})
    wild = sheet.loc[sheet["genotype"] == WILD_TYPE, "series"].unique()
    by_first_word: dict[str, list[dict[str, str]]] = {}
    for series in sorted(wild, key=lambda name: len(words[name])):
        by_first_word.setdefault(next(iter(words[series])), []).append(words[series])

    def family(own: dict[str, str]) -> str:
        within = (
            next((other for other in by_first_word.get(w, []) if other.keys() <= own.keys()), own)
            for w in own
        )
        return " ".join(min(within, key=len).values())

    families = sheet["series"].map({series: family(own) for series, own in words.items()})
    alone = sheet["series"].groupby(families.str.lower()).transform("nunique") == 1
    return families.mask(alone, sheet["series"])


def _replicates(sheet: pd.DataFrame) -> pd.Series:
    """The labels' own marks, or 1, 2, 3 where they do not tell a condition's samples apart."""
    groups = sheet.groupby(_CONDITION, dropna=False)["replicate"]
    unclear = groups.transform("nunique") < groups.transform("size")
    return sheet["replicate"].mask(unclear, (groups.cumcount() + 1).astype(str))


def _references(sheet: pd.DataFrame) -> list[str]:
    """Each strain against its own unstressed samples, and without any against the wild type's."""
    controls = sheet[sheet["series"].str.contains(_CONTROL)]
    starts = sheet[sheet["time"] == 0]
    names = set(sheet["sample"].str.lower())
    references = pd.Series("", sheet.index)
    for (series, time, genotype), group in sheet.groupby(_CONDITION, dropna=False):
        found = (
            _unstressed(series, time, *(t[t["genotype"] == strain] for t in (starts, controls)))
            for strain in (genotype, WILD_TYPE)
        )
        own = group if _CONTROL.search(series) else next((f for f in found if len(f)), None)
        if own is not None:
            name = own["series"].iloc[0]
            times = sheet.loc[sheet["series"] == name, "time"].fillna(0)
            # The name of a series is shorter, where it stands for just these samples.
            earliest = (own["time"].fillna(0) == times.min()).all() and name.lower() not in names
            references[group.index] = name if earliest else "|".join(own["sample"])
    return list(references)


def _unstressed(
    series: str, time: float, starts: pd.DataFrame, controls: pd.DataFrame
) -> pd.DataFrame:
    """Of one strain: the series' time zero, else its control, else the only time zero there is."""
    if len(own := starts[starts["series"] == series]):
        return own
    if controls["series"].nunique() > 1:
        words = set(series.lower().split())
        shared = controls["series"].map(lambda name: len(words & set(name.lower().split())))
        controls = controls[shared == shared.max()]
    if controls["series"].nunique() == 1:
        times = controls["time"].fillna(0)
        return controls[times == (time if (times == time).any() else times.min())]
    return starts if starts["series"].nunique() == 1 and controls.empty else starts[:0]


def advise(sheet: pd.DataFrame, table: Expression, centre: bool = False) -> list[str]:
    """What the draft holds, and what the user has to add."""
    mutants = sheet.loc[sheet["genotype"] != WILD_TYPE, "genotype"].unique()
    conditions = sheet.drop_duplicates(_CONDITION)
    lines = [
        f"Samples: {len(sheet)}. Groups of replicates: {len(conditions)}.",
        f"Series: {some(map(repr, sheet['series'].unique()))}.",
        f"Mutants: {some(mutants, 20) or 'none'}.",
    ]
    if sheet["time"].notna().any():
        lines.append("Times are in minutes, as is any number that had no unit.")
    if len(sheet) > 1 and sheet["series"].is_unique and sheet["time"].isna().all():
        lines.append(
            "The labels show no times or replicates. If a table describes the samples, "
            "run init again with --samples FILE."
        )
    if len(direct := sheet.loc[sheet["series"].str.contains(DIRECT), "sample"]):
        lines.append(
            f"{len(direct)} arrays compare two strains directly ({some(direct, 3)}). They hold no "
            "response to stress; check their sign before listing them as `effect`."
        )
    if table.scale not in LEVEL_SCALES and (sheet["time"].eq(0) & sheet["reference"].eq("")).any():
        lines.append(
            "If a series with a time 0 was measured against a pool, give its name as `reference`."
        )
    if table.scale in LEVEL_SCALES and len(alone := sheet.loc[sheet["reference"] == "", "sample"]):
        lines.append(
            f"Without a reference, and so compared with each gene's mean: {some(alone)}."
            if centre
            else f"The table holds {table.scale}: name the control under `reference` for "
            f"{some(alone)}. If there is none, set `centre: true` in the config."
        )
    return lines
