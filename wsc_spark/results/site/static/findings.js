// The findings, ranked. The filters are in the address, so that a view can be cited.
"use strict";
{
  const { el } = wsc;
  const PAGE = 40;

  const timeline = (finding, site) => {
    if (!site.years.length) return null;
    const [first, end] = wsc.yearSpan(site);
    const step = (end - first) / finding.line.length;
    const bars = finding.line.flatMap((own, index) => (own ? [{ x: first + (index + 0.5) * step, share: own[0], half: step * wsc.thickness(own[1]) / 2 }] : []));
    const sides = { x1: (bar) => bar.x - bar.half, x2: (bar) => bar.x + bar.half };
    const svg = wsc.plot({
      width: 200, height: 44, margin: 2, marginBottom: 14, x: { domain: [first, end], axis: null }, y: { domain: [0, d3.max(bars, (bar) => bar.share) || 1], axis: null },
      marks: [
        Plot.rectY(bars, { ...sides, y: "share", fill: wsc.colours[0] }),
        Plot.ruleY(bars, { ...sides, y: 0, stroke: "#59626c" }),
        Plot.ruleX([finding.year], { stroke: wsc.colours[1], strokeWidth: 1.5 }),
        ...[[first, "start"], [end - 1, "end"]].map(([year, textAnchor]) => Plot.text([year], { x: year + (textAnchor === "end"), text: String, frameAnchor: "bottom", dy: 13, fontSize: 10, fill: "#59626c", textAnchor })),
      ],
    });
    svg.setAttribute("aria-hidden", true);
    return svg;
  };

  const item = (finding, site) => el("li", {},
    el("a", { class: "headword", href: wsc.link(finding.word, finding.sense) }, finding.word),
    el("div", {}, el("div", {}, el("strong", {}, wsc.when(finding)), `: ${finding.terms.join(", ")}`),
      el("div", { class: "note" }, wsc.effect(finding), finding.strength != null && `; strength ${finding.strength.toFixed(2)}`, wsc.tags(finding))),
    timeline(finding, site));

  const matches = (finding, filters) => {
    const text = (filters.get("text") || "").trim().toLowerCase();
    const type = filters.get("type") || "senses";
    return (type === "all" || type === finding.type || (type === "senses" && !["new_word", "topic_shift"].includes(finding.type)))
      && finding.year >= (filters.get("from") || 0) && finding.year <= (filters.get("to") || 9999)
      && (finding.strength ?? 0) >= (filters.get("strength") || 0)
      && [finding.word, ...finding.terms].some((term) => term.includes(text));
  };

  wsc.pages[""] = async (site, _, filters) => {
    const findings = await wsc.load("findings");
    const list = el("ol", { class: "findings" });
    const count = el("span", { role: "status" });
    const more = el("button", { type: "button" }, "More findings");
    let shown = [];
    more.onclick = () => {
      list.append(...shown.slice(list.children.length, list.children.length + PAGE).map((finding) => item(finding, site)));
      more.hidden = list.children.length === shown.length;
    };
    const filter = (name, value) => {
      if (name) { filters[value ? "set" : "delete"](name, value || undefined); history.replaceState(null, "", `#/?${filters}`); }
      shown = findings.filter((finding) => matches(finding, filters));
      count.textContent = `${wsc.number(shown.length)} of ${wsc.counted(findings.length, "finding")} `;
      list.replaceChildren();
      more.onclick();
    };
    const field = (label, name, type) => el("label", {}, `${label} `, el("input", { type, value: filters.get(name), oninput: (event) => filter(name, event.target.value) }));
    const types = [["senses", "changes of sense"], ["all", "all"], ...Object.entries(wsc.types)];
    const strengths = [["", "any"], ...[0.05, 0.1, 0.2, 0.4].map((least) => [least, `${least} or more`])];
    const rows = () => shown.map(({ line, terms, ...finding }) => ({ ...finding, terms: terms.join(", ") }));
    const [documents, untested] = [d3.sum(site.years, ([, own]) => own), findings.some((finding) => finding.q_value == null)];
    filter();
    return [
      el("h1", {}, "Findings"),
      el("p", {}, `${wsc.counted(site.tracked, "word")} followed`,
        documents > 0 && ` through ${wsc.counted(documents, "document")} of ${wsc.span(site.years[0][0], site.years.at(-1)[0])}`,
        ". These are changes in this archive, and a change of topic can look like one of sense: read the quotations before you cite one."),
      untested && el("p", { class: "warning" }, "Findings by the published method are not tested. A cluster also appears when an archive merely grows."),
      !findings.length && el("p", {}, site.why_empty || "No word changes beyond chance."),
      el("div", { class: "controls" }, field("Search", "text", "search"), wsc.choice("Type", types, filters.get("type"), (value) => filter("type", value)),
        field("From", "from", "number"), field("To", "to", "number"), wsc.choice("Strength", strengths, filters.get("strength"), (value) => filter("strength", value))),
      el("p", { class: "note" }, count, wsc.csvButton("findings", rows), " Bars are the share of what changed, each on its own scale; the line is the year."),
      list, more,
    ];
  };
}
