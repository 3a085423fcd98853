"""How well regulons and activities find known answers, with the evidence for those left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from scipy.stats import t as student
from sklearn.metrics import average_precision_score

from stressreg.data.names import GeneNames
from stressreg.numerics.correlation import correlation
from stressreg.regulons.compendium import Compendium
from stressreg.regulons.network import fit_regulons
from stressreg.regulons.planes import Planes
from stressreg.regulons.weighting import activity_model

Overlaps = Mapping[str, Sequence[str]]
"""Sources by name, each with the TFs for which it holds the answer, or with none for all."""
Row = dict[str, object]

TOP, FOLDS = 5, 5
SCORE_COLUMNS = ["benchmark", "method", "score", "low", "high", "measure", "cases", "left_out"]
_GROUPS, _BINS = 20, [0, 0.01, 0.03, 0.1, 0.3, 0.6, 1]


def resolve_overlaps(declared: Overlaps, names: GeneNames) -> tuple[Overlaps, str]:
    """Under systematic names, and in words."""
    words = [f"{source} on {' '.join(tfs)}" if tfs else source for source, tfs in declared.items()]
    return {source: [*map(names.resolve, tfs)] for source, tfs in declared.items()}, ", ".join(
        words
    )


def without(evidence: pd.DataFrame, overlaps: Overlaps) -> pd.DataFrame:
    for source, tfs in overlaps.items():
        held = evidence["source"] == source
        evidence = evidence[~(held & evidence["tf"].isin(tfs) if tfs else held)]
    return evidence


def gene_folds(genes: pd.Index, blocks: bool, seed: int) -> pd.Series:
    """At random, or as five runs of neighbours in the order of names."""
    place = np.arange(len(genes))
    place = place if blocks else np.random.default_rng(seed).permutation(place)
    return pd.Series(place * FOLDS // len(genes), genes.sort_values())


def masked_panel(panel: pd.DataFrame) -> pd.DataFrame:
    """Genes x deleted TFs without each TF's own transcript, which would give the answer away."""
    return panel.mask(panel.index.to_numpy()[:, None] == panel.columns.to_numpy())


def ranks_of(scores: pd.DataFrame, answers: Sequence[str]) -> np.ndarray:
    """The rank of each column's answer among the TFs. Ties count against it, as does absence."""
    own = np.diag(scores.reindex(answers).to_numpy())
    return np.where(np.isnan(own), np.inf, (scores.to_numpy() >= own).sum(axis=0))


