// A word's page.
"use strict";
{
  const { el } = wsc;
  const swatch = (sense) => el("span", { class: "swatch", style: `background:${sense.colour}` });

  const eventCard = (event, senses, history, site) => {
    const side = (name) => event[`quotes_${name}`]?.length > 0
      && el("div", {}, el("div", { class: "note" }, name === "before" ? "Before" : "After"), event[`quotes_${name}`].slice(0, 2).map((quote) => wsc.quote(quote, history, site)));
    const sense = senses.get(event.sense);
    return el("article", { class: "card" },
      el("h3", {}, swatch(sense), `${event.facet == null ? "" : "part of "}${sense.label}: ${wsc.when(event)}`, wsc.tags(event)),
      el("p", {}, event.terms.slice(0, 10).join(", ")),
      el("p", { class: "note" }, wsc.effect(event), event.first_attested && `; first attested in ${event.first_attested}`),
      el("div", { class: "columns" }, side("before"), side("after")));
  };

  const senseCard = (sense, senses, history, site, chosen) => {
    const labels = (ids) => ids.filter((id) => senses.has(id)).map((id) => senses.get(id).label).join(", ");
    const traced = history.senses.filter((other) => other.unit_id === sense.id).map((other) => other.id);
    const ties = [["In lists, it is ", labels([sense.unit_id])], ["Traced as ", labels(traced)], ["Related to ", labels(sense.related || [])]];
    const line = (label, terms) => terms?.length > 0 && el("p", {}, el("span", { class: "note" }, `${label} `), terms.slice(0, 10).join(", "));
    const all = el("button", { type: "button", onclick: () => wsc.showQuotes(`${sense.label}: ${sense.name}`, sense.quotes, history, site, all) },
      wsc.counted(sense.quotes.length, sense.evidence === "uses" ? "use" : "quotation"));
    const typical = d3.greatest(sense.quotes, (quote) => quote.fit);
    return el("article", { class: chosen ? "card chosen" : "card", tabindex: -1 },
      el("h3", {}, swatch(sense), `${sense.label}: ${sense.name}`),
      line(sense.evidence === "uses" ? "Beside" : "Listed with", sense.terms), line("Verbs", sense.verbs), line("Could be replaced by", sense.substitutes),
      typical && wsc.quote(typical, history, site),
      el("p", { class: "note" }, sense.quotes.length > 0 && all, ` ${wsc.span(sense.first, sense.last)}. `, ties.filter(([, own]) => own).map((tie) => `${tie.join("")}. `),
        site.only ? sense.id : el("a", { href: wsc.link(history.word, sense.id), title: "A link to this sense" }, sense.id)));
  };

  const unknown = async (word) => {
    const { words } = await wsc.load("words");
    const near = words.filter((other) => other.startsWith(word.slice(0, Math.max(3, word.length - 2)))).slice(0, 12);
    return [
      el("h1", {}, word),
      el("p", {}, "This word has no senses here: it is a name, or too seldom in lists. The command wsc trace follows any word through all its uses."),
      near.length > 0 && el("p", {}, "Near it: ", near.map((other) => [el("a", { href: wsc.link(other) }, other), " "])),
    ];
  };

  wsc.pages.word = async (site, [word = "", chosen]) => {
    if (!site.only) {
      const { words, spellings } = await wsc.load("words");
      word = new Map(spellings).get(word) || word;
      if (!words.includes(word)) return unknown(word);
    }
    const history = await wsc.load(wsc.wordFile(word));
    const { lists = [], uses = [] } = Object.fromEntries(d3.group(history.senses, (sense) => sense.evidence));
    for (const own of [lists, uses]) own.forEach((sense, index) => { sense.colour = wsc.colours[index % wsc.colours.length]; });
    const senses = new Map(history.senses.map((sense) => [sense.id, sense]));
    const section = (title, wanted, content) => wanted > 0 && [el("h2", {}, title), content()];
    const sources = [
      lists.length && `${wsc.counted(lists.length, "sense")} in its lists`,
      uses.length && `${wsc.counted(uses.length, "sense")} traced in its ${wsc.counted(history.uses, "use")}`,
    ];
    return [
      el("h1", {}, word),
      el("p", {}, `${[...sources.filter(Boolean), wsc.counted(history.events.length, "event")].join(", ")}.`,
        history.forms.length > 1 && ` Spellings: ${history.forms.join(", ")}.`),
      chosen && !senses.has(chosen) && el("p", { class: "warning" }, `The sense ${chosen} is not in this version. The update's summary says what became of it.`),
      section("Senses in all its uses", uses.length, () => wsc.shares(history, uses, site)),
      section("Senses in its lists", lists.length && site.years.length, () => wsc.shares(history, lists, site)),
      section("Events", history.events.length, () => history.events.map((event) => eventCard(event, senses, history, site))),
      section("The senses", senses.size, () => el("div", { class: "columns" }, history.senses.map((sense) => senseCard(sense, senses, history, site, sense.id === chosen)))),
      section("Paths and units", history.paths.length, () => wsc.lanes(history, site)),
      section("Neighbourhood", history.slices?.length, () => wsc.graph(history, site)),
    ];
  };
}
