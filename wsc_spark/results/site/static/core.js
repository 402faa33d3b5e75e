// What all pages share. Archive text reaches a page only as text nodes and attribute values, never as markup.
"use strict";
const wsc = {
  pages: {},
  // Okabe and Ito's colours, which colour-blind readers can tell apart. Everything coloured is also labelled.
  colours: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"],
  types: {
    new_unrelated: "new unrelated sense", new_related: "new related sense", broadening: "broadening",
    narrowing: "narrowing", loss: "loss", new_word: "new word", topic_shift: "shift of topic",
  },
  received: new Map(),
  receive(name, data) { wsc.received.set(name, data); },

  load(name) {
    if (wsc.received.has(name)) return Promise.resolve(wsc.received.get(name));
    return new Promise((resolve, reject) => {
      const script = wsc.el("script", { src: `data/${name}.js` });
      script.onload = () => { script.remove(); resolve(wsc.received.get(name)); };
      script.onerror = () => reject(new Error(`The file data/${name}.js is missing. Write the report again.`));
      document.head.append(script);
    });
  },

  el(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes || {})) {
      if (name.startsWith("on")) element[name] = value;
      else if (value !== false && value != null) element.setAttribute(name, value);
    }
    element.append(...children.flat(Infinity).filter((child) => child || child === 0));
    return element;
  },

  choice(label, options, chosen, onchange) {
    const each = options.map(([value, text]) => wsc.el("option", { value, selected: `${value}` === `${chosen}` }, text));
    return wsc.el("label", {}, `${label} `, wsc.el("select", { onchange: (event) => onchange(event.target.value) }, each));
  },

  table(head, rows) {
    const row = (tag, cells) => wsc.el("tr", {}, cells.map((cell) => wsc.el(tag, {}, `${cell ?? ""}`)));
    return wsc.el("table", {}, wsc.el("thead", {}, row("th", head)), wsc.el("tbody", {}, rows.map((own) => row("td", own))));
  },

  // These two mirror report/folder.py.
  hash(text) {
    return new TextEncoder().encode(text).reduce((value, byte) => Math.imul(value ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  },
  wordFile(word) {
    const mark = wsc.hash(word).toString(16).padStart(8, "0");
    const letters = [...new TextEncoder().encode(word).slice(0, 60)].map((byte) => byte.toString(16).padStart(2, "0"));
    return `word/${mark.slice(0, 2)}/${mark}${letters.join("")}`;
  },

  link: (...parts) => `#/word/${parts.map(encodeURIComponent).join("/")}`,
  number: (value) => Math.round(value).toLocaleString("en"),
  counted: (value, noun) => `${wsc.number(value)} ${noun}${Math.round(value) === 1 ? "" : "s"}`,
  percent: (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`),
  span: (first, last) => (first === last ? `${first}` : `${first}–${last}`),

  when(event) {
    const interval = event.year_from !== event.year_to ? ` (${wsc.span(event.year_from, event.year_to)})` : "";
    return `${wsc.types[event.type]} in ${event.year}${interval}`;
  },
  effect(event) {
    if (event.evidence === "clusters") return `${wsc.counted(event.support, "cluster")}; not tested`;
    const size = event.type === "new_word"
      ? `in ${wsc.counted(event.support, "document")} since`
      : `${wsc.percent(event.share_before)} → ${wsc.percent(event.share_after)} of its documents`;
    return `${size}; q ${event.q_value < 0.001 ? "< 0.001" : `= ${event.q_value.toFixed(3)}`}`;
  },
  tags(event) {
    const tags = [
      event.doubtful && "may be a topic",
      event.at_break && "at a break",
      event.thin_before && "little text before",
    ];
    return tags.filter(Boolean).map((text) => wsc.el("span", { class: "tag" }, text));
  },
};
