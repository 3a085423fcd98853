"""From any name of a gene to its systematic name."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from stressreg.errors import InputError, some
from stressreg.io.genome import read_names
from stressreg.io.store import read_table

_DECORATION = re.compile(
    r"^(GENE|GENEID|TRANSCRIPT|RNA|CDS)[:-]|^\d{3,}\.(?=[A-Z])|_MRNA$|(?<=\d{5})\.\d+$"
)
_ID_AND_NAME = re.compile(r"^([A-Z]+\d{5,}(?:\.\d+)?)_[A-Z]")
_MONTHS = [month.upper() for month in calendar.month_abbr]
_DAY_FIRST = re.compile(r"(\d{1,2})[-./ ]+([A-Z]{3})(?:[-./ ]+\d{2,4})?")
_MONTH_FIRST = re.compile(r"([A-Z]{3})[-./ ]+(\d{1,2})")
_ISO_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)(?:[ T]00:00:00)?")
_NUMERIC_DATE = re.compile(r"(\d{1,2})[./](\d{1,2})[./]\d{2,4}")


@dataclass(frozen=True)
class Resolved:
    """`values` has one row per gene; `report` says what became of each name that was not one."""

    values: pd.DataFrame
    report: pd.DataFrame


class GeneNames:
    """Looks up names in any case. Systematic names win over standard names, those over aliases.

    `table` has the columns `gene`, `name` and `aliases` (joined by `|`).
    """

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self._standard = dict(zip(table["gene"], table["name"], strict=True))
        aliases = defaultdict(set)
        for gene, joined in zip(table["gene"], table["aliases"], strict=True):
            for alias in filter(None, joined.upper().split("|")):
                aliases[alias].add(gene)
        self._own = {name.upper(): gene for gene, name in self._standard.items() if name}
        self._own |= {gene.upper(): gene for gene in self._standard}
        plain: dict[str, set[str]] = defaultdict(set)
        for name, genes in [*aliases.items(), *((g.upper(), {g}) for g in self._standard)]:
            plain[_undecorated(name)] |= genes
        self._genes = {gene.upper().replace("-", ""): gene for gene in self._standard}
        for known in (plain, aliases):
            self._genes |= {name: min(genes) for name, genes in known.items() if len(genes) == 1}
        self._genes |= self._own

    @classmethod
    def combine(cls, *tables: pd.DataFrame) -> "GeneNames":
        """From tables of `name` and `aliases` indexed by gene. Earlier standard names win."""
        rows = pd.concat([table[["name", "aliases"]] for table in tables]).rename_axis("gene")
        rows["name"] = rows["name"].mask((rows["name"] == "") | (rows["name"] == rows.index))
        rows["aliases"] += "|" + rows["name"].fillna("") + "|"
        genes = rows.groupby("gene", sort=False).agg({"name": "first", "aliases": "sum"})
        return cls(genes.fillna("").reset_index())

    @classmethod
    def of_rows(cls, rows: Iterable[str]) -> "GeneNames":
        """From a table's row names alone. A row `id|name` also goes by each of its parts."""
        table = [
            (row, row.split("|")[1], row) if "|" in row else (row, "", "")
            for row in dict.fromkeys(rows)
        ]
        return cls(pd.DataFrame(table, columns=["gene", "name", "aliases"]))

    @classmethod
    def load(cls, path: Path | str) -> "GeneNames":
        return cls(read_table(path))

    def find(self, name: str) -> str | None:
        return next((self._genes[key] for key in _spellings(name) if key in self._genes), None)

    def knows(self, name: str) -> bool:
        return self.find(name) is not None

    def resolve(self, name: str) -> str:
        """The systematic name, or `name` itself for a gene that the annotation lacks."""
        return self.find(name) or name

    def resolve_all(self, names: pd.Series) -> pd.Series:
        return names.map({name: self.resolve(name) for name in names.unique()})

    def label(self, gene: str) -> str:
        """The standard name if there is one."""
        return self._standard.get(gene) or gene

    def labels(self, genes: Iterable[str]) -> str:
        return ",".join(map(self.label, genes))

    def beside(self, table: pd.DataFrame, *columns: str) -> pd.DataFrame:
        """Adds standard names after these columns: `name` for `gene`, `tf_name` for `tf`."""
        table = table.copy(deep=False)
        for column in columns:
            labels = table[column].map({gene: self.label(gene) for gene in table[column].unique()})
            title = "name" if column == "gene" else f"{column}_name"
            table.insert(table.columns.get_loc(column) + 1, title, labels)
        return table

    def resolve_rows(self, values: pd.DataFrame, path: str) -> Resolved:
        """Rename rows to systematic names and average the rows of one gene."""
        names = list(values.index.unique())
        direct = {name: self._own.get(name.upper()) for name in names}
        taken = set(direct.values())
        genes, notes, dates = {}, [], []
        for name in names:
            gene = direct[name] or self.find(name)
            if gene is None and (guesses := set(_undated(name.upper()))):
                restored = {self._own[guess] for guess in guesses if guess in self._own}
                if len(restored) != 1:
                    dates.append(name)
                    continue
                gene = restored.pop()
            if gene is None:
                notes.append((name, "", "not in the annotation; kept under this name"))
            elif not direct[name] and gene in taken:
                notes.append((name, gene, "alias of a gene that has its own row; kept apart"))
                gene = None
            elif not direct[name]:
                notes.append((name, gene, "renamed"))
            genes[name] = gene or name
        if dates:
            raise InputError(
                f"{path}: a spreadsheet turned gene names into dates: {some(dates)}. "
                "Type these names again, as systematic names or in cells formatted as text"
            )
        values = values.set_axis(values.index.map(genes))
        repeats = values.index.value_counts()
        notes += [(gene, gene, f"mean of {n} rows") for gene, n in repeats[repeats > 1].items()]
        if values.index.has_duplicates:
            values = values.groupby(level=0, sort=False).mean()
        return Resolved(values, pd.DataFrame(notes, columns=["name", "gene", "outcome"]))


