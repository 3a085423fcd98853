"""A cascade as a three-layer graph."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

_LAYERS = (("Upstream TFs", "#CDE6F5"), ("TFs", "#FBE3B0"), ("Genes", "#E5E5E5"))
_MOST_GENES = 7


def draw_cascade(ax: Axes, edges: pd.DataFrame, title: str) -> None:
    """`edges` holds one module's rows of cascade_edges.tsv."""
    upper, lower = (edges[edges["layer"] == layer] for layer in ("upstream", "target"))
    genes = list(lower["target_name"].unique())
    if len(genes) > _MOST_GENES:
        lower, genes = lower.assign(target_name=f"{len(genes)} genes"), [f"{len(genes)} genes"]
    layers = [list(upper["source_name"].unique()), list(lower["source_name"].unique()), genes]
    boxes = {}
    for x, (names, (heading, shade)) in enumerate(zip(layers, _LAYERS, strict=True)):
        ax.text(x, 1.04, heading, ha="center", style="italic")
        box = {"boxstyle": "round,pad=0.25", "facecolor": shade, "edgecolor": "0.4", "lw": 0.5}
        for name, y in zip(names, 1 - (np.arange(len(names)) + 0.5) / len(names), strict=True):
            boxes[x, name] = ax.text(x, y, name, ha="center", va="center", bbox=box)
    arrow = {"arrowstyle": "-|>", "color": "0.35", "lw": 0.6, "shrinkA": 3, "shrinkB": 3}
    for x, table in enumerate((upper, lower)):
        for source, target in table[["source_name", "target_name"]].drop_duplicates().to_numpy():
            ax.annotate("", (0, 0.5), (1, 0.5), boxes[x + 1, target], boxes[x, source], arrow)
    ax.set(xlim=(-0.4, 2.4), ylim=(0, 1.12), title=title)
    ax.set_axis_off()
