"""PAGE XML, hOCR, ABBYY and PDF."""

import gzip

import pytest
from document_samples import abbyy, hocr, hocr_line, letters, page_xml, pdf, region
from xml_samples import alto

LINES = ["They sold iron and cop-", "per at noon."]
SAME = {
    "page.xml": page_xml(region("r", *LINES)),
    "a.hocr": hocr("".join(map(hocr_line, LINES))),
    "a.html": hocr("<br>".join(LINES)),
    "hocr.xml": hocr("".join(map(hocr_line, LINES))),
    "a_abbyy.gz": gzip.compress(abbyy(map(letters, LINES)).encode()),
    "plain.xml": abbyy(LINES[:1], LINES[1:]),
    "a.pdf": pdf(LINES),
    "two.pdf": pdf(LINES[:1], LINES[1:]),
    "ocr.PDF": pdf([None, *([line] for line in LINES)]),
}


@pytest.mark.parametrize("name", SAME)
def test_each_format_gives_the_words_and_none_its_own_date(delivered, name):
    found = delivered({f"1901/{name}": SAME[name]})
    assert (found.texts, found.bad) == ([("1901", "They sold iron and copper at noon.")], [])


def test_page_xml_is_read_in_its_reading_order_and_without_its_margins(read):
    order = """<ReadingOrder><OrderedGroup id="g"><RegionRefIndexed index="10" regionRef="table"/>
      <OrderedGroupIndexed index="2" id="h"><RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="drop"/>
      </OrderedGroupIndexed><RegionRefIndexed index="11" regionRef="gone"/></OrderedGroup></ReadingOrder>"""
    lines = """<TextRegion id="b"><TextLine custom="readingOrder {index:1;}"><Word><TextEquiv><Unicode>and</Unicode></TextEquiv></Word>
      <Word><TextEquiv><Unicode>tin</Unicode></TextEquiv></Word></TextLine><TextLine custom="readingOrder {index:0;}">
      <TextEquiv index="2"><Unicode>ran</Unicode></TextEquiv><TextEquiv index="1"><Unicode>ron</Unicode></TextEquiv></TextLine></TextRegion>"""
    table = '<TableRegion id="table"><TableCell id="c"><TextLine><TextEquiv><Unicode>Lead</Unicode></TextEquiv></TextLine></TableCell></TableRegion>'
    others = '<TextRegion id="z"><TextEquiv><Unicode>Zinc</Unicode></TextEquiv></TextRegion>' + region(
        "drop", "I", attributes='type="drop-capital"'
    )
    margins = region("top", "THE BOOK", attributes='type="header"') + region(
        "n", "12", attributes='custom="structure {type:page-number;}"'
    )
    assert read({"1901.xml": page_xml(margins + others + table + lines, order)}).texts == [
        ("1901", "Iron\nand tin\n\nLead\n\nZinc")
    ]


def test_hocr_gives_one_reading_and_keeps_tesseracts_headings(read):
    by_letter = (
        "<span class='ocrx_word'>"
        + "".join(f"\n <span class='ocrx_cinfo'>{letter}</span>" for letter in "tin")
        + "\n</span>"
    )
    doubted = "<span class='ocrx_word'>\n<span class='alternatives'>\n<ins>and</ins>\n<del>aud</del></span></span>"
    choices = "<span class='ocrx_word'>lead<span class='ocrx_cinfo' id='lstm_choices_1'><span id='choice_1'>b</span></span></span>"
    margins = f"<div class='ocr_header'>{hocr_line('THE BOOK')}</div><span class='ocr_pageno'>12</span>"
    page = f"{margins}<p class='ocr_par'>{hocr_line('Iron', 'ocr_header')}<span class='ocr_line'>{by_letter}{doubted}{choices}</span></p>"
    assert read({"1901.hocr": hocr(page)}).texts == [("1901", "Iron\ntin and lead")]


