"""Which regulators the networks rely on."""

import pandas as pd
from matplotlib.figure import Figure

from stressreg.plots.style import PAGE, RATIO, colour, heatmap, in_order, panels

_SHOWN = 20


def ranking(overall: pd.DataFrame, by_stress: pd.DataFrame) -> Figure:
    models = in_order(overall[overall["rank"] <= _SHOWN], "model")
    figure, axes = panels(
        PAGE, 3.7 * len(models), len(models), 2, width_ratios=[2, 3], sharey="row"
    )
    for (bars, cells), (model, top) in zip(axes, models, strict=True):
        ranges = [
            f"{a}\u2013{b}" if a != b else f"{a}"
            for a, b in top[["best_rank", "worst_rank"]].to_numpy()
        ]
        bars.bar_label(
            bars.barh(range(len(top)), top["importance"], color=colour(model)), ranges, padding=2
        )
        bars.set(
            xlabel=f"Mean |gradient \u00d7 input| ({RATIO})",
            title=f"{model}, with ranks over seeds",
        )
        bars.margins(x=0.25)
        bars.locator_params("x", nbins=4)
        table = by_stress[by_stress["model"] == model].pivot(
            index="gene", columns="stress", values="importance"
        )
        heatmap(
            cells,
            table.loc[top["gene"]].set_axis(top["name"]).iloc[:, :30],
            "Mean |gradient \u00d7 input|",
        )
    return figure
