"""A first config and sample sheet for a user's expression table, guessed from its labels."""

import re
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from stressreg.errors import InputError
from stressreg.io.expression import Expression
from stressreg.io.geo import Preamble
from stressreg.io.samples import WILD_TYPE, minutes
from stressreg.io.store import write_table
from stressreg.study import default_config
from stressreg.terms import LEVEL_SCALES

_EDGE, _END = r"(?<![A-Za-z0-9.])", r"(?![A-Za-z0-9])"
_REPLICATE = re.compile(rf"{_EDGE}(?:rep(?:licate)?|r|biorep)[ ._-]?(\d+){_END}| #(\d+)$", re.I)
_TIME = re.compile(
    rf"{_EDGE}(\d+(?:\.\d+)?)[ _]?(min(?:utes?|s)?|h(?:ours?|rs?)?|d(?:ays?)?){_END}", re.I
)
_BARE_TIME = re.compile(r"(?:^|(?<=[ _-])(?=t))t?(\d+(?:\.\d+)?)()$", re.I)
_CONTROL = re.compile(
    rf"{_EDGE}(?:mock|control|ctrl|untreated|unstressed|reference|ref){_END}", re.I
)
# Deletions are written with a delta, or as a gene's name in lower case, such as msn2/4.
_MUTANT = re.compile(
    r"[A-Za-z0-9/]*(?:Δ|∆|delta)[A-Za-z0-9/]*|" + rf"{_EDGE}[a-z]{{3}}\d+(?:/\d+)*{_END}"
)

_CONFIG_NOTE = """\
# Drafted by `stressreg init`. Check samples.tsv, then run: stressreg run --cores 2
# Every setting is described in the workflow's config/README.md.
"""


def draft_sheet(table: Expression) -> pd.DataFrame:
    """Series, time, replicate, genotype and reference, as far as the labels show them."""
    sheet = pd.DataFrame([_describe(label, table.preamble) for label in table.values])
    sheet["stress"] = sheet["treatment"].replace("", "stress")
    strain = sheet["genotype"].where(sheet["genotype"] != WILD_TYPE, "")
    sheet["series"] = (strain + " " + sheet["stress"]).str.strip()
    sheet["category"], sheet["reference"] = "all", ""
    if table.scale in LEVEL_SCALES:
        # Each strain is compared with its own control, or else each series with its time zero.
        controls = sheet[sheet["stress"].str.contains(_CONTROL)]
        by_strain = sheet["genotype"].map(controls.groupby("genotype")["series"].first())
        starts = sheet["series"].where(
            sheet["series"].isin(sheet.loc[sheet["time"] == 0, "series"])
        )
        sheet["reference"] = starts.fillna(by_strain).fillna("")
    columns = [
        "sample",
        "series",
        "stress",
        "category",
        "time",
        "replicate",
        "genotype",
        "reference",
    ]
    return sheet[columns + (["note"] if table.preamble.titles else [])]


def _describe(label: str, preamble: Preamble) -> dict[str, Any]:
    title = preamble.titles.get(label)
    text = title or label

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        if found := pattern.search(text):
            text = f"{text[: found.start()]} {text[found.end() :]}".strip(" _-,")
        return found

    replicate, time = take(_REPLICATE), take(_TIME) or take(_BARE_TIME)
    mutations = [found[0] for found in iter(lambda: take(_MUTANT), None)]
    return {
        "sample": label,
        "treatment": " ".join(re.sub(r"\(\s*\)|[_|]| - ", " ", text).split()),
        "time": minutes(time[1] + time[2]) if time else None,
        "replicate": (replicate[1] or replicate[2]) if replicate else "",
        "genotype": preamble.genotypes.get(label) or " ".join(mutations) or WILD_TYPE,
        "note": title,
    }


def write_study(
    folder: Path, table: Expression, files: dict[str, Path], options: dict[str, Any]
) -> list[str]:
    """Write `config.yaml` and `samples.tsv`, and return what the user should look at."""
    config_path, sheet_path = folder / "config.yaml", folder / "samples.tsv"
    if taken := [path for path in (config_path, sheet_path) if path.exists() or path.is_symlink()]:
        raise InputError(f"{taken[0]} exists already, and init overwrites nothing")
    if ("genome" in files) != ("annotation" in files):
        raise InputError("--genome and --annotation go together")
    inputs = {key: str(path.absolute()) for key, path in ({"samples": sheet_path} | files).items()}
    advice = [f"Check the guesses in {sheet_path}: series, stress, time, genotype and reference."]
    if "genome" not in files:
        default = default_config()["inputs"]
        inputs |= {k: v for k, v in default.items() if k not in inputs and k != "claims"}
        advice.append("The config uses the default study's genome; for another, see --genome.")
    sheet = draft_sheet(table)
    if table.scale in LEVEL_SCALES and (sheet["reference"] == "").any():
        advice.append(
            f"The table holds {table.scale}: name each sample's control under `reference`."
        )
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", folder.resolve().name).strip("._-") or "study"
    config = {"study": name, "inputs": inputs, "table": options | {"scale": table.scale}}
    folder.mkdir(parents=True, exist_ok=True)
    write_table(sheet, sheet_path)
    config_path.write_text(
        _CONFIG_NOTE + yaml.safe_dump(config, sort_keys=False, allow_unicode=True), "utf-8"
    )
    return advice
