// The archive's page: the figures of Tahmasebi, Niklas, Theuerkauf and Risse (2010).
"use strict";
{
  const { el } = wsc;
  const DASHES = [null, "6 3", "2 2", "8 3 2 3", "1 4", "10 4"];

  // `series` maps a name to a function of a row. A line stops at years that the archive lacks.
  const overTime = ({ title, caption, rows, series, percent, bySlice }, site, poor) => {
    const key = bySlice ? "slice" : "year";
    const names = Object.keys(series);
    const draw = (width) => {
      const domain = wsc.yearSpan(site);
      const byYear = d3.index(rows, (row) => row[key]);
      const steps = bySlice ? rows : d3.range(...domain).map((year) => byYear.get(year) || { year, missing: true });
      const x = (row) => (bySlice ? (Math.max(row.slice, domain[0]) + row.last_year + 1) / 2 : row.year + 0.5);
      const band = (years, fill) => Plot.rectX(years, { x1: (year) => year, x2: (year) => year + 1, fill });
      const present = new Set(site.years.map(([year]) => year));
      const legendRows = names.length > 1 ? Math.ceil(names.length / 2) : 0;
      const lines = names.flatMap((name, index) => {
        const y = (row) => (row.missing ? NaN : series[name](row) ?? NaN);
        const look = { stroke: wsc.colours[index], strokeDasharray: DASHES[index] };
        const place = { frameAnchor: "top-left", dx: (index % 2) * (width - 60) / 2, dy: 15 * (Math.floor(index / 2) - legendRows) - 4 };
        return [
          Plot.line(steps, { x, y, ...look }), Plot.dot(steps, { x, y, r: bySlice ? 2.2 : 1.4, fill: look.stroke }),
          legendRows > 0 ? [
            Plot.vector([0], { ...place, ...look, dy: place.dy + 6, length: 22, rotate: 90, anchor: "start", shape: { draw: (path, length) => { path.moveTo(0, 0); path.lineTo(0, -length); } } }),
            Plot.text([name], { ...place, dx: place.dx + 28, text: String, fontSize: 11, lineWidth: (width - 120) / 24, textOverflow: "ellipsis" }),
          ] : null,
        ];
      });
      return wsc.hatched(wsc.plot({
        width, height: 210 + 15 * legendRows, marginLeft: 48, marginRight: 16, marginTop: 12 + 15 * legendRows, x: wsc.yearAxis(domain, width),
        y: { label: null, grid: true, zero: true, nice: true, ticks: 5, tickFormat: percent ? "~%" : (value) => d3.format(value < 1000 ? "~g" : "~s")(value) },
        marks: [
          band(d3.range(...domain).filter((year) => !present.has(year)), "url(#no-data)"),
          Plot.dot(poor, { x: (year) => year + 0.5, frameAnchor: "bottom", dy: -3, symbol: "triangle", r: 2.6, fill: "#e69f00" }),
          Plot.ruleX(site.breaks, { x: "year", strokeDasharray: "2 3" }), lines,
        ],
      }));
    };
    const data = () => rows.map((row) => ({ [key]: row[key], ...Object.fromEntries(names.map((name) => [name, series[name](row)])) }));
    return names.length > 0 && rows.length > 0 && wsc.figure({ name: title, title, caption, draw, rows: data });
  };

  const edgesAgainstClusters = (slices) => slices.length > 0 && wsc.figure({
    name: "Edges against clusters", title: "Edges against clusters", caption: "A dot for each slice; darker ones are later.",
    rows: () => slices.map(({ slice, edges, clusters }) => ({ slice, edges, clusters })),
    draw: (width) => wsc.plot({
      width, height: 222, marginLeft: 48, marginRight: 22, marginTop: 24, marginBottom: 42, grid: true, color: { type: "linear", scheme: "blues", range: [0.25, 1] },
      x: { zero: true, nice: true, label: "edges", ticks: 5 }, y: { zero: true, nice: true, label: "clusters", ticks: 5 },
      marks: [Plot.dot(slices, { x: "edges", y: "clusters", fill: "slice", stroke: "#1d2228", strokeWidth: 0.5, r: 4, title: (row) => wsc.span(row.slice, row.last_year) })],
    }),
  });

  wsc.pages.archive = async (site) => {
    if (!site.years.length) return [el("h1", {}, "The archive"), el("p", {}, "These clusters were made by another tool, and came without their text.")];
    const { years, slices, poor, rated } = await wsc.load("archive");
    const sizes = d3.rollups(years.flatMap((year) => year.categories), (own) => d3.sum(own, (row) => row.documents), (row) => row.category);
    const categories = d3.sort(sizes, ([, size]) => -size).slice(0, DASHES.length)
      .map(([name]) => [name, (year) => year.categories.find((own) => own.category === name)?.documents || 0]);
    const chart = (title, caption, series, options) => overTime({ title, caption, series, rows: options?.bySlice ? slices : years, ...options }, site, poor);
    const of = (column) => (row) => row[column];
    const breaks = site.breaks.map((row) => `${row.year} (${row.unrelated} unrelated words change at once)`);
    return [
      el("h1", {}, "The archive"),
      el("p", {}, `${wsc.counted(d3.sum(years, of("documents")), "document")} and ${wsc.counted(site.words, "word")} in ${wsc.counted(years.length, "year")}. `
        + "An archive's own changes can look like changes of language, so look here for what happened around a finding's year."),
      el("p", { class: "note" }, "Stripes are years with no text. ", `Poor years, whose recognition rate drops, have an orange triangle: ${poor.join(", ") || "there are none"}. `,
        `Breaks are dotted lines: ${breaks.join(", ") || "none was found"}.`),
      el("div", { class: "columns" },
        chart("Articles", "Documents in each year.", { documents: of("documents") }),
        chart("Length of articles", "The mean number of words.", { mean_length: of("mean_length") }),
        chart("Categories", "Documents in the commonest categories.", Object.fromEntries(categories)),
        chart("Recognition rate", "The share of words that each knows, after repair.",
          { "spelling dictionary": of("dictionary_rate"), "WordNet and stop words": of("wordnet_stop_rate"), WordNet: of("wordnet_rate") }, { percent: true }),
        chart("Unique terms", "Distinct words in each year.", { unique_terms: (year) => Math.round(year.unique_share * year.tokens) }),
        chart("Nouns", "In a tagged sample of each year.", { "nouns among words": of("noun_share"), "nouns that WordNet has": of("lemmatised_share") }, { percent: true }),
        chart("Clusters", "In each slice.", { clusters: of("clusters") }, { bySlice: true }),
        edgesAgainstClusters(slices),
        chart("Cluster sizes", "The mean number of terms.", { "all terms": of("mean_cluster_size"), "WordNet's nouns": of("mean_wordnet_terms") }, { bySlice: true }),
        slices.some((slice) => slice.precision != null) && chart("Cluster precision", `After Pantel and Lin, on up to ${rated} clusters of each slice.`,
          { clusters: of("precision"), "random clusters": of("random") }, { bySlice: true, percent: true })),
    ];
  };
}
