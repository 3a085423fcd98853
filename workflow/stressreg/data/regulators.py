"""The regulators whose levels are the networks' input, and the genes that are left to model."""

import logging
from collections.abc import Mapping

import pandas as pd

from stressreg.data.limits import MAX_REGULATORS, MIN_GENES, MIN_REGULATORS
from stressreg.data.names import GeneNames
from stressreg.data.sites import motifs_by_tf
from stressreg.errors import InputError, some
from stressreg.io.edges import read_list
from stressreg.io.motifs import read_motifs

log = logging.getLogger(__name__)


def choose_regulators(
    files: Mapping[str, str], values: pd.DataFrame, names: GeneNames, evidence: pd.DataFrame | None
) -> list[str]:
    """The measured genes of the list `regulators`, or else of the TFs that other inputs name."""
    if source := files.get("regulators"):
        wanted = [n if n in values.index else names.resolve(n) for n in read_list(source)]
    elif source := files.get("motifs"):
        wanted = list(motifs_by_tf(read_motifs(source), names))
    elif evidence is not None and len(evidence):
        binding = evidence[evidence["kind"] == "binding"]
        source = some((binding if len(binding) else evidence)["source"].unique())
        wanted = sorted(binding["tf"].unique()) or list(evidence["tf"].unique())
    else:
        raise InputError("no regulators: name `inputs: regulators`, `motifs` or some `evidence`")
    wanted = list(dict.fromkeys(wanted))
    varies = values.reindex(wanted).std(axis=1) > 1e-6
    log.info(
        "%s: %d of %d regulators are known genes, and %d vary in the expression table",
        *(source, sum(map(names.knows, wanted)), len(wanted), varies.sum()),
    )
    if not varies.all():
        absent = varies.index[~varies]
        log.info("%d regulators are unmeasured or constant: %s", len(absent), some(absent))
    if not MIN_REGULATORS <= varies.sum() <= MAX_REGULATORS:
        raise InputError(
            f"{source}: {varies.sum()} of its {len(wanted)} regulators ({some(wanted, 3)}) vary in "
            f"the expression table. The networks need {MIN_REGULATORS} to {MAX_REGULATORS:,}"
        )
    return list(varies.index[varies])


def modelled_genes(values: pd.DataFrame, annotated: pd.Index, regulators: list[str]) -> pd.Index:
    """Genes with a promoter and a value. A regulator's own value is an input, so it is left out."""
    measured = values.index[values.notna().any(axis=1)]
    genes = measured[measured.isin(annotated) & ~measured.isin(regulators)]
    if len(genes) < MIN_GENES:
        raise InputError(
            f"only {len(genes)} of the {len(values)} genes in the expression table "
            f"({some(values.index, 3)}) are in the annotation ({some(annotated, 3)}), and "
            f"{MIN_GENES} are needed. Check `inputs: genome` and `annotation`; probes need "
            "`inputs: platform`, and genes in columns `table: genes_in: columns`"
        )
    return genes
