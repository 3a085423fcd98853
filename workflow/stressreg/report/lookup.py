"""Each gene's profiles, packed small enough to travel inside the report."""

import base64
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stressreg.io.paths import from_path
from stressreg.io.store import read_table

_MOST_CELLS, _MOST_GROUPS = 1_500_000, 24
_STEP, _MISSING = 1 / 8, -128


def gene_profiles(
    means: pd.DataFrame,
    conditions: pd.DataFrame,
    names: pd.DataFrame,
    fitted: str | None = None,
    perturbations: str | None = None,
) -> dict[str, Any]:
    """Tracks of genes x conditions, one byte a value. A large study is averaged by stress."""
    stress = conditions.set_index("condition")["stress"].sort_values(kind="stable")
    means = means[stress.index]
    tracks = {"measured": means}
    if fitted and perturbations:
        table = read_table(fitted)
        tracks["fitted by the model"] = _wide(table, "predicted", means)
        if "sequence" in table:
            tracks["sequence part alone"] = _wide(table, "sequence", means)
        for path in sorted(Path(perturbations).glob("*.tsv.gz")):
            name = from_path(path.name.removesuffix(".tsv.gz"))
            tracks[f"effect: {name}"] = _wide(read_table(path), "effect", means)
    if means.size > _MOST_CELLS:
        kept = stress.value_counts().index[:_MOST_GROUPS]
        tracks = {name: values.T.groupby(stress).mean().T[kept] for name, values in tracks.items()}
        stress = pd.Series(kept, kept)
    known = names.set_index("gene").reindex(means.index).fillna("")
    return {
        "genes": list(means.index),
        "names": list(known["name"]),
        "aliases": [text.strip("|") for text in known["aliases"]],
        "conditions": list(stress.index),
        "stresses": list(stress),
        "step": _STEP,
        "tracks": [(name, _packed(values.to_numpy())) for name, values in tracks.items()],
    }


def _wide(table: pd.DataFrame, column: str, like: pd.DataFrame) -> pd.DataFrame:
    return table.pivot(index="gene", columns="condition", values=column).reindex_like(like)


def _packed(values: np.ndarray) -> str:
    steps = np.nan_to_num(np.clip(np.round(values / _STEP), -127, 127), nan=_MISSING)
    return base64.b64encode(steps.astype(np.int8).tobytes()).decode()
