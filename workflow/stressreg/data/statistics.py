"""Statistics that both model families use."""

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control


def q_values(p: pd.Series) -> pd.Series:
    """Benjamini-Hochberg q-values; a missing p stays missing and is not counted."""
    known = p.dropna().astype(float)
    q = false_discovery_control(known) if len(known) else np.empty(0)
    return pd.Series(q, known.index).reindex(p.index)
