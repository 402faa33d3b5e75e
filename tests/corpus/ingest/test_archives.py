import bz2
import gzip
import random

import pytest
from packing import tarred, zipped
from xml_samples import ISSUE, NITF, alto, gale, mets, tei

from wsc_spark.corpus.ingest.documents import read_documents
from wsc_spark.corpus.ingest.listing import Source, list_sources
from wsc_spark.corpus.ingest.surroundings import Folder
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"date": "<da>November 10th, 1912</da>", "around": "<GALENP><Newspaper>{}</Newspaper></GALENP>"},
        {"date": "<metadatainfo><da><year>1912</year><composed>10.11.1912</composed></da></metadatainfo>"},
    ],
)
@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-8", "UTF-16"])
def test_gale(read, layout, encoding):
    prolog = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE issue SYSTEM "absent.dtd">'
    found = read(
        {"no-extension": (prolog + gale("The de- partment café, pre- and post-war", **layout)).encode(encoding)}
    )
    assert found.texts == [("1912-11-10", "The department café, pre- and post-war")]
    assert [(d.id, d.title, d.newspaper, d.category) for d in found.documents] == [("A1", "Mines", "The Times", "News")]


def test_nitf_tells_its_lead_once(read):
    found = read({"2020/7.xml": NITF})
    assert found.texts == [("1987-02-01", "It rained.\n\nPlay was stopped—twice.")]
    assert [(d.id, d.title, d.category) for d in found.documents] == [("7", "Rain", "Sports")]


def test_tei_keeps_word_order_and_takes_the_sources_date(read):
    body = '<fw>12</fw><p>A <hi>big</hi>\n  mer<lb break="no"/>chant\'s '
    body += "<choice><sic>shipp</sic><corr>ship</corr></choice>.</p><p>End</p>"
    assert read({"a.xml": tei(body)}).texts == [("1905-07-08", "A big merchant's shipp.\n\nEnd")]
    assert "no year" in read({"a.xml": tei(body, date="")}).bad[0]
    assert "spans several years" in read({"a.xml": tei(body, date='<date from="1905" to="1907"/>')}).bad[0]


@pytest.mark.parametrize(
    "pack",
    [
        lambda files: files,
        lambda files: {"a.zip": zipped(files)},
        *(lambda files, seed=seed: {"a.tgz": gzip.compress(tarred(files, seed))} for seed in range(4)),
        lambda files: {"a.tar.bz2": bz2.compress(tarred({"inner.zip": zipped(files)}))},
    ],
)
def test_mets_articles_and_the_text_outside_them_however_packed(read, pack):
    found = read(pack(ISSUE | {"issue/1.jp2": b"\0", "issue/scan": b"\x89PNG", "issue/checksums.txt": "0a 1.xml"}))
    assert [text for _, text in found.texts] == ["Buy soap", "Iron and copper rose.", "Page two", "THE COURIER"]
    assert {(d.date, d.newspaper) for d in found.documents} == {("1858-08-13", "The Courier")}
    assert {(d.title, d.category) for d in found.documents} == {("Mines", "article"), (None, "advert"), (None, None)}
    assert (found.bad, len(found.harmless)) == ([], 3)


@pytest.mark.parametrize("pack", [lambda files: files, lambda files: {"a.zip": zipped(files)}])
@pytest.mark.parametrize(("page", "cause"), [(None, "it is missing"), ("<alto><Layout>", "not well-formed")])
def test_a_page_that_mets_names_must_be_there(read, pack, page, cause):
    files = {name: content for name, content in (ISSUE | {"issue/ALTO/2.xml": page}).items() if content}
    found = read(pack(files))
    (fault,) = found.bad
    assert "page 2.xml" in fault and cause in fault
    assert len(found.documents) == 2


def test_a_changed_page_changes_its_mets_files_stamp(read, tmp_path):
    def stamp():
        return next(
            s.stamp for s in list_sources([Location.of(tmp_path)], Location("/x"), IngestSettings()) if "mets" in s.name
        )

    read(ISSUE)
    before = stamp()
    read({"issue/ALTO/2.xml": alto(["Other words"])})
    assert stamp() != before


def test_a_copy_in_another_folder_is_known_for_one(read):
    files = ISSUE | {"1901/p1.xml": alto(["Alone"]), "1901/a.txt": "Text"}
    found = read(files | {f"backup/{name}": content for name, content in files.items()})
    assert len(found.documents) == 2 * len({document.original for document in found.documents}) == 12


def test_blank_pages_film_targets_and_twins_are_passed_over(read):
    found = read(
        {
            "batch_x_2018/17082901001/reel.xml": mets(["target.xml"], date="", kind="mets:microfilmReel"),
            "batch_x_2018/17082901001/target.xml": alto(["RESOLUTION CHART"]),
            "batch_x_2018/17082901001/1858081301/blank.xml": alto(),
            "batch_x_2018/17082901001/1858081301/1.xml": alto(["One"]),
            "batch_x_2018/17082901001/1858081301/1.pdf": "%PDF",
            "batch_x_2018/batch.xml": "<batch/>",
            "sn84029690/1916/01/08/ed-1/seq-1/ocr.txt": "Two",
            "sn84029690/1916/01/08/ed-1/seq-1/ocr.xml": alto(["Two"]),
            "coha/fic_1823_1977.txt": "@@1977\nThree",
        }
    )
    assert (found.texts, found.bad) == ([("1823", "Three"), ("1858-08-13", "One"), ("1916-01-08", "Two")], [])


