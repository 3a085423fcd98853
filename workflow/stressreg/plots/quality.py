"""The arrays at a glance."""

import math

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from stressreg.plots.style import BLUE, PAGE, RATIO, SKY


def overview(samples: pd.DataFrame, correlations: pd.DataFrame, replicates: pd.DataFrame) -> Figure:
    figure = Figure((PAGE, 5.4), layout="constrained")
    top, bottom = figure.subfigures(2, height_ratios=[2, 3], squeeze=False).ravel()
    (missing, spread), (pairs, repeats) = (
        top.subplots(1, 2),
        bottom.subplots(1, 2, width_ratios=[2, 1]),
    )
    x, order = np.arange(len(samples)) + 1, "Sample, in the order of the sheet"
    missing.bar(x, 100 * samples["missing"], width=1)
    missing.set(xlabel=order, ylabel="Missing values (%)", title="Missing values")
    for low, high, shade, label in (
        ("q05", "q95", SKY, "5 to 95%"),
        ("q25", "q75", BLUE, "25 to 75%"),
    ):
        spread.fill_between(
            x, samples[low], samples[high], color=shade, step="mid", lw=0, label=label
        )
    spread.plot(x, samples["median"], color="black", lw=0.6, drawstyle="steps-mid", label="median")
    spread.set(xlabel=order, ylabel=RATIO, title="Distributions")
    spread.margins(y=0.25)
    spread.legend(ncols=3, loc="upper center", handlelength=1, columnspacing=1)
    # By position, since labels such as `15` or `NA` need not come back from a file as text.
    matrix = correlations["r"].to_numpy(float).reshape(math.isqrt(len(correlations)), -1)
    extent = (0.5, len(x) + 0.5, len(x) + 0.5, 0.5)
    image = pairs.imshow(
        matrix, cmap="RdBu_r", vmin=-1, vmax=1, extent=extent, interpolation="nearest"
    )
    bottom.colorbar(image, ax=pairs, label="Pearson r", shrink=0.8)
    pairs.set(xlabel="Sample", ylabel="Sample", title="Correlation between samples")
    worst = replicates.groupby("condition")["r"].min().dropna().astype(float).nsmallest(20)
    repeats.barh(range(len(worst)), worst, tick_label=[str(name)[:32] for name in worst.index])
    title = "Replicates" if len(worst) else "No replicates"
    repeats.set(xlabel="Lowest Pearson r", xlim=(min([0, *worst]), 1), title=title)
    repeats.invert_yaxis()
    return figure
