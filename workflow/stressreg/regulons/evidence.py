"""All evidence that a TF acts on a gene, from files of any kind, as one table."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from stressreg.data.names import GeneNames
from stressreg.data.relations import resolve_pairs
from stressreg.errors import InputError, Problems, some
from stressreg.io.edges import EdgeList, read_edges
from stressreg.io.peaks import is_peak_file
from stressreg.regulons.peaks import peak_targets
from stressreg.regulons.source import Source as Source
from stressreg.regulons.values import Scored, score_list, score_matrix

log = logging.getLogger(__name__)

BOUND = 1e-4
"""The p-value that stands for a present pair in binding data without p-values."""

COLUMNS = {
    **{"tf": "str", "gene": "str", "strength": "float64", "sign": "int8"},
    **{"source": "str", "kind": "str", "present": "bool", "p": "float64"},
}


def load_evidence(
    sources: Sequence[Source],
    names: GeneNames,
    annotation: pd.DataFrame | None,
    promoter_length: int,
) -> pd.DataFrame:
    """One row for each source, TF and gene. A name that is no known gene stays as it is.

    `strength` is at least 0, and higher is stronger. `sign` is the TF's effect on the gene, or 0.
    `present` says that the pair counts as an edge. `p` is NaN in a source without p-values.
    """
    problems, tables = Problems(), []
    for (name, _), count in Counter((source.name, source.kind) for source in sources).items():
        if count > 1:
            problems.append(
                f"config, evidence: {count} files are called {name}. Give each a `name:`"
            )
    for source in sources:
        with problems.collect():
            scored = _read(source, names, annotation, promoter_length)
            edges = _strongest(resolve_pairs(scored.edges, names, source.file))
            edges = edges.rename(columns={"source": "tf", "target": "gene"})
            _describe(source, scored.reading, edges, names)
            tables.append(edges.assign(source=source.name, kind=source.kind)[list(COLUMNS)])
    problems.check()
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=list(COLUMNS))
    return table.astype(COLUMNS)


def _read(source: Source, names: GeneNames, annotation: pd.DataFrame | None, length: int) -> Scored:
    edges: EdgeList | pd.DataFrame
    if is_peak_file(source.file):
        edges = peak_targets(source.file, annotation, length)
        if source.values in ("auto", "weight"):
            # A peak caller has made its choice. Its p and q columns are -log10, and so weights.
            scored = source.column or source.threshold is not None or source.values == "weight"
            source = replace(source, values="weight" if scored else "listed")
            source = replace(source, column=source.column or ("score" if scored else ""))
    else:
        edges = read_edges(source.file, names.find)
    if isinstance(edges, EdgeList) and "source" not in edges.pairs:
        if not any(map(names.knows, edges.pairs["target"])):
            raise InputError(f"{source.file}: names no known gene ({some(edges.pairs['target'])})")
        edges = replace(edges, pairs=edges.pairs.assign(source=source.tf or _tf(source, names)))
    elif source.tf:
        raise source.unclear("names its own TFs", "no `tf:`")
    return score_list(edges, source) if isinstance(edges, EdgeList) else score_matrix(edges, source)


def _tf(source: Source, names: GeneNames) -> str:
    """The one gene in the file's name."""
    words = [source.stem] if names.knows(source.stem) else re.split(r"[\W_]+", source.stem)
    words = [word for word in words if not re.fullmatch(r"(rep)?\d*", word, re.IGNORECASE)]
    genes = {gene for gene in map(names.find, words) if gene}
    if len(genes) != 1:
        raise source.unclear(
            "has neither a column nor a header of known TFs, and its name holds "
            + (f"several genes ({names.labels(sorted(genes))})" if genes else "no gene"),
            "`tf:` if it holds the targets of one TF",
        )
    return genes.pop()


