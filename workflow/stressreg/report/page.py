"""One HTML file that holds everything it shows."""

import base64
import json
import platform
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from stressreg import ROOT, __version__
from stressreg.io.sources import checksum
from stressreg.plots.families import ACTIVITY_Q
from stressreg.plots.mutant_changes import GENE_Q
from stressreg.regulons.edges import likely_edges
from stressreg.report.findings import findings

_LIBRARIES = (
    "snakemake",
    "tensorflow",
    "keras",
    "numpy",
    "scipy",
    "pandas",
    "scikit-learn",
    "numba",
    "memelite",
    "edgepython",
)
# These only feed figures, or are too long to be of use on a page.
_LEFT_OUT = {
    "qc_correlations",
    "prediction_density",
    "motif_logos",
    "motif_positions",
    "motif_effects",
    "confusion",
}
_LEFT_OUT |= {
    "learning_curves",
    "regulators_by_stress",
    "delays_near_best",
    "modelled_genes",
    "upstream",
    "screen_sequence",
}
_MOST_ROWS, _MOST_MUTANT_ROWS = 40_000, 5_000


@dataclass(frozen=True)
class Report:
    config: dict[str, Any]
    skipped: list[str]
    tables: dict[str, pd.DataFrame]
    sources: list[str]

    def render(self, figures: list[tuple[dict[str, Any], str]], profiles: dict[str, Any]) -> str:
        """`figures` are entries of the catalogue, each with the path of its PNG."""
        folder = ROOT / "workflow/report"
        pages = jinja2.Environment(loader=jinja2.FileSystemLoader(folder), autoescape=True)
        shown = {
            name: _shortened(name, t) for name, t in self.tables.items() if name not in _LEFT_OUT
        }
        return pages.get_template("report.html.j2").render(
            config=self.config,
            config_text=yaml.safe_dump(self.config, sort_keys=False, allow_unicode=True),
            findings=findings(self.tables),
            skipped=self.skipped,
            claims=self.tables.get("paper_comparison", pd.DataFrame())
            .fillna("")
            .to_dict("records"),
            figures=[
                f | {"png": base64.b64encode(Path(p).read_bytes()).decode()} for f, p in figures
            ],
            data={"tables": shown, "profiles": profiles},
            versions={"stressreg": __version__, "python": platform.python_version()}
            | {name: metadata.version(name) for name in _LIBRARIES},
            checksums={Path(path).name: checksum(path) for path in self.sources},
            style=(folder / "report.css").read_text("utf-8"),
            script=(folder / "report.js").read_text("utf-8"),
        )


def _mutant_rows(table: pd.DataFrame, value: str, most: float) -> tuple[pd.DataFrame, str]:
    q = table[["q", "interaction_q"]].astype(float).min(axis=1)
    size = table[[value, "interaction"]].astype(float).abs().max(axis=1)
    chosen, kept = q <= most, f"the largest changes at q \u2264 {most}"
    if q.isna().all():
        chosen, kept = size >= 1, "the largest changes, which are not tested"
    return table.loc[size[chosen].nlargest(_MOST_MUTANT_ROWS).index], kept


def _shortened(name: str, table: pd.DataFrame) -> dict[str, Any]:
    rows, kept = len(table), ""
    if name == "regulons":
        table = likely_edges(table).sort_values("score", ascending=False, kind="stable")
        kept = "the likely edges, as in regulons.graphml"
    if name == "activities":
        table = table[table["q"] <= ACTIVITY_Q].sort_values("q", kind="stable")
        kept = f"those at q \u2264 {ACTIVITY_Q}"
    if name == "screen" and "rms_specific" in table:
        table, kept = table.nlargest(5_000, "rms_specific"), "those with the largest effect"
    if name == "activities_by_stress":
        table, kept = table.sort_values("q", kind="stable"), "those with the smallest q"
    if name == "mutant_effects":
        table, kept = _mutant_rows(table, "effect", GENE_Q)
    if name == "mutant_activities":
        table, kept = _mutant_rows(table, "activity", ACTIVITY_Q)
    if name == "regulators_by_gene":
        table = table.loc[
            table["rank"] <= 3, ["model", "gene", "rank", "regulator_name", "importance"]
        ]
    if name == "knockout_effects" and len(table):
        first = table["knockout"].eq(table["knockout"].iloc[0]) & table["model"].eq(
            table["model"].iloc[0]
        )
        table = table.loc[first, ["experiment", "knockout", "model", "gene", "effect", "measured"]]
    table = table.drop(columns="data", errors="ignore").head(_MOST_ROWS)
    return dict(
        json.loads(table.to_json(orient="split", index=False, double_precision=5)),
        rows=rows,
        kept=kept,
    )
