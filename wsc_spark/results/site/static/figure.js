// A chart with its caption, its downloads, and points that work by mouse and by keyboard.
"use strict";
{
  const save = (name, type, content) => {
    const href = URL.createObjectURL(new Blob([content], { type }));
    wsc.el("a", { href, download: name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^[-.]+/, "").slice(-120) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };

  const cell = (value) => {
    if (value == null || typeof value === "number") return value ?? "";
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : `${value}`; // a spreadsheet would run it
    return /[",;\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };

  wsc.csvButton = (name, rows) => {
    const onclick = () => {
      const columns = Object.keys(rows()[0] || {});
      const lines = [columns, ...rows().map((row) => columns.map((column) => row[column]))];
      save(`${name}.csv`, "text/csv", `\ufeff${lines.map((line) => line.map(cell).join(",")).join("\r\n")}\r\n`);
    };
    return wsc.el("button", { type: "button", "aria-label": `Download ${name} as CSV`, onclick }, "CSV");
  };

  // `draw` takes a width and gives an SVG. `rows` gives what it shows.
  wsc.figure = ({ name, title, caption, draw, rows }) => {
    const holder = wsc.el("div");
    const picture = () => {
      const svg = holder.firstChild.cloneNode(true);
      svg.querySelectorAll("[role=button]").forEach((point) => point.remove());
      save(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(svg));
    };
    const button = wsc.el("button", { type: "button", "aria-label": `Download ${name} as SVG`, onclick: picture }, "SVG");
    const figure = wsc.el("figure", {}, title && wsc.el("h3", {}, title), holder, wsc.el("figcaption", {}, caption, wsc.csvButton(name, rows), button));
    let width = 0;
    figure.redraw = () => {
      const svg = draw(width);
      svg.setAttribute("role", "group");
      svg.setAttribute("aria-label", title || name);
      holder.replaceChildren(svg);
    };
    new ResizeObserver(() => requestAnimationFrame(() => {
      if (holder.clientWidth && holder.clientWidth !== width) { width = holder.clientWidth; figure.redraw(); }
    })).observe(holder);
    return figure;
  };

  wsc.plot = (options) => Plot.plot({ style: { font: "12px system-ui, sans-serif", color: "#1d2228", background: "#fff" }, ...options });
  wsc.yearAxis = (domain, width) => ({ domain, label: null, ticks: Math.min(width / 80, domain[1] - domain[0]), tickFormat: "d" });
  wsc.yearSpan = (site) => [site.years[0][0], site.years.at(-1)[0] + 1];

  // Turns the marks of a Plot layer into buttons. The chart is one tab stop, and the arrow keys move within it.
  wsc.points = (svg, data, describe, choose) => {
    const points = [...svg.querySelectorAll(".points > *")];
    points.forEach((point, index) => {
      const datum = data[point.__data__];
      d3.select(point).attr("role", "button").attr("tabindex", index ? -1 : 0).attr("aria-label", describe(datum))
        .attr("pointer-events", "all").append("title").text(describe(datum));
      point.onclick = () => {
        points.forEach((other) => other.setAttribute("aria-pressed", other === point));
        choose(datum, point);
      };
      point.onkeydown = (event) => {
        const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
        const row = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        const box = (own) => own.getBoundingClientRect();
        const distance = (own) => 1000 * Math.abs(box(own).y - box(point).y) + Math.abs(box(own).x - box(point).x);
        const next = step ? points[index + step] : row && d3.least(points.filter((own) => row * (box(own).y - box(point).y) > 1), distance);
        if (next) { point.setAttribute("tabindex", -1); next.setAttribute("tabindex", 0); next.focus(); }
        if (event.key === "Enter" || event.key === " ") point.onclick();
        if (step || row || event.key === " ") event.preventDefault();
      };
    });
    return svg;
  };

  // Stripes, for years of which nothing is known.
  wsc.hatched = (svg) => {
    d3.select(svg).insert("defs", ":first-child").append("pattern").attr("id", "no-data").attr("width", 5).attr("height", 5)
      .attr("patternUnits", "userSpaceOnUse").attr("patternTransform", "rotate(45)")
      .append("rect").attr("width", 1).attr("height", 5).attr("fill", "#cfd4d9");
    return svg;
  };
}
