"""The per-gene results as tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.numerics.fdr import benjamini_hochberg
from stressreg.terms import GOOD_CC

_KEY = ["category", "module", "gene", "name"]
_SCORES = ["cc", "cc_sd", "cc_regularised", "cc_shuffled", "cc_random", "cc_linear", "cc_series"]
_SCORES += ["draws", "p_random"]
_DELAY_SCORES = ["cc_sync", "cc_nested", "cc_selected", "p", "permutations", "cc_nested_shuffled"]
_DELAY_SCORES += ["cc_selected_shuffled", "cc_nested_random", "exhaustive", "samples"]


@dataclass(frozen=True)
class Summary:
    """`results` holds what `job.fit_gene` returned for each job."""

    results: list[dict[str, Any]]
    names: GeneNames

    def _having(self, part: str) -> list[tuple[list[str], dict[str, Any]]]:
        return [
            ([r["category"], r["module"], r["gene"], self.names.label(r["gene"])], r)
            for r in self.results
            if part in r
        ]

    def _per_tf(self, result: dict[str, Any], values: list[float]) -> str:
        pairs = zip(result["upstream"], values, strict=True)
        return ",".join(f"{self.names.label(tf)}={round(value, 2):g}" for tf, value in pairs)

    def cascades(self) -> pd.DataFrame:
        """`verdict` is `specific` where random TFs do worse and a held-out series is predicted."""
        rows = [
            [*key, self.names.labels(r["cascade"]), self.names.labels(r["upstream"]), r["samples"]]
            + [r["scores"].get(score, np.nan) for score in _SCORES]
            for key, r in self._having("scores")
        ]
        table = pd.DataFrame(
            rows, columns=[*_KEY, "regulator_names", "upstream_names", "samples", *_SCORES]
        )
        table["q_random"] = benjamini_hochberg(table["p_random"].to_numpy(float))
        predicts = (table["cc"] - table["cc_shuffled"] >= 0.3) & ~(table["cc_series"] <= 0)
        specific = (table["q_random"] <= 0.1) & (table["cc_series"] > 0)
        verdict = np.select(
            [~predicts, specific, table["p_random"] <= 0.05],
            ["unpredicted", "specific", "suggestive"],
            "generic",
        )
        table.insert(len(_KEY), "verdict", verdict)
        return table

    def delays(self) -> pd.DataFrame:
        rows = [
            key
            + [self._per_tf(r, r["delays"][part]) for part in ("steps", "minutes", "stability")]
            + [r["delays"][score] for score in _DELAY_SCORES]
            for key, r in self._having("delays")
        ]
        table = pd.DataFrame(
            rows, columns=[*_KEY, "delays", "minutes", "stability", *_DELAY_SCORES]
        )
        table.insert(
            table.columns.get_loc("p") + 1, "q", benjamini_hochberg(table["p"].to_numpy(float))
        )
        p_gain = pd.Series([r["delays"]["p_gain"] for _, r in self._having("delays")], dtype=float)
        gain = table["cc_nested"] - table["cc_sync"]
        return table.assign(
            gain=gain, p_gain=p_gain, q_gain=benjamini_hochberg(p_gain.to_numpy(float))
        )

    def near_best_delays(self) -> pd.DataFrame:
        rows = [
            [*key, self._per_tf(r, steps), cc]
            for key, r in self._having("delays")
            for steps, cc in r["delays"]["near_best"]
        ]
        return pd.DataFrame(rows, columns=[*_KEY, "delays", "cc"])

    def dimers(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Each gene's scores, beside the rule's verdict on its pair (`pairs`, from the plan)."""
        rows = [
            [
                *key,
                *r["cascade"],
                partner,
                r["cc_single"],
                d["cc_dimer"],
                np.mean(d["random"] or np.nan),
            ]
            for key, r in self._having("dimers")
            for partner, d in r["dimers"].items()
        ]
        columns = [*_KEY, "tf", "partner", "cc_single", "cc_dimer", "cc_random"]
        verdicts = pairs[["category", "tf", "partner", "passes_rule"]]
        return self._named(pd.DataFrame(rows, columns=columns).merge(verdicts, "left"))

    def dimer_pairs(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Pairs ranked in each category by their gain over the better of TF alone and chance."""
        dimers = self.dimers(pairs)
        scores = ["cc_single", "cc_dimer", "cc_random"]
        for score in scores:
            dimers[score.replace("cc", "good")] = (dimers[score] > GOOD_CC).astype(float)
        grouped = dimers.groupby(["category", "tf", "partner"])
        means = grouped[[*scores, "good_single", "good_dimer", "good_random"]].mean().astype(float)
        means["gain"] = means["cc_dimer"] - means[["cc_single", "cc_random"]].max(axis=1)
        means["rank"] = means.groupby("category")["gain"].rank(ascending=False, method="min")
        table = self._named(pairs).merge(means.assign(genes=grouped.size()).reset_index(), "left")
        return table.sort_values(["category", "rank"])

    def _named(self, table: pd.DataFrame) -> pd.DataFrame:
        return self.names.beside(table, "tf", "partner")

    def edges(self) -> pd.DataFrame:
        """Every edge of every fitted cascade, once for each module."""
        rows = []
        for r in self.results:
            variants = {"": r["cascade"]} | {
                p: d["cascade"] for p, d in r.get("dimers", {}).items()
            }
            for partner, cascade in variants.items():
                kind = "cascade" if "scores" in r else "dimer" if partner else "single"
                where = (r["category"], r["module"], kind, partner)
                for tf, inputs in cascade.items():
                    rows += [(*where, "upstream", up, tf) for up in inputs]
                    rows.append((*where, "target", tf, r["gene"]))
        columns = ["category", "module", "kind", "partner", "layer", "source", "target"]
        table = pd.DataFrame(rows, columns=columns).drop_duplicates()
        return self.names.beside(table, "partner", "source", "target")
