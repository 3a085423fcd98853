"""Tests each layer of a whole module against random TFs, by ridge regression on held-out series."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from stressreg.cascade.gram import MAX_MISSING
from stressreg.cascade.held_out import Regressions, against_random, training_sets
from stressreg.cascade.middle_layer import MiddleLayer
from stressreg.cascade.upstream import Cascade, build_cascade
from stressreg.data.limits import MIN_SERIES_LENGTH
from stressreg.numerics.fdr import benjamini_hochberg
from stressreg.regulons.activity import ActivityModel

Row = dict[str, object]

TESTS = ("tfs", "mrna", "activity", "delay")
_COLUMNS = ["category", "module", "regulator_names", "genes"]
_COLUMNS += ["cc_tfs", "cc_tfs_random", "p_tfs", "cc_mrna", "cc_mrna_random", "p_mrna"]
_COLUMNS += ["cc_activity", "cc_activity_random", "p_activity"]
_COLUMNS += ["delay", "minutes", "gain", "gain_random", "p_delay"]


def earlier(conditions: pd.DataFrame, most: int) -> tuple[np.ndarray, list[float]]:
    """Delays x conditions: the place of the earlier one, or -1 before the stress. And minutes."""
    table = conditions[["series", "time"]].reset_index(drop=True).astype({"time": float})
    timed = table.dropna().assign(place=lambda t: t.index).sort_values("time", kind="stable")
    timed = timed[timed.groupby("series")["time"].transform("size") >= MIN_SERIES_LENGTH]
    places, minutes = [table.index.to_numpy()], [0.0]
    for steps in range(1, min(most + 1, max(timed["series"].value_counts(), default=0))):
        before = timed.groupby("series")[["place", "time"]].shift(steps)
        places.append(places[0].copy())
        places[-1][timed.index] = before["place"].fillna(-1)
        minutes.append((timed["time"] - before["time"]).median())
    return np.array(places), minutes


def _disjoint(modules: pd.DataFrame) -> list[str]:
    """The largest modules that share no TF and no gene."""
    chosen: list[str] = []
    taken: set[str] = set()
    for name, module in sorted(modules.groupby("module"), key=lambda item: -len(item[1])):
        parts = {*module["gene"], *module["regulators"].iloc[0].split(",")}
        if not parts & taken:
            chosen.append(str(name))
            taken |= parts
    return chosen


@dataclass(frozen=True)
class ModuleTests:
    """`expression` is genes x wild-type conditions; `upstream` comes from `rank_upstream`."""

    model: ActivityModel
    expression: pd.DataFrame
    conditions: pd.DataFrame
    upstream: pd.DataFrame
    upstream_per_tf: int
    max_delay: int
    seed: int

    def table(self, modules: pd.DataFrame) -> pd.DataFrame:
        """One row for each module. What cannot be tested is empty, and not counted in q."""
        rows = [
            row
            for category, own in modules.groupby("category", sort=False)
            for row in self._category(self.conditions[self.conditions["category"] == category], own)
        ]
        table = pd.DataFrame(rows, columns=_COLUMNS)
        # One family, or noise would have four chances of a finding.
        family = table[[f"p_{test}" for test in TESTS]].to_numpy(float)
        q = benjamini_hochberg(family.ravel()).reshape(family.shape)
        for test, values in zip(TESTS, q.T, strict=True):
            table.insert(table.columns.get_loc(f"p_{test}") + 1, f"q_{test}", values)
        # Modules that share a TF or a gene repeat each other.
        p = table.set_index("module")["p_tfs"].loc[_disjoint(modules)].dropna().astype(float)
        return table.assign(
            p_tfs_overall=chdtrc(2 * len(p), -2 * np.log(p).sum()) if len(p) else np.nan
        )

    def _category(self, conditions: pd.DataFrame, modules: pd.DataFrame) -> Iterator[Row]:
        ratios = self.expression[conditions["condition"]]
        layer, train = MiddleLayer(self.model, ratios, self.seed), training_sets(conditions)
        measured = ratios[ratios.notna().mean(axis=1) >= 1 - MAX_MISSING]
        sources = layer.tfs.intersection(self.upstream["source"]).intersection(measured.index)
        mrna = measured.loc[sources].T.fillna(measured.loc[sources].mean(axis=1)).T
        ranked = self.upstream[self.upstream["source"].isin(sources)]
        upstream: Cascade = ranked.groupby("target")["source"].agg(list).to_dict()
        places, minutes = earlier(conditions, self.max_delay)
        for _, module in modules.groupby("module", sort=False):
            first, genes = module.iloc[0], list(module["gene"])
            row: Row = first[_COLUMNS[:3]].to_dict() | {"genes": len(genes)}
            tfs = [tf for tf in first["regulators"].split(",") if tf in layer.tfs]
            whole, one_half, other_half = layer.without(genes)
            if tfs:
                own = ratios.loc[genes].T
                profile = ((own - own.mean()) / own.std()).mean(axis=1).fillna(0).to_numpy(float)
                wiring = [layer.tfs.get_indexer(tfs)]
                row |= self._test("tfs", Regressions(whole[None], profile[None], wiring, train))
            pool = sources.difference([*tfs, *genes])
            known = {tf: [up for up in upstream.get(tf, []) if up in pool] for tf in tfs}
            cascade = build_cascade(tfs, known, "", self.upstream_per_tf) if tfs else {}
            if cascade:
                middle, levels = layer.tfs.get_indexer([*cascade]), mrna.loc[pool].to_numpy(float)
                wiring = [pool.get_indexer(inputs) for inputs in cascade.values()]
                at_once = Regressions(levels[None], whole[middle], wiring, train)
                # Activities that are read from the same genes would share their errors.
                active = other_half[layer.tfs.get_indexer(pool)][None]
                row |= self._test("mrna", at_once)
                row |= self._test("activity", Regressions(active, one_half[middle], wiring, train))
                if len(places) > 1:
                    shifted = np.pad(levels, ((0, 0), (0, 1)))[:, places].swapaxes(0, 1)
                    row |= self._delay(at_once, replace(at_once, inputs=shifted), minutes)
            yield row

    def _test(self, name: str, fits: Regressions) -> Row:
        found = against_random(lambda tfs: fits.scores(tfs)[0], fits.spread, self.seed)
        return dict(zip((f"cc_{name}", f"cc_{name}_random", f"p_{name}"), found, strict=True))

    def _delay(self, at_once: Regressions, delayed: Regressions, minutes: list[float]) -> Row:
        def gain(tfs: np.ndarray) -> np.ndarray:
            # Less of a negative correlation is no gain.
            return np.asarray(delayed.scores(tfs)[0].clip(0) - at_once.scores(tfs)[0].clip(0))

        found = against_random(gain, at_once.spread, self.seed)
        chosen = delayed.scores(np.arange(len(at_once.spread))[None])[1]
        steps = int(np.bincount(chosen.ravel()).argmax())
        return dict(zip(_COLUMNS[-5:], (steps, minutes[steps], *found), strict=True))
