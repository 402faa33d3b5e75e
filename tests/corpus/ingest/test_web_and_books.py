"""HTML and EPUB, and a text that comes in several formats."""

import gzip

import pytest
from document_samples import abbyy, epub, hocr, pdf
from xml_samples import alto

from wsc_spark.corpus.ingest.listing import list_sources
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (
            "<title>T</title><style>p{}</style><script>a<b</script><p>Iron\n  and <b>t</b>in<p>Caf&eacute;<br>tea",
            "Iron and tin\n\nCafé\ntea",
        ),
        ("<nav>Home</nav><header>The Site</header><main>Iron</main><aside>Buy</aside>", "Iron"),
        (
            "<div>Menu</div><article><h1>Iron and tin</h1><footer>By Ann</footer></article><footer>Cookies</footer>",
            "Iron and tin\n\nBy Ann",
        ),
        (
            "<p>Iron and tin were dear</p><article>Next</article><footer>Cookies</footer>",
            "Iron and tin were dear\n\nNext",
        ),
        (
            "<p>cop<span class='pagenum'>[12]</span>per<sup>1</sup> y<sup>e</sup><i hidden>x</i><i style='display: none'>y</i>",
            "copper 1 ye",
        ),
        ("<table><tr><td>Iron</td><td>tin</td></tr></table><pre>a\nb</pre>", "Iron\n\ntin\n\na\nb"),
        ("<HTML><BODY>" + "<FONT>" * 500 + "Iron</BODY></HTML> ore", "Iron\n\nore"),
        ("<p>Café – “tea”".encode("cp1252"), "Café – “tea”"),
        ("<p>Café".encode("utf-16"), "Café"),
        ("<meta charset=iso-8859-2><p>Był".encode("iso-8859-2"), "Był"),
        ("<meta charset=iso-8859-1><p>“Café”".encode("cp1252"), "“Café”"),
        (
            "<div class='chapter pagebreak'>Iron and<span class='pagenum'> [2] </span>tin<del>s</del></div>",
            "Iron and tin",
        ),
        ("<div>Iron</div><ol id='comments'><li><article>What a very fine post</article></ol>", "Iron"),
        ("<p>He wrote:</p><article>Iron and tin were dear</article>", "He wrote:\n\nIron and tin were dear"),
        ("<p>king<span class='sidenote'>His death</span>died &lt;p&gt;<li>a</li>b", "king\nHis death died <p>\n\na b"),
    ],
    ids=range(15),
)
def test_a_page_gives_what_its_reader_sees_of_it(read, page, text):
    assert read({"1901.htm": page}).texts == [("1901", text)]


def test_an_epub_is_its_spine_in_order(delivered):
    chapters = ["<p>Iron.</p>", "<p>Tin<a id='x'/> ore.</p>", "<section epub:type='colophon'>Made in 2020.</section>"]
    found = delivered({"book.epub": epub(chapters, "<dc:date>1851</dc:date>")})
    assert found.texts == [("1851", "Iron.\n\nTin ore.")]
    assert (found.documents[0].title, found.documents[0].fields) == ("A Book", [("author", "Ann Reed")])


@pytest.mark.parametrize(
    "dated",
    [
        lambda date: ("html", f'<meta property="article:published_time" content="{date}T10:00:00Z"><p>Iron.'),
        lambda date: ("epub", epub(["Iron."], f"<dc:date>{date}</dc:date>")),
    ],
)
def test_an_electronic_editions_date_is_never_taken_for_the_texts(read, dated):
    (ending, early), (_, late) = dated("1851-03-04"), dated("2004-03-04")
    files = {f"a.{ending}": early, f"1852/b.{ending}": late, f"c.{ending}": late}
    found = read(files)
    assert [date for date, _ in found.texts] == ["1851-03-04", "1852"]
    assert "It says 2004-03-04, which may be only when the file was made" in found.bad[0]
    assert read(files, date_from="document").texts[-1] == ("2004-03-04", "Iron.")


def test_a_works_own_date_is_taken(read):
    dates = '<dc:date opf:event="publication">2004</dc:date><dc:date opf:event="original-publication">1984</dc:date>'
    files = {"a.epub": epub(["Iron."], dates), "b.html": '<meta name="citation_date" content="1999/05/03">Tin.'}
    assert read(files).texts == [("1984", "Iron."), ("1999-05-03", "Tin.")]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"META-INF/encryption.xml": '<e><CipherReference URI="text/part%200.xhtml"/></e>'}, "DRM"),
        ({"text/part 0.xhtml": None}, "lacks its own part text/part 0.xhtml"),
        ({"META-INF/container.xml": None}, "no EPUB"),
        ({"filler": b" " * 110_000_000}, "ingest.max_unpack_ratio"),
        ({"text/part 0.xhtml": "<div>" * 300}, "ingest.max_xml_depth"),
        ({"text/part 0.xhtml": "word " * 300}, "ingest.max_characters"),
    ],
    ids=range(6),
)
def test_an_epub_that_cannot_be_read_says_why(read, more, cause):
    assert cause in read({"1901.epub": epub(["Iron."], more=more)}, max_characters=200).bad[0]