@dataclass
class Benchmarks:
    """Gathers `scores`, the `cases` behind the shares, and the `calibration` of probabilities."""

    evidence: pd.DataFrame
    compendium: Compendium
    seed: int
    scores: list[Row] = field(default_factory=list)
    cases: list[pd.DataFrame] = field(default_factory=list)
    calibration: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=["predicted", "observed", "pairs"])
    )

    def deleted_tf(self, panel: pd.DataFrame, overlaps: Overlaps, left_out: str) -> None:
        """Of the deleted TFs that other evidence covers, ranked by the size of z."""
        found = dict(self._activities(masked_panel(panel), overlaps))
        tfs = [tf for tf in panel if tf in found["stressreg"].index]
        sizes = {method: z[tfs].abs() for method, z in found.items()}
        self._add_shares("deleted_tf", sizes, tfs, left_out)

    def known_tf(
        self, profiles: pd.DataFrame, tfs: Sequence[str], overlaps: Overlaps, left_out: str
    ) -> None:
        """`profiles` has a series' mean response for each of the `tfs`."""
        self._add_shares("known_tf", dict(self._activities(profiles, overlaps)), tfs, left_out)

    def _activities(
        self, samples: pd.DataFrame, overlaps: Overlaps
    ) -> Iterator[tuple[str, pd.DataFrame]]:
        """Ours, and the usual way: one TF at a time, on the longest list of targets."""
        regulons = fit_regulons(without(self.evidence, overlaps), self.compendium)
        model = activity_model(regulons, self.compendium, str)
        yield "stressreg", model.estimate(samples).columns()["z"]
        rows = regulons.planes.rows
        longest = rows.loc[rows["present"], "source"].value_counts().idxmax()
        listed = Planes.of(rows[rows["source"] == longest], samples.index, regulons.planes.tfs)
        members = listed.present().T.astype(float)
        r = [correlation(members, y.fillna(0).to_numpy(float)) for _, y in samples.items()]
        yield "one_tf_at_a_time", pd.DataFrame(np.transpose(r), listed.tfs, samples.columns)

    def _add_shares(
        self, name: str, scores: dict[str, pd.DataFrame], tfs: Sequence[str], left_out: str
    ) -> None:
        if not tfs:
            return
        same = {"measure": f"share in the top {TOP}", "cases": len(tfs), "left_out": left_out}
        for method, table in scores.items():
            ranks = ranks_of(table, tfs)
            test = binomtest(int((ranks <= TOP).sum()), len(ranks))
            interval = dict(zip(("low", "high"), test.proportion_ci(method="wilson"), strict=True))
            key = {"benchmark": name, "method": method}
            self.scores.append(key | {"score": test.statistic} | interval | same)
            self.cases.append(pd.DataFrame(key | {"case": table.columns, "tf": tfs, "rank": ranks}))
        chance = min(1, TOP / len(scores["stressreg"]))
        self.scores.append({"benchmark": name, "method": "chance", "score": chance} | same)

    def held_out_genes(self, standard: str, blocks: bool) -> None:
        """The standard's other folds and the motifs are the only evidence, as the rest built it."""
        own = self.evidence["source"].eq(standard) & self.evidence["present"]
        listed = self.evidence[own & self.evidence["gene"].isin(self.compendium.genes)]
        motifs = self.evidence[(self.evidence["kind"] == "motif") & ~own]
        truth = pd.crosstab(listed["gene"], listed["tf"]) > 0
        if len(truth) < 2 * FOLDS:
            return
        folds = gene_folds(truth.index, blocks, self.seed)
        ours, sizes = (pd.DataFrame(0.0, *truth.axes) for _ in range(2))
        for genes in folds.groupby(folds).groups.values():
            prior = pd.concat([listed[~listed["gene"].isin(genes)], motifs])
            regulons = fit_regulons(prior, self.compendium, standard)
            chances = pd.DataFrame(regulons.probability, regulons.planes.genes, regulons.planes.tfs)
            ours.loc[genes] = chances.reindex(genes, columns=truth.columns, fill_value=0)
            sizes.loc[genes] = truth.drop(genes).mean().to_numpy()
        used = {standard, *motifs["source"].unique()}
        left_out = ", ".join(name for name in self.evidence["source"].unique() if name not in used)
        same = {"measure": "AUPRC", "cases": len(truth), "left_out": left_out}
        for method, table in {
            "stressreg": ours,
            "targets_per_tf": sizes,
            "chance": 0 * sizes,
        }.items():
            key = {"benchmark": "held_out_genes", "method": method}
            self.scores.append(key | self._precision(truth.to_numpy(), table.to_numpy()) | same)
        pairs = pd.DataFrame({"predicted": ours.stack(), "observed": truth.stack()})
        bins = pairs.groupby(pd.cut(pairs["predicted"], _BINS, include_lowest=True), observed=True)
        self.calibration = bins.mean().assign(pairs=bins.size())

    def _precision(self, truth: np.ndarray, scores: np.ndarray) -> Row:
        """The interval is from the jackknife over groups of neighbouring genes."""
        group = np.arange(len(truth)) * min(_GROUPS, len(truth)) // len(truth)
        score, *rest = (
            average_precision_score(truth[group != out].ravel(), scores[group != out].ravel())
            for out in range(-1, group.max() + 1)
        )
        reach = student.ppf(0.975, len(rest) - 1) * np.std(rest) * np.sqrt(len(rest) - 1)
        return {"score": score, "low": max(0, score - reach), "high": min(1, score + reach)}
