"""`python -m benchmarks.explorer WORKSPACE FOLDER` times the explorer, as it is and with 50,000 words or more.

No public corpus has so many. So the workspace's words are copied under new names, with their senses, uses and events.
"""

import math
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from string import ascii_lowercase

import pyarrow as pa
import pyarrow.compute as pc
from playwright.sync_api import Page, sync_playwright

from benchmarks.measured import python, ratio
from wsc_spark.engine.workspace.manifest import MANIFESTS, write_next
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.results.history import words_with_senses

_WORDS = 50_000
_COPIED = ("screen", "samples", "senses", "use_shares", "uses", "units", "paths", "events")
_TRIES = 5
_DRAWN = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_TYPE = f"""async ([selector, text]) => {{
  const input = document.querySelector(selector), started = performance.now();
  input.value = text;
  await (input.oninput ? input.oninput() : input.dispatchEvent(new Event("input")));
  {_DRAWN};
  return performance.now() - started;
}}"""
_LOADED = f"""async () => {{
  while (!document.querySelector("main h1")) {_DRAWN};
  {_DRAWN};
  return performance.now();
}}"""


def widen(narrow: Path, wide: Path, times: int) -> None:
    shutil.copytree(narrow, wide, copy_function=os.link, ignore=shutil.ignore_patterns("report"))
    workspace = Workspace.open(wide)
    store = Store(workspace.root, "data/copies")
    for result in (result for results in workspace.manifest.stages.values() for result in results.values()):
        for table in result.files.keys() & _COPIED:
            originals = list(result.files[table])
            for copy in range(1, times):
                for name in originals:
                    file = store.write(
                        table, copy, _renamed(store.read([name], SCHEMAS[table]), f"zz{ascii_lowercase[copy]}")
                    )
                    result.files[table].append(file.name)
                    if file.word_range:
                        result.word_ranges[file.name] = list(file.word_range)
    write_next(workspace.root / MANIFESTS, workspace.manifest)


def _renamed(rows: pa.Table, prefix: str) -> pa.Table:
    rows = rows.set_column(0, "word", pc.binary_join_element_wise(prefix, rows["word"], ""))
    if "spellings" in rows.column_names:
        rows = rows.set_column(1, "spellings", [[[word] for word in rows["word"].to_pylist()]])
    return rows


def time_pages(site: Path, word: str) -> dict[str, float]:
    """Milliseconds until each thing is drawn, from disk."""

    def opening(address: str) -> Callable[[Page], float]:
        def measure(page: Page) -> float:
            page.goto(f"{(site / 'index.html').as_uri()}#/{address}")
            return float(page.evaluate(_LOADED))

        return measure

    def typing(selector: str, text: str) -> Callable[[Page], float]:
        def measure(page: Page) -> float:
            opening("")(page)
            return max(page.evaluate(_TYPE, [selector, text[:end]]) for end in range(1, len(text) + 1))

        return measure

    measures = {
        "the first page": opening(""),
        "a search's slowest key": typing("input[name=text]", word),
        "a look-up's slowest key": typing("#word", word),
        "a word's page": opening(f"word/{word}"),
        "a mistyped word's page": opening(f"word/{word}xq"),
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def in_new_page(measure: Callable[[Page], float]) -> float:
            with browser.new_page() as page:
                return measure(page)

        return {name: median(in_new_page(measure) for _ in range(_TRIES)) for name, measure in measures.items()}


def compare_widths(narrow: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    workspace = Workspace.open(narrow)
    words, word = len(words_with_senses(workspace)), next(workspace.rows("events"))["word"]
    times = math.ceil(_WORDS / words)
    widen(narrow, folder / "workspace", times)
    reports, pages = [], []
    for source, site, size in ((narrow, "narrow", words), (folder / "workspace", "wide", times * words)):
        reports.append(python("-m", "wsc_spark", "report", source, "--out", folder / site))
        pages.append(time_pages(folder / site, word))
        print(f"{size:,} words: written in {reports[-1].seconds:.0f} s and {reports[-1].peak:.1f} GB")
        print("  " + "; ".join(f"{name} {milliseconds:.0f} ms" for name, milliseconds in pages[-1].items()))
    ratio("writing against the narrow site's", reports[1].seconds / reports[0].seconds, at_most=times)
    for name in pages[0]:
        ratio(f"{name} against the narrow site's", pages[1][name] / pages[0][name], at_most=2)


if __name__ == "__main__":
    compare_widths(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute())
