"""One slice's graph with its clusters, for a word's page and for Gephi."""

import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from typing import Any, BinaryIO

from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import UsageError
from wsc_spark.graphs.edges.slices import years_by_slice

_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_KEYS = {"label": "string", "lists": "long", "curvature": "double", "cluster": "string", "clusters": "string"}


@dataclass(frozen=True)
class SliceGraph:
    nodes: list[dict[str, Any]]  # `term`, `lists`, `clusters`, and the `curvature` of those in any
    edges: list[tuple[int, int, int]]  # two nodes' numbers, and the count

    def write_graphml(self, out: BinaryIO) -> None:
        root = ET.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
        for name, kind in (_KEYS | {"weight": "double"}).items():
            ET.SubElement(
                root,
                "key",
                {"id": name, "for": "node" if name in _KEYS else "edge", "attr.name": name, "attr.type": kind},
            )
        graph = ET.SubElement(root, "graph", edgedefault="undirected")
        for number, node in enumerate(self.nodes):
            values = node | {"label": node["term"], "cluster": min(node["clusters"], default=None)}
            values["clusters"] = " ".join(node["clusters"]) or None
            element = ET.SubElement(graph, "node", id=f"n{number}")
            for name in (name for name in _KEYS if values[name] is not None):
                ET.SubElement(element, "data", key=name).text = _NOT_XML.sub("\ufffd", str(values[name]))
        for a, b, count in self.edges:
            ET.SubElement(
                ET.SubElement(graph, "edge", source=f"n{a}", target=f"n{b}"), "data", key="weight"
            ).text = str(count)
        ET.ElementTree(root).write(out, "utf-8", xml_declaration=True)


def slice_graph(workspace: Workspace, year: int) -> SliceGraph:
    """Of the slice that holds `year`."""
    manifest = workspace.manifest
    slices = years_by_slice(manifest) if manifest.results("graph") else {}
    part = next((str(start) for start, years in slices.items() if start <= year <= years[-1]), None)
    if part is None:
        raise UsageError(f"no slice holds {year}. The slices start in: {', '.join(map(str, slices)) or 'none'}.")
    one_slice = workspace.only(part)
    edges = one_slice.table("edges").to_pydict()
    numbers = {term: number for number, term in enumerate(sorted({*edges["a"], *edges["b"]}))}
    nodes: list[dict[str, Any]] = [{"term": term, "lists": 0, "curvature": None, "clusters": []} for term in numbers]
    for term, count in zip(*one_slice.table("terms", columns=["term", "count"]).to_pydict().values(), strict=True):
        if term in numbers:
            nodes[numbers[term]]["lists"] = count
    for cluster in one_slice.rows("clusters"):
        for term, curvature in zip(cluster["members"], cluster["curvatures"], strict=True):
            nodes[numbers[term]]["curvature"] = round(curvature, 3)
            nodes[numbers[term]]["clusters"].append(cluster["cluster_id"])
    return SliceGraph(
        nodes,
        [(numbers[a], numbers[b], count) for a, b, count in zip(edges["a"], edges["b"], edges["count"], strict=True)],
    )
