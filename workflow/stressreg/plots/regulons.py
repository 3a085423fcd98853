"""How well the regulons find known answers, and whether their probabilities hold."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from stressreg.plots.style import BLUE, COLUMN, GREY, PAGE, in_order

_BENCHMARKS = {
    "deleted_tf": "Which TF was deleted? ({} mutants)",
    "held_out_genes": "Which TFs regulate a held-out gene? ({} genes)",
    "known_tf": "Which TF answers a stress? ({} known cases)",
}
_METHODS = {"one_tf_at_a_time": "one TF at a time", "targets_per_tf": "size of regulon alone"}


def scores(table: pd.DataFrame, calibration: pd.DataFrame) -> Figure:
    benchmarks, beside = in_order(table, "benchmark"), not calibration.empty
    size = (PAGE if beside else COLUMN + 1, max(1.25 * len(benchmarks), 2.8 * beside))
    figure = Figure(size, layout="constrained")
    grid = figure.add_gridspec(len(benchmarks), 1 + beside)
    for i, (name, rows) in enumerate(benchmarks):
        _benchmark(figure.add_subplot(grid[i, 0]), name, rows)
    if beside:
        _calibration(figure.add_subplot(grid[:, 1]), calibration)
    return figure


def _benchmark(ax: Axes, name: str, rows: pd.DataFrame) -> None:
    measure, cases = rows.iloc[0][["measure", "cases"]]
    for chance in rows.loc[rows["method"] == "chance", "score"]:
        ax.axvline(chance, color="black", ls=":", lw=1)
        ax.annotate(f" chance {chance:.3f}", (chance, -0.45), fontsize="small", va="bottom")
    rows = rows[rows["method"] != "chance"]
    bars = ax.barh(
        rows["method"].replace(_METHODS),
        rows["score"],
        xerr=rows[["low", "high"]].sub(rows["score"], axis=0).abs().to_numpy().T,
        color=[BLUE if method == "stressreg" else GREY for method in rows["method"]],
        error_kw={"lw": 0.8, "clip_on": False},
    )
    ax.bar_label(bars, fmt="%.3f", padding=3)
    ax.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -1), xlabel=measure[0].upper() + measure[1:])
    ax.set_title(_BENCHMARKS[name].format(cases), loc="right")


def _calibration(ax: Axes, bins: pd.DataFrame) -> None:
    # A logarithmic axis has no place for a bin without any true pair, so zero gets a linear part.
    for axis, scale in ((ax.xaxis, ax.set_xscale), (ax.yaxis, ax.set_yscale)):
        scale("symlog", linthresh=0.001, linscale=0.3)
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    ax.plot([0, 1], [0, 1], color=GREY, lw=0.8, label="Perfect calibration")
    ax.plot(
        bins["predicted"], bins["observed"], "o", ms=4, clip_on=False, label="Bin, with its pairs"
    )
    for predicted, observed, pairs in bins[["predicted", "observed", "pairs"]].to_numpy():
        place: dict[str, Any] = {"xytext": (5, -3), "textcoords": "offset points", "va": "top"}
        ax.annotate(f"{pairs:,.0f}", (predicted, observed), fontsize="small", **place)
    ax.set(xlim=(0, 1), ylim=(0, 1), box_aspect=1, title="Probabilities for held-out genes")
    ax.set(xlabel="Predicted probability of an edge", ylabel="Share that the standard lists")
    ax.legend(loc="upper left", handlelength=1)
