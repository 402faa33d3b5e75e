// A word's senses through time: a row of bars for each, with its events.
"use strict";
{
  const ROW = 100;
  const ROOM = 1.26; // above the bars, for events
  const SOLID = 20; // documents, from which a period's bar has its full width
  wsc.thickness = (read) => 0.12 + 0.76 * Math.sqrt(Math.min(1, read / SOLID));

  const periods = (history, senses, site, years) => {
    const [first, end] = wsc.yearSpan(site);
    const evidence = senses[0].evidence;
    const binned = (pairs) => d3.rollup(pairs, (own) => d3.sum(own, (pair) => pair[1]), ([year]) => Math.floor(year / years) * years);
    const [totals, read] = [binned(history.totals[evidence]), binned(history.read[evidence])];
    return senses.flatMap((sense) => {
      const counts = binned(sense.years);
      return d3.range(Math.floor(first / years) * years, end, years).map((start) => {
        const [known, count] = [read.get(start) > 0, counts.get(start) || 0];
        return {
          sense, from: Math.max(start, first), to: Math.min(start + years, end), known, count,
          total: totals.get(start) || 0, read: read.get(start) || 0, share: known ? Math.min(1, count / totals.get(start)) : null,
        };
      });
    });
  };

  const draw = (history, senses, site, { years, measure, noun }, width) => {
    const cells = periods(history, senses, site, years);
    const [known, domain] = [cells.filter((cell) => cell.known), wsc.yearSpan(site)];
    const top = measure === "share" ? 1 : d3.max(known, (cell) => cell.count) || 1;
    const events = senses.flatMap((sense) => sense.events.map((event, index, own) => ({ ...event, row: sense.id, index, of: own.length })));
    const fy = (cell) => cell.sense.id;
    const half = (cell) => (cell.to - cell.from) * wsc.thickness(cell.read) / 2;
    const sides = { fy, x1: (cell) => (cell.from + cell.to) / 2 - half(cell), x2: (cell) => (cell.from + cell.to) / 2 + half(cell) };
    const whole = { fy, x1: "from", x2: "to", y1: 0, y2: top };
    // Labels stand above the bars, and lean away from one another and from the edge.
    const leftwards = (event) => (event.of > 1 ? event.index === 0 : event.year > (domain[0] + domain[1]) / 2);
    const short = (event) => width < 500 || (event.index > 0 && event.index < event.of - 1);
    const label = (own, textAnchor, dx) => Plot.text(own, {
      fy: "row", x: "year", y: top, dy: -7, textAnchor, dx, fontSize: 11, text: (event) => `${short(event) ? "" : `${wsc.types[event.type]}, `}${event.year}`,
    });
    const svg = wsc.plot({
      width, height: senses.length * ROW + 34, marginTop: 22, marginBottom: 26, marginLeft: 46, marginRight: 16,
      x: wsc.yearAxis(domain, width), fy: { domain: senses.map((sense) => sense.id), axis: null, paddingInner: 0.26, paddingOuter: 0 },
      opacity: { type: "identity" }, y: { domain: [0, top * ROOM], label: null, ticks: [0, top], tickFormat: measure === "share" ? "%" : wsc.number, tickSize: 0 },
      marks: [
        Plot.rect(cells.filter((cell) => !cell.known), { ...whole, fill: "url(#no-data)" }),
        Plot.rect(events.filter((event) => event.year_from != null), { fy: "row", x1: "year_from", x2: (event) => event.year_to + 1, y1: 0, y2: top * ROOM, fill: "#f0e442", fillOpacity: 0.45, clip: true }),
        Plot.ruleY([top], { stroke: "#e6e9ec" }),
        Plot.rectY(known, { ...sides, y: measure, fill: (cell) => cell.sense.colour, fillOpacity: (cell) => (cell.sense.facet == null ? 1 : 0.6) }),
        Plot.ruleY(known, { ...sides, y: 0, stroke: "#1d2228", strokeWidth: 1.5 }),
        Plot.ruleX(site.breaks, { x: "year", stroke: "#59626c", strokeDasharray: "2 3" }),
        Plot.ruleX(events, { fy: "row", x: "year", stroke: "#1d2228", strokeWidth: 1.5 }),
        label(events.filter(leftwards), "end", -5), label(events.filter((event) => !leftwards(event)), "start", 5),
        Plot.text(senses, { fy: "id", text: (sense) => `${sense.label}: ${sense.name}`, frameAnchor: "top-left", dy: -16, fontSize: 13, fontWeight: 600, lineWidth: (width - 60) / 15, textOverflow: "ellipsis" }),
        Plot.rect(known, { ...whole, fill: "none", className: "points" }),
      ],
    });
    const describe = (cell) => `${cell.sense.label} in ${wsc.span(cell.from, cell.to - 1)}: ${wsc.percent(cell.share)} of ${wsc.counted(cell.total, noun)}`;
    const choose = (cell, point) => wsc.showQuotes(describe(cell), cell.sense.quotes.filter((quote) => quote.year >= cell.from && quote.year < cell.to), history, site, point);
    return wsc.points(wsc.hatched(svg), known, describe, choose);
  };

  // Each sense, and under it those of its facets that have events.
  const rowsOf = (history, senses) => senses.flatMap((sense) => [
    { ...sense, sense: sense.id, facet: null },
    ...history.facets.filter((own) => own.sense === sense.id && history.changes.some((event) => event.sense === own.sense && event.facet === own.facet))
      .map((own) => ({ ...sense, ...own, id: `${sense.id}#${own.facet}`, label: `part of ${sense.label}`, name: own.terms.join(", ") })),
  ]).map((row) => ({ ...row, events: history.changes.filter((event) => event.sense === row.sense && event.facet === row.facet) }));

  wsc.shares = (history, whole, site) => {
    const senses = rowsOf(history, whole);
    const [first, end] = wsc.yearSpan(site);
    const traced = senses[0].evidence === "uses";
    const widths = [1, 2, 5, 10, 20];
    const most = Math.min(innerWidth / 14, 50);
    const view = { years: widths.find((years) => (end - first) / years <= most) || 20, measure: "share", noun: traced ? "document" : site.counted.slice(0, -1) };
    const rows = () => periods(history, senses, site, view.years).map((cell) => ({
      word: history.word, sense: cell.sense.sense, facet: cell.sense.facet, name: cell.sense.name, first_year: cell.from, last_year: cell.to - 1,
      [`${view.noun}s`]: cell.known ? +cell.count.toFixed(3) : null, of_all: +cell.total.toFixed(3), share: cell.known ? +cell.share.toFixed(4) : null,
    }));
    const caption = `Each sense's part of the ${view.noun}s ${traced ? "that use the word, estimated from a sample" : "in which the word is listed"}. `
      + `A bar is thin where under ${SOLID} ${traced ? "uses were read" : `${view.noun}s go into it`}. A dash is zero; stripes are no data. `
      + `Yellow is an event's interval${site.breaks.length ? ", and a dotted line a break in the archive" : ""}. Choose a bar for its quotations.`;
    const figure = wsc.figure({ name: `${history.word} senses from ${senses[0].evidence}`, caption, rows, draw: (width) => draw(history, senses, site, view, width) });
    const set = (name, parse) => (value) => { view[name] = parse(value); figure.redraw(); };
    return [
      wsc.el("div", { class: "controls" }, wsc.choice("Show", [["share", "shares"], ["count", `${view.noun}s`]], "share", set("measure", String)),
        wsc.choice("Years in a bar", widths.map((years) => [years, years]), view.years, set("years", Number))),
      figure,
    ];
  };
}
