"""Turns modules into per-gene jobs: one small JSON file each, beside one file a category."""

import hashlib
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stressreg.cascade.gram import MAX_MISSING
from stressreg.cascade.partners import judge_pair, random_partners
from stressreg.cascade.random_tfs import count_uses
from stressreg.cascade.upstream import Cascade, build_cascade
from stressreg.data.limits import MIN_CASCADE_SAMPLES, MIN_SERIES_LENGTH
from stressreg.data.names import GeneNames
from stressreg.io.sources import checksum

_BOUND_GENES = 20
PAIR_COLUMNS = ["category", "tf", "partner", "declared_as", "genes_from"]
PAIR_COLUMNS += ["interacts", "has_binding_data", "within_twofold", "passes_rule"]

Job = dict[str, Any]


@dataclass
class Planner:
    """`expression` is genes x wild-type conditions; `upstream` comes from `rank_upstream`."""

    expression: pd.DataFrame
    conditions: pd.DataFrame
    binding: pd.DataFrame
    upstream: pd.DataFrame
    interactions: set[tuple[str, str]]
    names: GeneNames
    settings: dict[str, Any]
    seed: int
    pairs: list[dict[str, object]] = field(default_factory=list)
    skipped: list[tuple[str, str, str, str]] = field(default_factory=list)

    def write(self, modules: pd.DataFrame, categories: list[str], folder: Path) -> pd.DataFrame:
        """Write the jobs and return their index. What cannot be fitted is noted in `skipped`."""
        folder.mkdir(parents=True, exist_ok=True)
        index: list[tuple[str, ...]] = []
        tfs = self._tfs()
        for number, category in enumerate(categories):
            conditions = self.conditions[self.conditions["category"] == category]
            values = self.expression[conditions.index]
            measured = values[values.notna().mean(axis=1) >= 1 - MAX_MISSING]
            pool = measured[measured.index.isin(tfs)]
            _write_category(pool, conditions, folder / f"category{number}.npz")
            inputs = checksum(folder / f"category{number}.npz")
            ranked = self.upstream[
                self.upstream["source"].isin(pool.index) & self.upstream["target"].isin(tfs)
            ]
            upstream = ranked.groupby("target")["source"].agg(list).to_dict()
            own = modules[modules["category"] == category]
            cascades = [
                *self._cascade_jobs(own, upstream),
                *self._declared_jobs(category, pool.index),
            ]
            most = self.settings["upstream_per_tf"]
            possible = [upstream.get(tf, [])[:most] for tf in self.binding.columns]
            uses = count_uses(cascades, possible, list(pool.index))
            for job in [
                *(job | {"uses": uses[job["module"]]} for job in cascades),
                *self._dimer_jobs(own, category, values, upstream),
            ]:
                target = values.reindex([job["gene"]]).iloc[0]
                if reason := _unfit(job["cascade"], target):
                    self.skipped.append((category, job["module"], job["gene"], reason))
                    continue
                job |= {
                    "category": category,
                    "inputs": f"category{number}.npz",
                    "target": target.tolist(),
                    "seed": self._seed(category, job["gene"]),
                }
                # Named by its content, so that no fit of an earlier plan can pass for this one.
                text = json.dumps(job)
                digest = hashlib.sha256((inputs + text).encode()).hexdigest()[:10]
                gene = re.sub(r"[^A-Za-z0-9]", "_", job["gene"])[:40]
                name = f"{len(index):05d}-{gene}_{digest}"
                (folder / f"{name}.json").write_text(text)
                index.append((name, category, job["module"], job["gene"]))
        return pd.DataFrame(index, columns=["job", "category", "module", "gene"])

    def _tfs(self) -> set[str]:
        declared = (c["regulators"].values() for c in self.settings["declared"])
        inputs = {self.names.resolve(up) for lists in declared for ups in lists for up in ups}
        inputs |= {self.names.resolve(tf) for pair in self.settings["dimers"] for tf in pair}
        return {*self.binding.columns, *self.upstream["source"], *inputs}

    def _seed(self, *words: str) -> int:
        """Depends on what is fitted, and not on its place among the jobs."""
        return zlib.crc32(repr((self.seed, words)).encode())

    def _cascade_jobs(self, modules: pd.DataFrame, upstream: Cascade) -> Iterator[Job]:
        for module, regulators, gene in modules[["module", "regulators", "gene"]].to_numpy():
            if len(tfs := regulators.split(",")) > 1:
                cascade = build_cascade(tfs, upstream, gene, self.settings["upstream_per_tf"])
                yield {"module": module, "gene": gene, "cascade": cascade}

    def _declared_jobs(self, category: str, pool: pd.Index) -> Iterator[Job]:
        resolve = self.names.resolve
        for declared in self.settings["declared"]:
            upstream = {
                resolve(tf): [up for up in dict.fromkeys(map(resolve, inputs)) if up in pool]
                for tf, inputs in declared["regulators"].items()
            }
            for gene in map(resolve, declared["genes"] if declared["category"] == category else []):
                cascade = {tf: [up for up in ups if up != gene] for tf, ups in upstream.items()}
                cascade = {tf: inputs for tf, inputs in cascade.items() if inputs}
                yield {"module": declared["name"], "gene": gene, "cascade": cascade}

    def _dimer_jobs(
        self, modules: pd.DataFrame, category: str, values: pd.DataFrame, upstream: Cascade
    ) -> Iterator[Job]:
        neighbours = defaultdict(set)
        for a, b in self.interactions:
            neighbours[a].add(b)
        declared = {tuple(map(self.names.resolve, p)): "-".join(p) for p in self.settings["dimers"]}
        single = modules[~modules["regulators"].str.contains(",")]
        for tf in dict.fromkeys([*single["regulators"], *(tf for tf, _ in declared)]):
            rows = single[single["regulators"] == tf]
            module = rows["module"].iloc[0] if len(rows) else f"bound by {self.names.label(tf)}"
            wanted = [partner for first, partner in declared if first == tf]
            found = sorted(neighbours[tf] & {*self.binding.columns}) if len(rows) else []
            partners = []
            for partner in dict.fromkeys(wanted + found):
                verdict = judge_pair(tf, partner, self.interactions, self.binding.columns, values)
                row = (category, tf, partner, declared.get((tf, partner), ""), module)
                self.pairs.append(dict(zip(PAIR_COLUMNS, row, strict=False)) | verdict)
                partners += [partner] if partner in wanted or verdict["passes_rule"] else []
            genes = list(rows["gene"]) or self._bound_genes(tf)
            if partners and not genes:
                self.skipped.append((category, module, "", "the TF has no bound genes"))
            for gene in genes if partners else []:
                job = self._dimer_job(tf, partners, gene, upstream, neighbours[tf], category)
                self.skipped += [
                    (category, module, gene, f"partner {self.names.label(p)} has no upstream TF")
                    for p in partners
                    if p not in job["dimers"]
                ]
                if job["dimers"]:
                    yield job | {"module": module}

    def _bound_genes(self, tf: str) -> list[str]:
        """A declared pair runs even where GRAM finds no module for its TF."""
        p = self.binding.get(tf, pd.Series(dtype=float))
        return list(p[p <= self.settings["gram"]["relaxed_p"]].nsmallest(_BOUND_GENES).index)

    def _dimer_job(
        self,
        tf: str,
        partners: list[str],
        gene: str,
        upstream: Cascade,
        avoid: set[str],
        where: str,
    ) -> Job:
        per_tf, dimers = self.settings["upstream_per_tf"], {}
        single = build_cascade([tf], upstream, gene, per_tf)
        for partner in partners:
            dimer = single | build_cascade([partner], upstream, gene, per_tf)
            if partner in dimer:
                rng = np.random.default_rng(self._seed(where, tf, partner))
                count = self.settings["random_partners"]
                others = random_partners(dimer, partner, upstream, gene, avoid, count, rng)
                dimers[partner] = {"cascade": dimer, "random": others}
        return {"gene": gene, "cascade": single, "dimers": dimers}