def test_abbyys_other_readings_are_not_text(read):
    of_word = "<wordRecVariants><wordRecVariant><variantText>iran<charParams>a</charParams></variantText></wordRecVariant></wordRecVariants>"
    of_letter = "<charParams>\n<charRecVariants><charRecVariant>u</charRecVariant></charRecVariants>n</charParams>"
    line = f"{of_word}{letters('Iro')}{of_letter}<charParams/>{letters('ore')}"
    assert read({"1901.xml": abbyy([line])}).texts == [("1901", "Iron ore")]


def test_abbyy_reads_no_external_entity(read, tmp_path):
    (tmp_path / "secret").write_text("password")
    found = read(
        {"1901.xml": f'<!DOCTYPE document [<!ENTITY x SYSTEM "file://{tmp_path}/secret">]>' + abbyy(["Iron &x;"])}
    )
    assert found.texts == [("1901", "Iron")]


def test_a_pdfs_running_titles_go_and_its_plates_are_counted(read):
    found = read(
        {"1901.pdf": pdf(*(["The Village Book", f"{metal} was dear."] for metal in ("iron", "tin", "lead")), [None])}
    )
    assert found.texts == [("1901", "iron was dear.\n\ntin was dear.\n\nlead was dear.")]
    assert "None: 1 of its 4 pages are images with no text" in found.harmless


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("1901.pdf", pdf([]), "no text layer"),
        ("1901.pdf", pdf([None], [None]), "a scanned PDF with no text layer"),
        ("1901.pdf", pdf([None, "Digitized by a library, for its readers"]), "a scanned PDF with no text layer"),
        ("1901.pdf", pdf(["A cover sheet"], [None], [None]), "2 of its 3 pages have no text layer"),
        ("1901.pdf", pdf(LINES)[:60], "a damaged PDF"),
        ("1901.pdf", "<!DOCTYPE html><p>Please sign in.</p>", "it is no PDF"),
        ("1901.pdf", pdf(*[LINES] * 9), "ingest.max_characters"),
        ("1901.pdf", pdf(LINES) + bytes(20_000), "ingest.max_file_bytes"),
        ("1901.xml", abbyy(*[LINES] * 9), "ingest.max_characters"),
        *(("1901.xml", abbyy(["<a>" * n + "</a>" * n]), "ingest.max_xml_depth") for n in (210, 2000)),
        ("1901.xml", abbyy(LINES)[:-9], "not well-formed"),
        ("1901.xml", page_xml("<TextRegion>" * 300), "ingest.max_xml_depth"),
        ("1901.hocr", hocr("<div>" * 300), "ingest.max_xml_depth"),
        ("1901.hocr", hocr(" " * 30_000), "ingest.max_file_bytes"),
    ],
    ids=range(15),
)
def test_what_cannot_be_read_is_named(read, name, content, cause):
    found = read({name: content}, max_characters=200, max_file_bytes=20_000)
    assert cause in found.bad[0] and not found.documents


def test_a_transkribus_export_counts_each_page_once(delivered):
    def pointers(number):
        return "".join(f'<fptr><area FILEID="{kind}{number}"/></fptr>' for kind in ("alto", "page"))

    files = "".join(
        f'<file ID="{kind}{n}"><FLocat href="{kind}/{n}.xml"/></file>' for kind in ("alto", "page") for n in (1, 2)
    )
    export = {
        "mets.xml": f'<mets><trpDocMetadata><docId>1682</docId></trpDocMetadata>{files}<div TYPE="SINGLE_PAGE">{pointers(1)}</div><div TYPE="SINGLE_PAGE">{pointers(2)}</div></mets>'
    }
    export["metadata.xml"] = "<trpDocMetadata><title>A</title></trpDocMetadata>"
    for number, word in ((1, "Iron"), (2, "Tin")):
        export |= {
            f"page/{number}.xml": page_xml(region("r", word)),
            f"alto/{number}.xml": alto([word]),
            f"txt/{number}.txt": word,
        }
    found = delivered(
        {f"1901/1682/Diary/{name}": content for name, content in export.items()} | {"1901/1682/Diary.txt": "Iron Tin"}
    )
    assert (found.texts, found.bad) == ([("1901", "Iron"), ("1901", "Tin")], [])
    assert [dict(document.fields)["page"] for document in found.documents] == ["1", "2"]
