"""The accuracy tables, gathered from one model's test predictions after another."""

from collections import defaultdict

import numpy as np
import pandas as pd

from stressreg.data.ratios import discretise
from stressreg.data.splits import SPLITS
from stressreg.expression.registry import record
from stressreg.expression.scores import MEASURES, Comparison, measures, sums_by
from stressreg.io.samples import conditions_of

_DENSITY_STEP, _DENSITY_RANGE = 0.1, 6


class Scoreboard:
    def __init__(
        self, sheet: pd.DataFrame, genes: pd.DataFrame, threshold: float, seed: int
    ) -> None:
        """`genes` has each modelled `gene` with its `name` and promoter `group`."""
        self.sheet, self.genes = sheet, genes.set_index("gene")
        self.threshold, self.seed = threshold, seed
        self.sums: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
        self.parts: dict[str, list[pd.DataFrame]] = defaultdict(list)
        self.held_out: dict[str, str] = {}

    def add(self, split: str, model: str, cells: pd.DataFrame) -> None:
        scheme, facts = SPLITS[split], record(model)
        stress = cells["condition"].map(scheme.stresses(self.sheet)).rename("stress")
        # Intervals resample what was held out: whole series, or genes that share sequence.
        if scheme.new_conditions:
            units = cells["condition"].map(conditions_of(self.sheet)["series"])
        else:
            units = cells["gene"].map(self.genes["group"])
        self.sums[split][model] = sums_by(cells, units, self.threshold)
        tables = {"by_stress": self._by(cells, stress)}
        if scheme.new_conditions:
            folds = cells["fold"].groupby(stress).first().astype("Int64")
            tables["by_stress"]["fold"] = tables["by_stress"]["stress"].map(folds)
            self.held_out[split] = ", ".join(folds.index)
        if facts.family == "network":
            tables |= {"confusion": self._confusion(cells), "density": _density(cells)}
            by_gene = self._by(cells, cells["gene"])
            tables["by_gene"] = by_gene.assign(name=by_gene["gene"].map(self.genes["name"]))
        if facts.has_sequence_part:
            self.sums[split][facts.sequence_name] = sums_by(
                cells, units, self.threshold, "sequence"
            )
            covered = cells["observed"].between(cells["lower"], cells["upper"]).mean()
            tables["coverage"] = pd.DataFrame({"coverage": [covered]})
        for name, table in tables.items():
            self.parts[name].append(table.assign(split=split, model=model))

    def _by(self, cells: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
        sums = sums_by(cells, groups, self.threshold)
        table = pd.DataFrame(measures(sums.to_numpy()).T, sums.index, MEASURES)
        return table.assign(cells=sums["n"].astype(int)).reset_index()

    def _confusion(self, cells: pd.DataFrame) -> pd.DataFrame:
        observed = discretise(cells["observed"].to_numpy(), self.threshold).astype(int)
        pairs = cells.assign(observed_class=observed)[["observed_class", "predicted_class"]]
        return pairs.value_counts(sort=False).reset_index(name="cells")

    def tables(self) -> dict[str, pd.DataFrame]:
        comparisons = [
            Comparison(split, sums, self.seed, SPLITS[split].new_conditions)
            for split, sums in self.sums.items()
        ]
        key = ["split", "model"]
        tables = {
            name: pd.concat(self.parts[name] or [pd.DataFrame(columns=key)])
            .set_index(key)
            .reset_index()
            for name in ("by_stress", "by_gene", "confusion", "density", "coverage")
        }
        accuracy = pd.concat([comparison.accuracy() for comparison in comparisons])
        tables["accuracy"] = accuracy.merge(tables.pop("coverage"), "left", key)
        tables["accuracy"]["held_out"] = tables["accuracy"]["split"].map(self.held_out)
        tables["differences"] = pd.concat([comparison.differences() for comparison in comparisons])
        return tables


def _density(cells: pd.DataFrame) -> pd.DataFrame:
    """Counts on a grid, which is all that a scatter plot of this many values can show."""
    pairs = cells[["observed", "predicted"]].clip(-_DENSITY_RANGE, _DENSITY_RANGE)
    grid = np.round(pairs / _DENSITY_STEP) * _DENSITY_STEP + 0.0
    return grid.value_counts(sort=False).reset_index(name="cells")
