"""From a TF's peaks to the genes in whose promoters they lie."""

import logging

import numpy as np
import pandas as pd

from stressreg.data.chromosomes import match_chromosomes
from stressreg.errors import InputError, some
from stressreg.io.edges import EdgeList
from stressreg.io.peaks import read_peaks

log = logging.getLogger(__name__)


def peak_targets(path: str, annotation: pd.DataFrame | None, length: int) -> EdgeList:
    """A promoter is bound if it holds a peak's summit, or if a broad peak covers its middle."""
    if annotation is None:
        raise InputError(f"{path}: peaks need `inputs: annotation` to be assigned to genes")
    peaks = read_peaks(path)
    places = _chromosomes(peaks, annotation, path)
    starts = np.where(
        annotation["strand"] == "+", annotation["start"] - 1 - length, annotation["end"]
    )
    promoters = dict(
        iter(annotation.assign(start=starts).sort_values("start").groupby("chromosome"))
    )
    found = []
    for chromosome, own in peaks.groupby(places):
        genes, starts = (promoters[chromosome].index.to_numpy(), promoters[chromosome]["start"])
        starts = starts.to_numpy()
        lowest = np.minimum(own["summit"] - length + 1, own["start"] - length // 2)
        highest = np.maximum(own["summit"], own["end"] - 1 - length // 2)
        spans = zip(starts.searchsorted(lowest), starts.searchsorted(highest, "right"), strict=True)
        for peak, (first, last) in zip(own.index, spans, strict=True):
            found += [(peak, gene) for gene in genes[first:last]]
    if not found:
        raise InputError(
            f"{path}: no peak lies in a promoter of {length} bases (`promoter_length`)"
        )
    pairs = pd.DataFrame(found, columns=["peak", "target"])
    columns = peaks.drop(columns=["chromosome", "start", "end", "summit"]).loc[pairs["peak"]]
    numbering = {str(place): label for place, label in enumerate(peaks, 1)}
    return EdgeList(pairs[["target"]], columns.reset_index(drop=True), numbering)


def _chromosomes(peaks: pd.DataFrame, annotation: pd.DataFrame, path: str) -> pd.Series:
    """Each peak's chromosome as the annotation names it."""
    ours, theirs = (dict.fromkeys(table["chromosome"], 0) for table in (peaks, annotation))
    alone = len(ours) == len(theirs) == 1  # A bacterium's chromosome, under two accessions.
    matches = dict(zip(ours, theirs, strict=True)) if alone else match_chromosomes(ours, theirs)
    places = peaks["chromosome"].map(matches)
    missing = peaks["chromosome"][places.isna()]
    if len(missing) > len(peaks) / 2:
        raise InputError(
            f"{path}: names its chromosomes {some(missing.unique(), 3)}, but the annotation names "
            f"them {some(theirs, 3)}. Rename them in one of the files"
        )
    if len(missing):
        log.warning(
            "%s: %d peaks lie on sequences without genes: %s",
            *(path, len(missing), some(missing.unique())),
        )
    return places
