"""A TF alone, with its partner, and with random partners."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from stressreg.plots.diagram import draw_cascade
from stressreg.plots.style import BLUE, COLUMN, GREY, ORANGE, PAGE, SKY, in_order, notice, panels
from stressreg.terms import GOOD_CC

_BANDS = {
    "below 0.5": (-np.inf, 0.5, GREY),
    f"0.5 to {GOOD_CC}": (0.5, GOOD_CC, SKY),
    f"above {GOOD_CC}": (GOOD_CC, np.inf, BLUE),
}


def _pair(dimers: pd.DataFrame, names: pd.DataFrame, pair: list[str]) -> pd.DataFrame:
    """`names` is dimer_pairs.tsv, which keeps each declared pair as the config spells it."""
    return dimers.merge(
        names.loc[names["declared_as"] == "-".join(pair), ["category", "tf", "partner"]]
    )


def cascades(
    dimers: pd.DataFrame, names: pd.DataFrame, edges: pd.DataFrame, pair: list[str]
) -> Figure:
    rows = _pair(dimers, names, pair)
    if rows.empty:
        return notice("This pair could not be fitted: see cascades_skipped.tsv.")
    first = rows.iloc[0]
    edges = edges[(edges["module"] == first["module"]) & (edges["category"] == first["category"])]
    figure, ((alone, both),) = panels(PAGE, 2.8, 1, 2)
    draw_cascade(
        alone, edges[edges["kind"] == "single"], f"{pair[0]} alone, category {first['category']}"
    )
    draw_cascade(both, edges[edges["partner"] == first["partner"]], " with ".join(pair))
    return figure


def scores(dimers: pd.DataFrame, names: pd.DataFrame, pair: list[str]) -> Figure:
    categories = list(_pair(dimers, names, pair).groupby("category"))
    if not categories:
        return notice("This pair could not be fitted: see cascades_skipped.tsv.")
    figure, (axes,) = panels(
        min(PAGE, 1.6 + 2 * len(categories)), 2.1, 1, len(categories), sharey=True
    )
    variants = {
        "cc_single": f"{pair[0]} alone",
        "cc_dimer": f"with {pair[1]}",
        "cc_random": "random partners",
    }
    for ax, (category, genes) in zip(axes, categories, strict=True):
        left = np.zeros(len(variants))
        for band, (low, high, shade) in _BANDS.items():
            shares = [100 * genes[column].between(low, high, "right").mean() for column in variants]
            label = f"CC {band}" if ax is axes[0] else None
            ax.barh(list(variants.values()), shares, left=left, color=shade, label=label)
            left += shares
        ax.set(title=f"Category {category}, {len(genes)} genes", xlabel="Genes (%)", xlim=(0, 100))
    axes[0].invert_yaxis()
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def ranking(pairs: pd.DataFrame) -> Figure:
    categories = in_order(pairs[pairs["rank"] <= 12], "category")
    if not categories:
        return notice()
    figure, (axes,) = panels(max(COLUMN, min(PAGE, 2.4 * len(categories))), 3, 1, len(categories))
    marks = {
        "cc_dimer": ("with partner", BLUE, "o", 18),
        "cc_random": ("random partners", ORANGE, "x", 18),
        "cc_single": ("TF alone", "black", "|", 60),
    }
    for ax, (category, rows) in zip(axes, categories, strict=True):
        names = rows["tf_name"] + "\u2013" + rows["partner_name"]
        for column, (label, shade, marker, size) in marks.items():
            ax.scatter(
                rows[column],
                names,
                size,
                shade,
                marker=marker,
                label=label if ax is axes[0] else None,
            )
        ax.set(title=f"Category {category}", xlabel="Mean test CC", ylim=(len(rows) - 0.5, -0.5))
        ax.grid(color="0.92")
        ax.set_axisbelow(True)
    figure.legend(loc="outside lower center", ncols=3)
    return figure