ARCHIVE_ITEM = {
    "book_meta.xml": "<metadata><date>1851</date><title>A Book</title></metadata>",
    "book_scandata.xml": "<book/>",
    "book_djvu.txt": "plain",
    "book_hocr.html": hocr("hocr"),
    "book_abbyy.gz": gzip.compress(abbyy(["abbyy"]).encode()),
    "book_chocr.html.gz": gzip.compress(hocr("letters").encode()),
    "book.epub": epub(["epub"]),
    "book.pdf": pdf(["pdf"]),
    "book_bw.pdf": pdf(["grey"]),
}


@pytest.mark.parametrize(("lacking", "text"), list(enumerate(["plain", "hocr", "abbyy", "letters", "epub", "pdf"])))
def test_of_an_items_formats_the_best_that_is_there_is_read(delivered, lacking, text):
    files = list(ARCHIVE_ITEM.items())
    found = delivered(dict(files[:2] + files[2 + lacking :]))
    assert (found.texts, found.bad) == ([("1851", text)], [])


@pytest.mark.parametrize(
    ("files", "texts"),
    [
        ({"pdf/1901/a.pdf": pdf(["pdf"]), "txt/1901/a.txt": "txt", "pdf/1901/b.pdf": pdf(["other"])}, ["other", "txt"]),
        ({"1901/pg12.txt": "txt", "1901/pg12-images.html": "html", "1901/pg12-images-3.epub": epub(["epub"])}, ["txt"]),
        ({"1901/a.pdf": pdf(["pdf"]), "1901/a.xml": "<mods/>"}, ["pdf"]),
        ({"1901/a.pdf": pdf([None]), "1901/a.xml": alto(["alto"])}, ["alto"]),
        ({"1901/one/a.pdf": pdf(["pdf"]), "1901/two/a.txt": "txt"}, ["pdf", "txt"]),
        ({"1901/part.pdf": pdf(["pdf"]), "1901/part-8.txt": "txt"}, ["pdf", "txt"]),
        ({"a.pdf": pdf(["pdf"]), "list.csv": "file,year\na.pdf,1901"}, ["pdf"]),
        ({"first/a.pdf": pdf([None]), "second/a.txt": "txt", "list.csv": "file,year\na.txt,1901"}, ["txt"]),
        ({"1901/a.pdf": pdf(["pdf"]), "1901/a.txt": "\f\n"}, ["pdf"]),
        ({"1901/PDFs/a.PDF": pdf(["pdf"]), "1901/Text/a.TXT": "txt"}, ["txt"]),
        ({"a.vert": '<text year="1901">\nvrt\n</text>', "a.txt": "txt"}, ["vrt"]),
        (
            {
                "1901/a.htm": "page",
                "1901/a_files/header.htm": "part",
                "1901/a_files/colorschememapping.xml": "<clrMap/>",
            },
            ["page"],
        ),
        (
            {"1901/the_book.pdf": pdf(["pdf"]), "1901/the_times_meta.xml": "<metadata><date>1851</date></metadata>"},
            ["pdf"],
        ),
        ({"1901/a.epub": epub(["epub"], "<dc:date>1970-01-01T00:00:00Z</dc:date>")}, ["epub"]),
    ],
    ids=range(14),
)
def test_only_the_same_text_is_passed_over(delivered, files, texts):
    found = delivered(files)
    assert (found.texts, found.bad) == ([("1901", text) for text in texts], [])


def test_an_edition_outside_the_input_takes_no_files_place(read):
    files = {"pdf/1901.pdf": pdf(["pdf"]), "txt/1901.txt": "txt"}
    assert read(files, ["pdf"]).texts == [("1901", "pdf")]
    assert read(files, ["pdf", "txt"]).texts == [("1901", "txt")]


def test_a_file_is_read_again_when_a_better_edition_comes(tmp_path):
    def stamp():
        sources = list_sources([Location.of(tmp_path)], Location("/nowhere"), IngestSettings())
        return next(source.stamp for source in sources if source.name.endswith("a.epub"))

    (tmp_path / "a.epub").write_text("x")
    before = stamp()
    (tmp_path / "b.txt").write_text("x")
    assert stamp() == before
    (tmp_path / "a.txt").write_text("x")
    assert stamp() != before
