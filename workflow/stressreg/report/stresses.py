"""What each stress does to the TFs, in plain words."""

from collections.abc import Iterator

import pandas as pd

from stressreg.plots.families import ACTIVITY_Q, leading_by_stress

_NAMED = 5


def stress_findings(table: pd.DataFrame) -> Iterator[str]:
    """One line for each stress of `activities_by_stress` at which a TF passes, one for the rest."""
    found = leading_by_stress(table)
    passing = dict(list(found[found["passes"]].groupby("stress")))
    stresses = table["stress"].unique()
    # With one condition, it is the peak of every TF, and says nothing.
    varied = table.groupby("stress")["peak_condition"].nunique() > 1
    for stress in filter(passing.__contains__, stresses):
        rows = passing[stress]
        names = rows["family"] + (rows.apply(_peak, axis=1) if varied[stress] else "")
        changes = [
            f"{verb} for {_listed(names[chosen])}"
            for verb, chosen in (("rise", rows["z"] > 0), ("fall", rows["z"] < 0))
            if chosen.any()
        ]
        specific = rows.loc[rows["specific"], "family"]
        versus = "the other stresses" if len(stresses) > 1 else "the compendium's mean response"
        yield f"Under {stress}, target genes {'; they '.join(changes)}. " + (
            f"Specific to it, against {versus}: {_listed(specific)}."
            if len(specific)
            else f"None is shown to be specific to it, against {versus}."
        )
    if quiet := [stress for stress in stresses if stress not in passing]:
        yield f"No TF passes q \u2264 {ACTIVITY_Q} in the mean response to {', '.join(quiet)}."
    if passing:
        yield (
            f"The TFs named above pass q \u2264 {ACTIVITY_Q} in the wild type's mean response to "
            "a stress, and the largest change comes first. TFs joined by / share so many targets "
            "that the data cannot tell them apart. Targets also rise when a repressor lets go."
        )


def _peak(row: pd.Series) -> str:
    if pd.isna(row["peak_time"]):
        return f" (most in {row['peak_condition']})"
    minutes = row["peak_time"]
    time = f"{minutes / 60:.4g} h" if minutes >= 120 else f"{minutes:g} min"
    return f" (peak at {time})"


def _listed(names: pd.Series) -> str:
    shown = list(names[: _NAMED + (len(names) == _NAMED + 1)])
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more families")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
