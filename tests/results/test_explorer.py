"""The site in headless Chromium, from file://. Any console error or request beyond its folder fails a test."""

import csv
import io
import json
import re
import shutil
import xml.etree.ElementTree as ET

import pytest
from archives import MUSIC, PAPER, STONE, write_archive, write_long_archive
from browsing import downloaded, opened
from playwright.sync_api import expect

import wsc_spark
from wsc_spark.cli import main
from wsc_spark.results.site.folder import word_file

SCRIPT = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"


@pytest.fixture(scope="module")
def workspace(spark, tmp_path_factory):
    """The long archive without 1905-1907, and with markup in its text, ids and titles."""
    folder = tmp_path_factory.mktemp("private")
    rows = [json.loads(line) for line in write_long_archive(folder / "archive.jsonl").read_text().splitlines()]
    with (folder / "archive.jsonl").open("w") as out:
        for row in (row for row in rows if not 1905 <= row["year"] <= 1907):
            text = re.sub(r"rock \w+", rf"\g<0> {SCRIPT}", row["text"]) if row["year"] == 1910 else row["text"]
            out.write(json.dumps(row | {"text": text, "title": SCRIPT, "category": "=cmd()"}) + "\n")
    assert (
        main(["run", str(folder / "archive.jsonl"), "--out", str(folder / "out"), "--set", "graph.slice_years=10"]) == 0
    )
    assert main(["report", str(folder / "out")]) == 0
    return folder / "out"


@pytest.fixture
def page(browser, workspace):
    with opened(browser, workspace / "report/index.html") as page:
        yield page


def test_from_a_search_to_a_quotation_and_its_source(page):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.get_by_label("Search").fill("Music")
    expect(page.locator(".headword", has_text="crane")).to_have_count(0)
    page.locator(".finding[href*='word/rock/']").click()
    expect(page.locator(".chosen")).to_contain_text("music")
    page.get_by_role("button", name="s1 in 1910:").click()
    quotation = page.locator("#quotations blockquote", has_text="<script>alert(1)</script>").first
    expect(quotation.locator("mark").first).to_have_text("rock")
    expect(quotation.locator("cite")).to_contain_text(f"“{SCRIPT},” archive, 1910, document 1910-")
    assert [url.rpartition("/data/")[2] for url in loaded if "/word/" in url] == [f"{word_file('rock')}.js"]


def test_a_charts_data_are_the_tables_and_no_data_is_not_zero(wsc, workspace, page):
    page.get_by_label("A word").fill(" Rock ")
    page.keyboard.press("Enter")
    rows = list(csv.DictReader(io.StringIO(downloaded(page, "Download rock senses from uses as CSV"))))
    shares = {(row["sense"], int(row["first_year"])): row["share"] for row in rows if not row["facet"]}
    for row in filter(lambda row: row["sense"], wsc.table(workspace, "use_shares", "--word", "rock")):
        assert float(shares[row["sense"], row["year"]]) == pytest.approx(row["share"], abs=1e-3)
    assert (shares[rows[-1]["sense"], 1904], shares[rows[-1]["sense"], 1906]) == ("0", "")
    picture = downloaded(page, "Download rock senses from uses as SVG")
    assert ET.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg" and "url(#no-data)" in picture
    page.evaluate("location.hash = '#/word/cherry'")
    assert "peach" in downloaded(page, "Download cherry paths as CSV")


def test_by_keyboard_on_a_narrow_screen(browser, workspace):
    with opened(browser, workspace / "report/index.html", "#/word/honour", width=360) as page:
        expect(page.locator("h1")).to_have_text("honor")
        expect(page.locator("figure svg")).to_have_count(3)
        page.get_by_label("Years in a bar").focus()
        for key in ("Tab", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        second = page.locator("figure").first.get_by_role("button", name="s1 in").nth(1)
        expect(page.locator("#quotations h3")).to_contain_text(second.get_attribute("aria-label"))
        page.keyboard.press("Escape")
        expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
        for address in ("#/word/rock", "#/", "#/archive", "#/run"):
            page.evaluate("address => location.hash = address", address)
            page.wait_for_timeout(400)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_the_archives_page_and_the_runs(page, workspace):
    page.get_by_role("link", name="Archive").click()
    expect(page.locator("figure svg")).to_have_count(11)
    assert downloaded(page, "Download Categories as CSV").startswith("year,'=cmd(),no_text,poor,break\n1900,6,,,\n")
    page.get_by_role("link", name="Run").click()
    expect(page.locator("blockquote")).to_contain_text("false discovery rate of 0.05")
    for address in ("__proto__", "%3Cb%3E", "constructor/x"):
        page.evaluate("word => location.hash = `#/word/${word}`", address)
        expect(page.locator("main")).to_contain_text(re.compile("does not occur|is a phrase"))
    assert not any(str(workspace.parent) in file.read_text() for file in workspace.glob("report/data/**/*.js"))


def test_a_word_is_never_an_unsafe_file_name(page):
    words = ["../../x", "CON", "con", "a/b", "é" * 200, "é" * 201, "😀", "."]
    names = list(map(word_file, words))
    assert names == page.evaluate("words => words.map(wsc.wordFile)", words) and len(set(names)) == len(words)
    assert all(len(name) < 150 and name.replace("/", "").isalnum() and name.islower() for name in names)


def test_a_report_replaces_only_its_own_files(wsc, workspace, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "no report's" in wsc("report", workspace, "--out", tmp_path, code=2).err
    site = shutil.copytree(workspace / "report", tmp_path / "site")
    for name in ("data/mine.js", "data/slice/1066-0.js"):
        (site / name).write_text("x")
    assert wsc("report", workspace, "--out", site).out == f"{site / 'index.html'}\n"
    assert (site / "data/mine.js").exists() and not (site / "data/slice/1066-0.js").exists()


def test_the_published_method(wsc, spark, browser, tmp_path):
    wsc("run", write_archive(tmp_path / "in"), "--out", tmp_path, *PAPER, "--set", "cluster.min_curvature=0.5")
    wsc("report", tmp_path)
    with opened(browser, tmp_path / "report/index.html") as page:
        expect(page.locator(".warning")).to_contain_text("not tested")
        page.get_by_role("link", name="rock").click()
        expect(page.locator(".opening")).to_contain_text("follows the published method, which tests nothing")
        page.get_by_role("button", name="u2 with jazz, 1903–1906").click()
        expect(page.locator("#quotations blockquote")).to_have_count(2)
        page.locator("#quotations").get_by_role("button", name="Paragraph").first.click()
        expect(page.locator("#quotations .whole")).to_have_text(f"1903 {(STONE + MUSIC) * 3}".strip())
        expect(page.locator("article.card").first).to_contain_text(re.compile("Before190[012] …The quarry"))
        page.get_by_role("link", name="Run").click()
        expect(page.locator(".references li")).to_have_count(2)  # until then, the word's quotations are still there
        expect(page.locator("blockquote")).to_contain_text("were not tested statistically")
        expect(page.locator("blockquote")).not_to_contain_text(re.compile("names|reprints|Benjamini"))


def test_a_history_draws_itself_in_a_notebook(browser, workspace, tmp_path):
    (tmp_path / "cell.html").write_text(wsc_spark.Workspace(workspace).history("Rock")._repr_html_(), encoding="utf-8")
    with opened(browser, tmp_path / "cell.html") as page:
        page.frame_locator("iframe").get_by_role("button", name="s1 in 1910:").click()
        expect(page.frame_locator("iframe").locator("#quotations")).to_contain_text("<script>alert(1)</script>")
