// Paths and their units as lanes along the years, with the terms that enter and leave.
"use strict";
wsc.lanes = (history, site) => {
  const units = new Map([...history.senses, ...history.units].map((sense) => [sense.id, sense]));
  const view = { terms: units.size > 6 ? 3 : 6 };
  const rows = () => history.paths.flatMap((path, number) => [
    { kind: "path", text: `Path ${number + 1}: ${path.units.map((id) => units.get(id).label).join(" → ")}` },
    ...path.units.map((id) => units.get(id)).flatMap((unit) => [
      { kind: "unit", text: `${unit.label}`, path, unit, first: unit.first, last: unit.last },
      ...d3.sort(unit.term_years.filter(([, years]) => years.length).slice(0, view.terms), ([, years]) => d3.median(years))
        .map(([term, years]) => ({ kind: "term", text: term, path, unit, years, first: years[0], last: years.at(-1) })),
    ]),
  ]).map((row, y) => ({ ...row, y }));

  const draw = (width) => {
    const all = rows();
    const { path = [], unit = [], term = [] } = Object.fromEntries(d3.group(all, (row) => row.kind));
    const seen = term.flatMap((row) => row.years.map((year) => ({ ...row, year })));
    const [first, end] = site.years.length ? wsc.yearSpan(site) : [Infinity, 0];
    const domain = [Math.min(first, d3.min(unit, (row) => row.first)), Math.max(end, d3.max(unit, (row) => row.last + 1))];
    const [marginLeft, colour] = [width < 500 ? 104 : 150, (row) => row.unit.colour];
    const span = { y: "y", x1: "first", x2: (row) => row.last + 1 };
    const label = { y: "y", text: "text", frameAnchor: "left", textAnchor: "end", dx: -8, lineWidth: (marginLeft - 12) / 13, textOverflow: "ellipsis" };
    const svg = wsc.plot({
      width, height: all.length * 17 + 54, marginLeft, marginRight: 16, marginTop: 26, marginBottom: 26,
      x: { ...wsc.yearAxis(domain, width - marginLeft), axis: "both", grid: true }, y: { type: "band", domain: d3.range(all.length), axis: null, padding: 0.3 },
      marks: [
        Plot.text(path, { y: "y", text: "text", frameAnchor: "left", dx: 2 - marginLeft, fontWeight: 700 }),
        Plot.text(unit, { ...label, fontWeight: 700 }), Plot.text(term, label),
        Plot.barX(unit, { ...span, fill: colour }),
        Plot.ruleY(term, { ...span, stroke: colour, strokeOpacity: 0.4 }),
        Plot.barX(seen, { y: "y", x1: "year", x2: (row) => row.year + 1, fill: colour, fillOpacity: 0.8, insetTop: 2, insetBottom: 2 }),
        Plot.barX([...unit, ...term].sort((a, b) => a.y - b.y), { ...span, fill: "none", inset: -2, className: "points" }),
      ],
    });
    const describe = (row) => `${row.unit.label}${row.kind === "term" ? ` with ${row.text}` : ""}, ${wsc.span(row.first, row.last)}`;
    const choose = (row, point) => {
      const stem = row.kind === "term" ? row.text.slice(0, Math.max(3, row.text.length - 1)) : "";
      const own = row.unit.quotes.filter((quote) => quote.quote.toLowerCase().includes(stem));
      const heading = own.length ? describe(row) : `${row.unit.label}; the quotations kept here do not have ${row.text}`;
      wsc.showQuotes(heading, own.length ? own : row.unit.quotes, history, site, point);
    };
    return wsc.points(svg, [...unit, ...term].sort((a, b) => a.y - b.y), describe, choose);
  };

  const data = () => rows().filter((row) => row.unit).map((row) => ({
    word: history.word, path: row.path.id, unit: row.unit.id, term: row.kind === "term" ? row.text : null,
    first: row.first, last: row.last, years: row.years?.join(" "),
  }));
  const where = site.counted === "documents" ? "the years in which a term is listed with the word in that sense" : "the slices in which a term is in the unit's cluster";
  const caption = `A path is a chain of related units. A thick bar spans a unit, and the marks below it are ${where}.`;
  const figure = wsc.figure({ name: `${history.word} paths`, caption, draw, rows: data });
  const choice = wsc.choice("Terms of each unit", [0, 3, 6, 12].map((count) => [count, count]), view.terms, (value) => { view.terms = +value; figure.redraw(); });
  return [wsc.el("div", { class: "controls" }, choice), figure];
};
