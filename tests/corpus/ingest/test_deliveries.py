"""Collections as their makers hand them over: with sheets, side files, halves and copies."""

import json

import pytest
from packing import zipped
from xml_samples import ARTICLES, alto, gale, mets, tei

TEXTS = {"texts/village.txt": "Iron.", "texts/Harbour 2020.txt": "Tin."}
DATED = [("1851", "Iron."), ("1874", "Tin.")]
WORDS = "The carrier brought flour, sugar and candles to the village before the frost."


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("books.csv", "filename,author,title,year\nvillage.txt,Ann,A,1851\nharbour 2020.txt,Tom,B,[1874?]\n"),
        ("texts/list.tsv", "My books\n\nID\tPublication Date\tTitle\nvillage\t1851\tA\nHarbour 2020\t1874\tB\n"),
        ("metadata/a.csv", "path;date;title\nC:\\me\\texts\\village.txt;1851;A\n./texts/Harbour 2020.txt;1874;B\n"),
        ("metadata.txt", "file\tyear\ttitle\nvillage.txt\t1851\tA\nHarbour 2020.txt\t1874\tB\n".encode("utf-16")),
        (
            "results.ndjson",
            '{"id": 1, "date": 1851, "title": "A", "articleText": "texts/village.txt"}\n'
            '{"id": 2, "date": 1874, "title": "B", "articleText": "texts/Harbour 2020.txt"}',
        ),
    ],
    ids=range(5),
)
def test_a_sheet_dates_the_texts_beside_it(delivered, name, sheet):
    found = delivered(TEXTS | {name: sheet})
    assert (found.texts, found.bad, {d.title for d in found.documents}) == (DATED, [], {"A", "B"})


def test_a_sheet_as_an_input_beside_an_archive_or_with_other_headings(read):
    files = {"texts.zip": zipped(TEXTS), "s/a.csv": "book,when\nvillage,1851\nharbour 2020.txt,1874\n"}
    found = read(files, inputs=["texts.zip", "s/a.csv"], file_column="Book", date_column="when")
    assert (found.texts, found.bad) == (DATED, [])


def test_what_a_sheet_lacks_or_has_too_many_of_is_reported(read):
    sheet = "file,year\nother/village.txt,1851\nharbour 2020.txt,1874\nHarbour 2020.txt,1875\n"
    found = read(TEXTS | {"a.csv": sheet})
    assert found.documents == [] and "such as other/village: it lists files that the input lacks" in found.harmless
    assert sorted("several dates" in fault for fault in found.bad) == [False, True]


def test_a_sheet_and_a_document_must_agree(read):
    files = {
        "a.xml": tei("<p>Iron.</p>"),
        "b.xml": tei("<p>Tin.</p>", "<date>n.d.</date>"),
        "c.csv": "id,year\na,1851\nb,1874",
    }
    assert "ingest.date_from=document or sheet" in read(files).bad[0]
    assert read(files, date_from="sheet").texts == DATED
    assert read(files, date_from="document").texts == [("1874", "Tin."), ("1905-07-08", "Iron.")]


@pytest.mark.parametrize("name", ["hansard.csv", "index.csv"])
def test_a_table_whose_text_has_another_name_is_no_sheet_or_side_file(delivered, name):
    (fault,) = delivered({name: "id,date,content\n7,1888,Iron.\n", "1901.txt": "Tin."}).bad
    assert "ingest.text_column" in fault


def test_side_files_stop_nothing_and_are_no_text(delivered):
    side_files = dict.fromkeys(("LICENSE-CC-BY.txt", "CHANGELOG.md", "make.py", "stopwords.txt", "run.log"), "Words.")
    side_files |= {"harvester_config.json": '{\n"text": true}', "query.json": '{"q": "tide"}', "notes.txt": "Words."}
    side_files |= {
        "metadata.csv": "author,born\nAnn,1790\n",
        "a_meta.xml": "<metadata/>",
        "people.xml": "<listPerson/>",
    }
    found = delivered(side_files | {"1901/a.txt": "Iron.", "1901/terms of use.txt": "Words."})
    assert (found.texts, found.bad, len(found.harmless)) == ([("1901", "Iron.")], [], len(side_files) + 1)
    assert len(delivered({"annual report.txt": "Words.", "index.parquet": "PAR1"}).bad) == 2


def test_an_earlier_workspace_is_not_input(delivered):
    workspace = {
        "old/manifests/000001.json": '{"wsc_format": 1}',
        "old/data/20240101T000000-abcdef/documents/a.jsonl": json.dumps({"year": 1901, "text": "Iron."}),
    }
    found = delivered(workspace | {"1901.txt": "Iron."})
    assert (found.texts, found.bad) == ([("1901", "Iron.")], [])


def test_running_numbers_are_no_years(delivered):
    found = delivered(
        {"1901/doc_0007.txt": "Iron.", "1901/doc_1850.txt": "Tin.", "b/0012/a.txt": "A", "b/1850/a.txt": "B"}
    )
    assert (found.texts, len(found.bad)) == ([("1901", "Iron."), ("1901", "Tin.")], 2)


def test_an_ebooks_own_number_is_no_year(read):
    assert "catalogue number" in read({"1661.txt": "Release date: 1999 [EBook #1661]\n\nIron."}).bad[0]