def _spellings(name: str) -> Iterator[str]:
    """`Msn2p`, `GRF10(Pho2)`, `YAL001C_mRNA` and `ENSG01.5|TP53` each hold a gene's name."""
    key = name.strip().upper()
    yield key
    if name.endswith("p"):
        yield key[:-1]
    if both := re.fullmatch(r"(.+?) ?\((.+)\)", key):
        # A number in brackets is a count or a copy, though it may be some gene's Entrez id.
        yield from (both[1],) if both[2].isdigit() else (both[2], both[1])
    # Pipelines join id and name with a bar; RSEM joins them with an underscore.
    for part in key.split("|") if "|" in key else [key, *_ID_AND_NAME.findall(key)]:
        yield from (part, _undecorated(part))
    yield key.replace(".", "-")  # R writes a dot for a hyphen.


def _undecorated(key: str) -> str:
    """Without a feature type or STRING's taxon in front, and without `_mRNA` or a version."""
    return _DECORATION.sub("", key)


def _undated(text: str) -> Iterator[str]:
    """The gene names that a spreadsheet would have turned into this date."""
    dates = []
    if found := _DAY_FIRST.fullmatch(text):
        dates = [(found[2], found[1])]
    elif found := _MONTH_FIRST.fullmatch(text):
        dates = [(found[1], found[2])]
    elif found := _ISO_DATE.fullmatch(text) or _NUMERIC_DATE.fullmatch(text):
        orders = [found.groups()] if "-" in text else [found.groups(), found.groups()[::-1]]
        dates = [(_MONTHS[int(month)], day) for month, day in orders if 0 < int(month) < 13]
    for month, day in dates:
        if month in _MONTHS:
            stems = {"SEP": ("SEP", "SEPT", "SEPTIN"), "MAR": ("MARC", "MARCH", "MARCHF")}
            yield from (f"{stem}{int(day)}" for stem in stems.get(month, (month,)))


def names_from(annotation: pd.DataFrame, names_path: str | None) -> GeneNames:
    """The names in a table of names, if there is one, and in the annotation."""
    return GeneNames.combine(*([read_names(names_path)] if names_path else []), annotation)
