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
      event.facet != null && event.name && el("p", {}, event.name),
      el("p", {}, event.terms.slice(0, 10).join(", ")),
      el("p", { class: "note" }, wsc.effect(event), event.first_attested && `; first attested in ${event.first_attested}`),
      el("div", { class: "columns" }, side("before"), side("after")));
  };

  const senseCard = (sense, senses, history, site, chosen) => {
    const labels = (ids) => ids.filter((id) => senses.has(id)).map((id) => senses.get(id).label).join(", ");
    const ties = [["Its lists fall in ", labels(sense.unit_ids)], ["Related to ", labels(sense.related)]];
    const line = (label, terms) => terms?.length > 0 && el("p", {}, el("span", { class: "note" }, `${label} `), terms.slice(0, 10).join(", "));
    const all = el("button", { type: "button", onclick: () => wsc.showQuotes(`${sense.label}: ${sense.name}`, sense.quotes, history, site, all) },
      wsc.counted(sense.quotes.length, sense.evidence === "uses" ? "use" : "quotation"));
    const typical = d3.greatest(sense.quotes, (quote) => quote.fit);
    return el("article", { class: chosen ? "card chosen" : "card", tabindex: -1 },
      el("h3", {}, swatch(sense), `${sense.label}: ${sense.name}`),
      line(sense.evidence === "uses" ? "Beside" : "Listed with", sense.terms), line("As in", sense.phrases), line("Listed with", sense.companions),
      sense.lacks_gloss && el("p", { class: "note" }, "No definition in WordNet is known to fit it well."),
      sense.earliest.length > 0 && [el("div", { class: "note" }, "First attested"), wsc.quote(sense.earliest[0], history, site), el("div", { class: "note" }, "Typical")],
      typical && wsc.quote(typical, history, site),
      el("p", { class: "note" }, sense.quotes.length > 0 && all, ` ${wsc.span(sense.first, sense.last)}. `, ties.filter(([, own]) => own).map((tie) => `${tie.join("")}. `),
        site.only ? sense.id : el("a", { href: wsc.link(history.word, sense.id), title: "A link to this sense" }, sense.id)));
  };

  const sampleNote = ({ sample, ...history }, site) => {
    const leftOut = Object.entries(sample.left_out).filter(([, count]) => count).map(([reason, count]) => `${wsc.number(count)} ${reason}`);
    const strays = el("button", { type: "button", onclick: () => wsc.showQuotes("Uses that fit no sense", history.unassigned, history, site, strays) },
      `${wsc.number(history.unassigned.length)} fit no sense`);
    return el("p", { class: "note" }, `${wsc.counted(sample.read, "use")} read. `, leftOut.length > 0 && `Left out: ${leftOut.join("; ")}. `,
      ["brief", "first"].includes(sample.look) && "Its uses showed no sign of a change, so few were read; wsc trace looks closer. ",
      history.unassigned.length > 0 && strays);
  };

  const unknown = async (word) => {
    const { words } = await wsc.load("words");
    const near = words.filter((other) => other.startsWith(word.slice(0, Math.max(3, word.length - 2)))).slice(0, 12);
    return [
      el("h1", {}, word),
      el("p", {}, "This word has no senses here: it is a name, or too rare, or not spelled as a dictionary has it. The command wsc trace examines any word."),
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
    for (const unit of history.units) {
      const linked = history.senses.filter((sense) => sense.unit_ids.includes(unit.id));
      Object.assign(unit, { colour: linked[0]?.colour || wsc.colours.at(-1), quotes: linked.flatMap((sense) => sense.quotes) });
    }
    const senses = new Map([...history.senses, ...history.units].map((sense) => [sense.id, sense]));
    const topics = history.events.filter((event) => event.type === "topic_shift");
    history.changes = history.events.filter((event) => !topics.includes(event));
    const section = (title, wanted, content) => wanted > 0 && [el("h2", {}, title), content()];
    const sources = [
      lists.length && `${wsc.counted(lists.length, "sense")} in its lists`,
      uses.length && `${wsc.counted(uses.length, "sense")} in its ${wsc.counted(history.uses, "use")}`,
    ];
    return [
      el("h1", {}, word),
      el("p", {}, `${[...sources.filter(Boolean), wsc.counted(history.changes.length, "event")].join(", ")}.`,
        history.forms.length > 1 && ` Spellings: ${history.forms.join(", ")}.`),
      history.sample && sampleNote(history, site),
      chosen && !senses.has(chosen) && el("p", { class: "warning" }, `The sense ${chosen} is not in this version. The update's summary says what became of it.`),
      section("Senses in all its uses", uses.length, () => wsc.shares(history, uses, site)),
      section("Senses in its lists", lists.length && site.years.length, () => wsc.shares(history, lists, site)),
      section("Events", history.changes.length, () => history.changes.map((event) => eventCard(event, senses, history, site))),
      topics.length > 0 && el("details", {}, el("summary", {}, `${wsc.counted(topics.length, "shift")} of topic, in which the meaning stays`),
        topics.map((event) => eventCard(event, senses, history, site))),
      section("The senses", senses.size, () => el("div", { class: "columns" }, history.senses.map((sense) => senseCard(sense, senses, history, site, sense.id === chosen)))),
      section("Paths and units", history.paths.length, () => wsc.lanes(history, site)),
      section("Neighbourhood", history.slices?.length, () => wsc.graph(history, site)),
    ];
  };
}
