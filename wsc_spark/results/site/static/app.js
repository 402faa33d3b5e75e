// Addresses: #/?FILTERS, #/word/WORD, #/word/WORD/SENSE, #/archive and #/run.
"use strict";
{
  const main = document.querySelector("main");
  const input = document.getElementById("word");
  const typed = () => input.value.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim().replace(/\s+/g, " ");
  let latest = 0;

  const route = async (event) => {
    const turn = ++latest;
    try {
      const site = await wsc.load("site");
      const [path, query] = (site.only ? wsc.link(site.only) : location.hash).slice(2).split("?");
      const [page, ...parts] = path.split("/").map(decodeURIComponent);
      const content = await wsc.pages[Object.hasOwn(wsc.pages, page) ? page : ""](site, parts, new URLSearchParams(query));
      if (turn !== latest) return;
      const stale = site.stale && wsc.el("p", { class: "warning" }, "These results are stale: the documents have changed since they were made.");
      main.replaceChildren(...wsc.el("div", {}, stale, content).childNodes);
      document.querySelector("header").hidden = Boolean(site.only);
      document.getElementById("name").textContent = site.name;
      document.title = `${main.querySelector("h1").textContent} · ${site.name}`;
      for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${page}` ? "page" : null;
      if (event) { scrollTo(0, 0); main.focus({ preventScroll: true }); }
    } catch (error) {
      main.replaceChildren(wsc.el("p", { class: "warning", role: "alert" }, error.message));
      if (!(error instanceof URIError)) throw error;
    }
  };

  input.oninput = async () => {
    const { words } = await wsc.load("words");
    const near = typed() ? words.filter((word) => word.startsWith(typed())).slice(0, 15) : [];
    document.getElementById("suggestions").replaceChildren(...near.map((value) => wsc.el("option", { value })));
  };
  document.getElementById("lookup").onsubmit = (event) => {
    event.preventDefault();
    if (typed()) location.hash = wsc.link(typed());
    input.value = "";
  };
  addEventListener("hashchange", route);
  route();
}