ISSUE = "<issue><metadataInfo><da><composed>May 4, 1888</composed></da></metadataInfo><page>{}</page></issue>"
LISTED = "<article><id>A</id><ti>Mines</ti><ct>News</ct></article><article><id>B</id></article>"


def test_gales_two_files(delivered):
    text = '<articles><artInfo id="A"><ocrText>Iron.</ocrText></artInfo></articles>'
    found = delivered({"MC_Issue.xml": ISSUE.format(LISTED), "MC_Text.xml": text})
    assert [(d.id, d.date, d.title, d.text) for d in found.documents] == [("A", "1888-05-04", "Mines", "Iron.")]
    assert found.bad == [] and any("article B" in note for note in found.harmless)


def test_gales_issue_without_its_text_is_a_loss(read):
    assert "_Text.xml" in read({"MC_Issue.xml": ISSUE.format(LISTED)}).bad[0]


def test_gales_and_the_british_librarys_other_roots(read):
    article = """<BL_newspaper xmlns:dc="urn:example:dc"><BL_article><title_metadata><title>Sun</title></title_metadata>
      <issue_metadata><normalisedDate>1821.05.04</normalisedDate></issue_metadata><image_metadata><articleImage>
      <articleText><articleWord>Lead</articleWord><articleWord>rose.</articleWord></articleText></articleImage>
      </image_metadata></BL_article></BL_newspaper>"""
    periodical = gale("Iron.", around='<UKP xmlns="urn:example:ukp"><Periodical>{}</Periodical></UKP>')
    assert read({"a.xml": article, "b.xml": periodical}).texts == [
        ("1821-05-04", "Lead rose."),
        ("1912-11-10", "Iron."),
    ]


def test_a_books_record_dates_the_pages_that_it_does_not_name(delivered):
    files = {"901_metadata.xml": mets([], date="[1888]"), "902_metadata.xml": mets([], date="1750.")}
    found = delivered(files | {"ALTO/901_1650.xml": alto(["Iron."]), "ALTO/902_1.xml": alto(["Tin."])})
    assert (found.texts, found.bad) == ([("1750", "Tin."), ("1888", "Iron.")], [])


@pytest.mark.parametrize(
    "record",
    [
        '<relatedItem type="host"><dateIssued>1801</dateIssued></relatedItem><dateIssued>1858</dateIssued>',
        '<originInfo eventType="digitization"><dateIssued>2012</dateIssued></originInfo><dateCreated>1858</dateCreated>',
        '<relatedItem type="host"><dateIssued>1801</dateIssued><part><date>1858</date></part></relatedItem>',
        "<xmlData><date>1858</date></xmlData>",
        '<datafield tag="260"><subfield code="c">1858.</subfield></datafield>',
    ],
)
def test_the_date_wherever_mets_keeps_it(read, record):
    issue = mets(["1.xml"]).replace("<dateIssued>1858-08-13</dateIssued>", record)
    assert read({"mets.xml": issue, "1.xml": alto(["Iron."])}).texts == [("1858", "Iron.")]


def test_what_mets_names_and_alto_lacks_is_recorded(delivered):
    files = {
        "mets.xml": mets(["1.xml", "2.xml"], ARTICLES),
        "1.xml": alto(["Other words"]),
        "2.xml": alto(["Iron rose"]),
    }
    found = delivered(files)
    (lost,), (renumbered,) = found.bad, found.harmless
    assert "a2, W3 to W4 in 2.xml: METS names a part" in lost and "a1, B2 in 1.xml" in renumbered


def test_a_stray_page_a_saved_copy_and_a_second_edition_count_once(read):
    page = alto([WORDS])
    files = {"1858/08/13/mets.xml": mets(["p1.xml"]), "1858/08/13/p1.xml": page, "1858/08_01/other.xml": page}
    files |= {"1858/a.txt": "Iron.", "1858/a - Copy.txt": "Iron.", "1858/a (1).txt": "Iron.", "1858/b.txt": "Iron."}
    files |= {"1858/c.txt": WORDS * 30, "1858/saved.txt": WORDS * 30, "1858/d.xml": alto(["Tin"]), "1858/d.txt": "Tin"}
    files |= {"text/fic_1858_1.txt": "Lead and tin .", "wlp/x/fic_1858_1.txt": "Lead\tnn1\nand\tcc\ntin\tnn1"}
    kept = ["1858/a.txt", "1858/b.txt", "1858/c.txt", "1858/d.xml", "text/fic_1858_1.txt"]
    assert read(files).without_copies() == ["The Courier/1858-08-13/page 1", *(f"in/{name}" for name in kept)]


def test_a_table_of_other_things_does_not_overrule_a_years_folder(read):
    (fault,) = read({"speakers.csv": "id,name,year\n1,Reed,1809\n", "1870/1.txt": "Iron."}).bad
    assert "ingest.date_from=folder or sheet" in fault


def test_a_sheets_date_of_publication_dropped_zeros_and_missing_dates(read):
    sheet = "id,date,publication_year\n1,2023-05-01,1851\nw_1874,NA,NA\n"
    assert read({"a.csv": sheet, "001.txt": "Iron.", "w_1874.txt": "Tin."}).texts == DATED


def test_the_internet_archives_record_dates_its_scan(delivered):
    found = delivered({"book00reed_djvu.txt": "Iron.", "book00reed_meta.xml": "<metadata><date>1851</date></metadata>"})
    assert (found.texts, found.bad) == (DATED[:1], [])