def _strongest(edges: pd.DataFrame) -> pd.DataFrame:
    """One row for each pair, in the file's order. Signs that contradict each other cancel."""
    edges = edges.reset_index(drop=True)
    repeated = edges.duplicated(["source", "target"], keep=False)
    rows = edges[repeated].sort_values(["present", "strength"], ascending=False, kind="stable")
    pair = rows.groupby(["source", "target"], sort=False).ngroup()
    signs = rows["sign"].where(rows["present"] | ~pair.duplicated(), 0).groupby(pair)
    rows["sign"] = np.sign(signs.transform("max") + signs.transform("min"))
    return pd.concat([edges[~repeated], rows[~pair.duplicated()]]).sort_index()


def _describe(source: Source, reading: str, edges: pd.DataFrame, names: GeneNames) -> None:
    tfs, genes = edges["tf"].unique(), edges["gene"].unique()
    known_tfs, known_genes = (list(filter(names.knows, listed)) for listed in (tfs, genes))
    resolved = edges["tf"].isin(known_tfs) & edges["gene"].isin(known_genes)
    unknown = sorted(set(tfs) - set(known_tfs))
    log.info(
        "%s (%s): read %s. Resolved %d of %d TFs%s, %d of %d genes and %d of %d pairs; "
        "%d count as present",
        *(source.name, source.kind, reading, len(known_tfs), len(tfs)),
        f" (not {some(unknown, 3)})" if unknown else "",
        *(len(known_genes), len(genes), resolved.sum(), len(edges), edges["present"].sum()),
    )


def save_evidence(table: pd.DataFrame, path: Path | str) -> None:
    arrays = {}
    for label, dtype in COLUMNS.items():
        if dtype == "str":
            codes, texts = pd.factorize(table[label])
            arrays[f"{label}_texts"] = np.array(list(texts), str)
            arrays[label] = codes.astype(np.min_scalar_type(len(texts)))
        else:
            arrays[label] = table[label].to_numpy()
    with open(path, "wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def of_known_tfs(evidence: pd.DataFrame, followers: Sequence[str]) -> pd.DataFrame:
    """Without the TFs that only the sources `followers` name."""
    named = evidence.loc[evidence["present"] & ~evidence["source"].isin(followers), "tf"].unique()
    return evidence[evidence["tf"].isin(named)]


def read_evidence(*paths: Path | str) -> pd.DataFrame:
    return pd.concat(map(_read_saved, paths), ignore_index=True)


def _read_saved(path: Path | str) -> pd.DataFrame:
    with np.load(path) as file:
        columns = {
            label: file[f"{label}_texts"].astype(object)[file[label]]
            if dtype == "str"
            else file[label]
            for label, dtype in COLUMNS.items()
        }
    return pd.DataFrame(columns).astype(COLUMNS)


def binding_matrix(evidence: pd.DataFrame) -> pd.DataFrame:
    """Genes x TFs of the smallest p-value in any source of binding."""
    rows = evidence[evidence["kind"] == "binding"]
    p = rows["p"].fillna(rows["present"].map({True: BOUND, False: 1.0})).astype(float)
    table = p.groupby([rows["gene"].rename("target"), rows["tf"].rename("source")]).min().unstack()
    for _, own in rows.groupby("source"):
        # In a list, what is not listed is not bound; among tests of all pairs, a gap is a failure.
        tfs = list(own["tf"].unique())
        if len(own) < len(tfs) * own["gene"].nunique() / 2 or not own["p"].max() >= 0.5:
            table[tfs] = table[tfs].fillna(1.0)
    return table


def regulation_pairs(evidence: pd.DataFrame) -> pd.DataFrame:
    """`source`, `target` and `sign` of the present pairs in sources of regulation or deletion."""
    rows = evidence[evidence["present"] & (evidence["kind"] != "binding")]
    pairs = rows.drop(columns="source").rename(columns={"tf": "source", "gene": "target"})
    return _strongest(pairs)[["source", "target", "sign"]].reset_index(drop=True)
