"""The treatments of two-colour arrays whose titles, like `Comparison 3`, do not tell them apart."""

from collections import Counter

import pandas as pd

from stressreg.io.geo import Preamble

DIRECT = " compared with "
"""Stands between the two strains of an array that holds no response of either."""

Side = tuple[str, ...]


def describe_by_channels(sheet: pd.DataFrame, preamble: Preamble) -> pd.DataFrame:
    """Name each `treatment` after the two channels, if the titles would mix different arrays."""
    pairs = {name: (c.first, c.second) for name, c in preamble.channels.items()}
    if not pairs:
        return sheet
    sides = list(dict.fromkeys(side for pair in pairs.values() for side in pair))
    described = _describe(sides)
    # Dye swaps have been turned round to agree with the usual layout of their comparison.
    usual = {frozenset(pair): pair for pair, _ in reversed(Counter(pairs.values()).most_common())}
    names = sheet["sample"].map(
        {
            sample: _name(*(described[side] for side in usual[frozenset(pair)]))
            for sample, pair in pairs.items()
        }
    )
    by_title = names.groupby(
        [sheet[key] for key in ("treatment", "time", "genotype")], dropna=False
    )
    if (by_title.nunique() <= 1).all():
        return sheet
    return sheet.assign(treatment=names.fillna(sheet["treatment"]))


def _describe(sides: list[Side]) -> dict[Side, tuple[str, str]]:
    """Each channel's strain, and its treatment in as few fields as tell the channels apart."""
    fields = pd.DataFrame(
        [{key: value for key, _, value in (t.rpartition(": ") for t in side)} for side in sides]
    ).fillna("")
    genotype = [key for key in fields if key.startswith("genotype")]
    # The channels are described in lower case.
    strains = [" ".join(row).replace("δ", "Δ") for row in fields[genotype].to_numpy()]
    # The fullest field first, and last the source's name, which has no key.
    others = sorted(
        fields.columns.difference(genotype), key=lambda k: (not k, -fields[k].str.len().sum())
    )
    kept: list[str] = []
    fields["genotype"] = strains
    for key in others:
        known = ["genotype", *kept]
        if len(fields.drop_duplicates([*known, key])) > len(fields.drop_duplicates(known)):
            kept.append(key)
    treatments = [" ".join(filter(None, row)) for row in fields[kept].to_numpy()]
    return dict(zip(sides, zip(strains, treatments, strict=True), strict=True))


def _name(first: tuple[str, str], second: tuple[str, str]) -> str:
    strains, treatments = (list(dict.fromkeys(both)) for both in zip(first, second, strict=True))
    if len(strains) == 1:
        return " vs ".join(treatments)
    if len(treatments) == 1:
        return ", ".join(filter(None, (treatments[0], DIRECT.join(strains))))
    return DIRECT.join(" ".join(side).strip() for side in (first, second))
