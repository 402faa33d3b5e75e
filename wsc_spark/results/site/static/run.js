// The run's page: how the results were made.
"use strict";
{
  const { el } = wsc;

  const calibration = ({ shuffled, planted }) => [
    el("p", {}, `With the documents' dates dealt at random, ${wsc.number(shuffled.words.length)} of ${wsc.counted(shuffled.tracked, "word")} had an event. Any such event is a false alarm.`),
    planted.sizes.length > 0 && [
      el("p", {}, `Unrelated senses were planted in other words from ${planted.year} on, to see how large a change must be to be found.`),
      wsc.table(["documents", "planted", "found"], planted.sizes.map((row) => [row.documents, row.planted, row.found])),
    ],
  ];

  wsc.pages.run = async (site) => {
    const run = await wsc.load("run");
    const settings = Object.entries(run.settings).map(([section, own]) => el("details", {}, el("summary", {}, section),
      wsc.table(["setting", "value"], Object.entries(own).map(([name, value]) => [`${section}.${name}`, [value].flat().join(", ")]))));
    return [
      el("h1", {}, "The run"),
      el("p", {}, `Version ${site.version} of the workspace, written on ${site.written.slice(0, 10)} with the ${run.preset} preset.`),
      el("h2", {}, "Methods, to cite"), el("blockquote", {}, run.methods),
      el("p", { class: "note" }, "Tahmasebi, Niklas, Theuerkauf and Risse (2010): Using Word Sense Discrimination on Historic Document Collections. "
        + "Tahmasebi and Risse (2017): Finding Individual Word Sense Changes and their Delay in Appearance."),
      el("h2", {}, "Calibration"),
      run.calibration.shuffled ? calibration(run.calibration) : el("p", {}, "These results have not been calibrated. Run wsc evaluate DIR --calibrate, and write the report again."),
      el("h2", {}, "What was skipped"),
      el("p", {}, run.skipped_in_all ? `${wsc.number(run.skipped_in_all)} files or records, of which ${run.skipped.length} are listed here.` : "Nothing."),
      run.skipped.length > 0 && wsc.table(["file", "place", "reason", "unreadable"], run.skipped.map((row) => [row.file, row.place, row.reason, row.bad ? "yes" : "no"])),
      el("div", { class: "columns" },
        el("div", {}, el("h2", {}, "Settings"), settings),
        el("div", {}, el("h2", {}, "Versions"), wsc.table(["software or language data", "version or fingerprint"], Object.entries(run.versions)))),
    ];
  };
}