def _unfit(cascade: Cascade, target: pd.Series) -> str:
    if not cascade:
        return "no TF has a measured upstream TF with a documented regulation and a site"
    if target.count() < MIN_CASCADE_SAMPLES:
        return f"the gene has fewer than {MIN_CASCADE_SAMPLES} values"
    return "the gene is constant" if target.std() < 1e-6 else ""


def _write_category(pool: pd.DataFrame, conditions: pd.DataFrame, path: Path) -> None:
    """The TFs' profiles, and for each condition the one before it in its series (else -1).

    A gap in an input is interpolated within its series, or else takes the TF's mean.
    """
    filled = pool.to_numpy(np.float32, copy=True)
    times = conditions["time"].to_numpy(float)
    previous, timed = np.full(len(times), -1), np.zeros(len(times), bool)
    for members in conditions.groupby("series").indices.values():
        course = members[np.argsort(times[members])][: np.isfinite(times[members]).sum()]
        if len(course) >= MIN_SERIES_LENGTH:
            previous[course[1:]], timed[course] = course[:-1], True
            for row in filled:
                if len(known := course[np.isfinite(row[course])]):
                    row[course] = np.interp(times[course], times[known], row[known])
    np.savez(
        path,
        tfs=pool.index.to_numpy(str),
        profiles=np.where(np.isnan(filled), pool.mean(axis=1).to_numpy()[:, None], filled),
        series=pd.factorize(conditions["series"])[0],
        times=times,
        previous=previous,
        timed=timed,
    )
