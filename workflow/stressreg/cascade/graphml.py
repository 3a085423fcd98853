"""Cascades as one GraphML file, for Cytoscape."""

from pathlib import Path

import networkx as nx
import pandas as pd


def write_graphml(
    edges: pd.DataFrame, cascades: pd.DataFrame, path: Path | str, simulated: bool
) -> None:
    """Each module is a component of its own, with the scores on its target genes."""
    graph = nx.DiGraph(simulated=simulated)
    scores = cascades.set_index(["category", "module", "gene"])[["cc", "verdict"]]
    known = scores[~scores.index.duplicated()].to_dict("index")
    for edge in edges[edges["kind"] == "cascade"].itertuples():
        layers = ("upstream", "tf") if edge.layer == "upstream" else ("tf", "gene")
        ends = ((edge.source, edge.source_name), (edge.target, edge.target_name))
        nodes = []
        for layer, (gene, name) in zip(layers, ends, strict=True):
            where = {"category": edge.category, "module": edge.module, "gene": gene}
            extra = known[tuple(where.values())] if layer == "gene" else {}
            nodes.append(f"{edge.category}/{edge.module}/{layer}/{gene}")
            graph.add_node(nodes[-1], name=name, layer=layer, **where, **extra)
        graph.add_edge(*nodes, interaction="regulates")
    nx.write_graphml(graph, path)
