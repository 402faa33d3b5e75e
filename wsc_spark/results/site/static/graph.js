// A word's neighbourhood in one slice's graph.
"use strict";
{
  const NODES = 36;
  const SHAPES = ["circle", "square", "diamond", "triangle", "cross", "star", "wye"];

  // The word, its strongest neighbours, and then the rest of its clusters.
  const neighbourhood = (word, slice) => {
    const all = slice.nodes.map(([term, lists, curvature, clusters], id) => ({ id, term, lists, curvature, clusters }));
    const centre = all.find((node) => node.term === word);
    const beside = d3.sort(slice.edges.filter(([a, b]) => a === centre.id || b === centre.id), (edge) => -edge[2]);
    const fellows = all.filter((node) => node.clusters.some((id) => centre.clusters.includes(id)));
    const wanted = [...new Set([centre, ...beside.map(([a, b]) => all[a + b - centre.id]), ...d3.sort(fellows, (node) => -node.lists)])];
    const nodes = wanted.slice(0, NODES);
    const edges = slice.edges.map(([a, b, count]) => ({ source: all[a], target: all[b], count })).filter((edge) => nodes.includes(edge.source) && nodes.includes(edge.target));
    const sizes = d3.rollup(nodes.flatMap((node) => node.clusters), (own) => own.length, (id) => id);
    const clusters = d3.sort([...sizes.keys()].filter((id) => sizes.get(id) > 2), (id) => !centre.clusters.includes(id), (id) => -sizes.get(id)).slice(0, SHAPES.length - 1);
    for (const node of nodes) node.group = clusters.findIndex((id) => node.clusters.includes(id));
    return { centre, nodes, edges, clusters, hidden: wanted.length - nodes.length };
  };

  const draw = ({ centre, nodes, edges, clusters }, width) => {
    for (const node of nodes) Object.assign(node, { x: NaN, y: NaN, vx: 0, vy: 0 });
    d3.forceSimulation(nodes).force("link", d3.forceLink(edges).distance(70).strength(0.25)).force("charge", d3.forceManyBody().strength(-420))
      .force("apart", d3.forceCollide(38)).force("x", d3.forceX().strength(0.05)).force("y", d3.forceY().strength(0.09)).stop().tick(400);
    const height = Math.min(560, 150 + 75 * Math.sqrt(nodes.length)) * (width < 500 ? 1.3 : 1);
    const look = { fill: (node) => wsc.colours[node.group] || "#fff", symbol: (node) => SHAPES[node.group] || "circle", stroke: "#1d2228", strokeWidth: 0.8 };
    const halo = { x: "x", y: "y", stroke: "#fff", strokeWidth: 3 };
    const legend = clusters.map((id, group) => {
      const members = d3.sort(nodes.filter((node) => node !== centre && node.clusters.includes(id)), (node) => -node.curvature);
      return { group, name: `cluster of ${members.slice(0, 2).map((node) => node.term).join(", ")}` };
    });
    const column = Math.max(1, Math.floor(width / 260));
    const entries = legend.flatMap((entry) => {
      const place = { frameAnchor: "bottom-left", dx: -40 + 260 * (entry.group % column), dy: 48 + 18 * Math.floor(entry.group / column) };
      return [Plot.dot([entry], { ...place, ...look, r: 5 }), Plot.text([entry], { ...place, dx: place.dx + 10, dy: place.dy + 5, text: "name", fontSize: 11, lineWidth: 21, textOverflow: "ellipsis" })];
    });
    return wsc.plot({
      width, height, margin: 56, marginTop: 32, marginBottom: 46 + 18 * Math.ceil(legend.length / column), x: { axis: null }, y: { axis: null },
      r: { range: [3, 11] }, symbol: { type: "identity" }, color: { type: "identity" },
      marks: [
        Plot.link(edges, { x1: (edge) => edge.source.x, y1: (edge) => edge.source.y, x2: (edge) => edge.target.x, y2: (edge) => edge.target.y, stroke: "#b4bbc2", strokeWidth: (edge) => Math.min(5, Math.sqrt(edge.count) / 2) }),
        Plot.dot(nodes, { x: "x", y: "y", r: "lists", ...look }),
        Plot.text(nodes.filter((node) => node !== centre), { ...halo, text: "term", dy: -15, fill: "#1d2228" }),
        Plot.text([centre], { ...halo, text: "term", dy: -19, fill: "#1d2228", fontSize: 16, fontWeight: 700 }),
        Plot.text(nodes.filter((node) => node.curvature != null), { ...halo, text: (node) => node.curvature.toFixed(2), dy: 16, fontSize: 10, fill: "#59626c" }),
        ...entries,
      ],
    });
  };

  wsc.graph = (history, site) => {
    const holder = wsc.el("div");
    const name = (start) => wsc.span(...site.slices.find((slice) => slice[0] === +start).slice(1));
    const show = async (start) => {
      const graph = neighbourhood(history.word, await wsc.load(`slice/${start}-0`));
      const ends = (end, node) => ({ [end]: node.term, [`${end}_curvature`]: node.curvature, [`${end}_clusters`]: node.clusters.join(" ") });
      const rows = () => graph.edges.map((edge) => ({ slice: +start, ...ends("a", edge.source), ...ends("b", edge.target), lists: edge.count }));
      const caption = "Terms are joined if they are often listed together. Size is how often a term is listed, and shape and colour are its cluster; white is none of these. "
        + `The number is a clustered term's curvature: the share of its neighbours that are joined to one another.${graph.hidden ? ` ${graph.hidden} weaker terms are left out.` : ""}`;
      holder.replaceChildren(wsc.figure({ name: `${history.word} graph ${start}`, caption, rows, draw: (width) => draw(graph, width) }));
    };
    const [richest] = d3.greatest(history.slices, ([start, degree]) => degree + start / 10000);
    show(richest);
    const options = history.slices.map(([start, degree]) => [start, `${name(start)} (${wsc.counted(degree, "neighbour")})`]);
    return [wsc.el("div", { class: "controls" }, wsc.choice("Slice", options, richest, show)), holder];
  };
}
