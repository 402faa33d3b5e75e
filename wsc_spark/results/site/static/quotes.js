// Dated quotations, with the word marked and their source.
"use strict";
{
  const escaped = (form) => form.split(/[- ]/).map((part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("[-\\s]*");

  const marked = (text, forms) => {
    const search = (body) => new RegExp(`(?<![\\p{L}\\p{N}])((?:${body}))(?![\\p{L}\\p{N}])`, "giu");
    const regular = search(forms.map((form) => `${escaped(form)}(?:e?s)?|${escaped(form.replace(/(y|fe?)$/, ""))}(?:ies|ves|ied)|${escaped(form.replace(/e$/, ""))}\\p{L}?(?:ed|ing)`).join("|"));
    // Such as men, feet and strata: the same consonants.
    const irregular = search(forms.map((form) => escaped(form.replace(/(?<=...)(um|us|on|is|a)$/, "a")).replace(/[aeiou]+/g, "[aeiouæ]+")).map((own) => `${own}(?:s|ren|en)?`).join("|"));
    const pieces = text.split(regular.test(text) ? regular : irregular);
    return pieces.map((piece, index) => (index % 2 ? wsc.el("mark", {}, piece) : piece));
  };

  const source = async (quote, cite, site) => {
    if (!site.shards[quote.year]) return;
    const rows = await wsc.load(`source/${quote.year}-${wsc.hash(quote.doc_id) % site.shards[quote.year]}`);
    const found = rows.filter(([id]) => id === quote.doc_id);
    if (found.length !== 1) return; // an id that repeats does not say which document it is
    const [id, date, title, newspaper, file] = found[0];
    cite.textContent = [date, newspaper, title, `document ${id}`, !id.includes(file) && `in ${file}`].filter(Boolean).join(" · ");
  };

  wsc.quote = (quote, history, site) => {
    const cite = wsc.el("cite", {}, `${quote.year} · document ${quote.doc_id}`);
    source(quote, cite, site);
    return wsc.el("blockquote", {}, "…", marked(quote.quote, history.forms), "…", cite);
  };

  wsc.showQuotes = (heading, quotes, history, site, opener) => {
    const close = () => { panel.remove(); opener?.focus(); };
    const list = wsc.el("div");
    const more = wsc.el("button", { type: "button" }, "More");
    more.onclick = () => {
      list.append(...quotes.slice(list.children.length, list.children.length + 25).map((quote) => wsc.quote(quote, history, site)));
      more.hidden = list.children.length === quotes.length;
    };
    const panel = wsc.el("section", { id: "quotations", tabindex: -1, "aria-label": "Quotations", onkeydown: (event) => event.key === "Escape" && close() },
      wsc.el("button", { type: "button", onclick: close }, "Close"), wsc.el("h3", {}, heading),
      !quotes.length && wsc.el("p", {}, "No use of this sense is known from these years."), list, wsc.el("div", {}, more));
    more.onclick();
    document.getElementById("quotations")?.remove();
    document.querySelector("main").append(panel);
    panel.focus({ preventScroll: true });
  };
}