FIRST, SECOND = 'SUBS_TYPE="HypPart1" SUBS_CONTENT="merchant"', 'SUBS_TYPE="HypPart2" SUBS_CONTENT="merchant"'


@pytest.mark.parametrize(
    ("end", "start"),
    [
        (f'<String CONTENT="mer" {FIRST}/><HYP CONTENT="-"/>', f'<String CONTENT="chant" {SECOND}/>'),
        (f'<String CONTENT="mer-" {FIRST}/>', f'<String CONTENT="chant" {SECOND}/>'),
        (f'<String CONTENT="mer" {FIRST}/>', '<String CONTENT="chant"/>'),
        ('<String CONTENT="mer-"/>', f'<String CONTENT="chant" {SECOND}/>'),
        ('<String CONTENT="mer" SUBS_TYPE="HypPart1"/>', '<String CONTENT="chant" SUBS_TYPE="HypPart2"/>'),
        (f'<String CONTENT="rner" {FIRST}/>', f'<String CONTENT="chnnt" {SECOND}/>'),
        (f'<String CONTENT="mer" {FIRST}/><HYP CONTENT="-"/>', ""),
        ('<String CONTENT="mer"/><HYP CONTENT="\xad"/>', '<String CONTENT="chant"/>'),
        ('<String CONTENT="mer-"/><HYP CONTENT="-"/>', '<String CONTENT="chant"/>'),
        ('<String CONTENT="mer-"/>', '<String CONTENT="chant"/>'),
        ('<String CONTENT="mer¬"/>', '<String CONTENT="chant"/>'),
    ],
)
def test_a_divided_word_comes_out_once_and_whole(read, end, start):
    page = alto([f'<String CONTENT="The"/>{end}', f'{start}<String CONTENT="sails"/>'])
    ((_, text),) = read({"1901/a.xml": page}).texts
    assert text.split() == ["The", "merchant", "sails"]


def test_a_true_compound_keeps_its_hyphen_even_against_the_ocr_engine(read):
    halves = [
        f'<String CONTENT="{half}" SUBS_TYPE="HypPart{n}" SUBS_CONTENT="wellknown"/>'
        for n, half in ((1, "well"), (2, "known"))
    ]
    assert read({"1901/a.xml": alto(halves)}).texts == [("1901", "well-known")]


def test_tables_in_archives_and_under_other_names(read):
    table = "Published;Body;Section\n1901;Iron.;Trade\n"
    files = {"a.csv.gz": gzip.compress(table.encode()), "b.zip": zipped({"b.csv": table})}
    found = read(files, text_column="Body", date_column="published", category_column="section")
    assert [(d.date, d.text, d.category) for d in found.documents] == [("1901", "Iron.", "Trade")] * 2


def test_an_external_entity_is_never_read(read, tmp_path):
    (tmp_path / "secret").write_text("password")
    found = read({"a.xml": f'<!DOCTYPE issue [<!ENTITY x SYSTEM "file://{tmp_path}/secret">]>' + gale("a &x;")})
    assert found.documents == [] and "not well-formed" in found.bad[0]


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<rss><channel/></rss>", "root <rss> is not a supported format"),
        ("a.docx", zipped({"[Content_Types].xml": "<Types/>"}), ".docx is not a supported format"),
        ("a.xml", "<alto>" + "<a>" * 5000, "nested deeper than 200"),
        ("a.xml", f"<!DOCTYPE issue [{LAUGHS}]>" + gale("&e10;"), "not well-formed"),
        ("a.xml", gale("x", date="<da>Michaelmas</da>"), "the date 'Michaelmas'"),
        ("a.xml", gale("word " * 9000), "ingest.max_file_bytes"),
        ("a.zip", zipped({"1901.txt": b" " * 110_000_000}), "ingest.max_unpack_ratio"),
        ("a.zip", zipped({"1901.txt": "Iron."})[:-30], "damaged"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}), "nested more than 3"),
        ("a.tgz", gzip.compress(tarred({"1901.txt": random.Random(0).randbytes(40_000).hex()}))[:30_000], "damaged"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_by_name(read, name, content, cause):
    (fault,) = read({name: content}, max_file_bytes=100_000).bad
    assert cause in fault


@pytest.mark.parametrize("given", ["1901/ALTO", "1901/ALTO/1.xml"])
def test_a_page_given_without_its_mets_is_read_alone(read, tmp_path, given):
    read({"1901/mets.xml": mets(["ALTO/1.xml"]), "1901/ALTO/1.xml": alto(["Words"])})
    page, settings = Source(str(tmp_path / "in/1901/ALTO/1.xml"), "1901/1.xml"), IngestSettings()
    inputs = {str(tmp_path / "in" / given)}
    assert [d.text for d in read_documents(page, settings, Folder(settings, inputs))] == ["Words"]
    inputs.add(str(tmp_path / "in/1901/mets.xml"))
    assert list(read_documents(page, settings, Folder(settings, inputs))) == []
