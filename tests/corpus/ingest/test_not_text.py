"""What a file holds besides its text."""

import json

import pytest
from xml_samples import alto

FIRST, SECOND = (
    "The carrier brought flour, sugar and candles to the village.",
    "The harbour was full of barges and sloops.",
)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("An ebook\n\n*** START OF THE PROJECT GUTENBERG EBOOK A\nBOOK ***", "*** END OF THE PROJECT GUTENBERG EBOOK ***\nTerms"),
        ("***START OF THIS PROJECT GUTENBERG EBOOK A***\n\nProduced by Ann\nand others", "End of Project Gutenberg's A\n\nTerms"),
        ("Project Gutenberg Etext\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*", ""),
        ("[Transcriber's Note: see the HTML version.]", ""),
        ("Google\n\nThis  is  a  digital  copy  of  a  book  kept.\n\nNo robots\n\nat|http: //books .google .com/", "Digitized  by\n\nGoogle"),
        ("Digitized by the Internet Archive\nin 2008 with funding from\nA Firm\n\nhttp://www.archive.org/details/a", ""),
        ("STOP\n\nEarly Journal Content on JSTOR, free.\n\nWrite to support@jstor.org.", "This content downloaded from 10.0.0.1\nAll use subject to terms"),
        ("Generated on 2015-01-01 / http://hdl.handle.net/2027/a\nPublic Domain, Google-digitized", "Original from\nHARVARD UNIVERSITY"),
        ("", "Reproduced with permission of the copyright owner. Further reproduction prohibited without permission."),
    ],
    ids=range(9),
)  # fmt: skip
def test_licences_and_scanners_notices_are_cut_and_recorded(read, before, after):
    files = {"1871/a.txt": f"{before}\n\n{FIRST}\n\n{after}\n"}
    found = read(files)
    assert found.texts == [("1871", FIRST)]
    assert found.harmless and all("cut from its text" in note for note in found.harmless)
    assert len(read(files, boilerplate="keep").documents[0].text) > len(FIRST)


def test_prose_about_scanning_stays(read):
    text = "Project Gutenberg began in 1971. Many books were\nDigitized by the library, and some\nby Google."
    assert read({"2010.txt": text}).texts == [("2010", text)]


@pytest.mark.parametrize(
    "page_break", ["\n\n{n}  THE VILLAGE BOOK.\n\n", "\nThe Village Book {n}\n", "\n{n}\n\fTHE VILLAGE BOOK\n\n"]
)
def test_a_running_title_is_cut_and_the_list_around_it_is_whole(read, page_break):
    pages = "".join(f"{FIRST} He sold iron,{page_break.format(n=n)}tin and lead. " for n in (2, 4, 6))
    ((_, text),) = read({"1871.txt": pages}).texts
    assert "village book" not in text.lower()
    assert "\f" in page_break or text.count("iron,\ntin and lead") == 3


def test_chapter_headings_and_price_lists_stay(read):
    text = "".join(f"THE CHAPTER {n}\n\n{FIRST}\n\n" for n in (1, 2, 3)) + "Best Flour 1\nBest Flour 2\nBest Flour 3"
    assert read({"1871.txt": text}).texts == [("1871", text)]


def test_altos_margins_are_not_text_unless_they_hold_the_page(read):
    def page(margin, body):
        block = alto([margin]).partition("<PrintSpace>")[2].partition("</PrintSpace>")[0]
        return alto(*body).replace("<PrintSpace>", f"<TopMargin>{block}</TopMargin><PrintSpace>")

    assert read({"1871/1.xml": page("THE COURIER 2", [[FIRST]])}).texts == [("1871", FIRST)]
    assert read({"1871/1.xml": page(FIRST, [])}).texts == [("1871", FIRST)]
    tagged = alto(["THE COURIER"], [FIRST]).replace('ID="B1"', 'ID="B1" TAGREFS="t"')
    tagged = tagged.replace("<Layout>", '<Tags><OtherTag ID="t" LABEL="RunningTitleZone"/></Tags><Layout>')
    assert read({"1871/1.xml": tagged}).texts == [("1871", FIRST)]


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("<p><span>flour,</span><span>su<b>gar</b> &amp;amp; caf&eacute;</span></p><P class=a>It&#8217;s", "flour,\nsugar & café\n\nIt’s"),
        ("<html><head><title>A</title></head><body><script>a<b</script><!-- c -->Iron<br/>\ntin</body></html>", "Iron\ntin"),
        ("coughs<sup>1</sup>, fevers", "coughs 1, fevers"),
        ("a <censored> b < c > d, &c; R&D &para <I> e", "a <censored> b < c > d, &c; R&D &para <I> e"),
        ("The_AT flour_NN1 ,_, sugar_NN1 and_CC tin_NN1 ._.", "The flour, sugar and tin."),
        ("and/or his/her I/O", "and/or his/her I/O"),
    ],
    ids=range(6),
)  # fmt: skip
def test_html_and_word_tags_go_and_stray_marks_stay(read, given, text):
    assert read({"a.jsonl": json.dumps({"year": 1901, "text": given})}).texts == [("1901", text)]


@pytest.mark.parametrize("line", ["{word}\t{word}\t{tag}", "7\t{n}\t{word}\t{word}\t{tag}", "{word} {tag}"])
def test_a_word_on_each_line_with_its_tag(read, line):
    words = zip(
        ["The", "flour", ",", "sugar", "and", "tin", "did", "n't", "."],
        ["DT", "NN", ",", "NN", "CC", "NN", "VBD", "RB", "."],
        strict=True,
    )
    lines = [line.format(n=n, word=word, tag=tag) for n, (word, tag) in enumerate(words)]
    assert read({"1901.txt": "\n".join(["<s>", *lines, "</s>"])}).texts == [
        ("1901", "The flour, sugar and tin didn't.")
    ]


ARTICLES = [("The Courier", "January 11, 1988", FIRST), ("The Bay Times", "May 3, 1999", SECOND)]


@pytest.mark.parametrize(
    "article",
    [
        "\n   {n} of 2 DOCUMENTS\n\n   {paper}\n\n   {date} Monday\n   Edition 1\n\nNews of May 1850\n\nBYLINE: Ann\n\n"
        "LENGTH: 9 words\n\n{text}\n\nLOAD-DATE: March 2, 2005\n\n              Copyright 2005\n",
        "News of May 1850\n{paper}\n{date} Monday 5:00 PM GMT\n\nCopyright 2005 All Rights Reserved\nLength: 9 words\n"
        "Body\n\n{text}\n\nLoad-Date: March 2, 2005\n\nEnd of Document\n",
        "News of May 1850\n\n9 words\n{date}\n{paper}\nCODE\nEnglish\n(c) 2005 Owners\n\n{text}\n\n"
        "Document CODE000020050302e61b0000{n}\n\n",
        "_" * 60 + "\n\nNews of May 1850\n\nAuthor: Ann\n\nFull text: {text}\n\nTitle: News of May 1850\n\n"
        "Publication title: {paper}\n\nPublication date: {date}\n\nLast updated: 2005-03-02\n\n",
        "HD\tNews of May 1850\nWC\t9 words\nPD\t{date}\nSN\t{paper}\nLP\n{text}\n\nNS\tgcat\nAN\tDocument CODE000020050302e61b0000{n}\n",
    ],
    ids=["Nexis", "Nexis Uni", "Factiva", "ProQuest", "Factiva with codes"],
)
def test_a_download_is_its_articles_each_with_its_own_date(read, article):
    parts = [
        article.format(n=n, paper=paper, date=date, text=text) for n, (paper, date, text) in enumerate(ARTICLES, 1)
    ]
    found = read({"stories_2015-07-11.txt": "".join(parts).replace("\n", "\r\n")})
    assert found.texts == [("1988-01-11", FIRST), ("1999-05-03", SECOND)]
    assert [(d.newspaper, d.title) for d in found.documents] == [(paper, "News of May 1850") for paper, *_ in ARTICLES]
    undated = read({"stories_2015-07-11.txt": "".join(parts).replace("May 3, 1999", "")})
    assert (len(undated.documents), len(undated.bad)) == (1, 1)


@pytest.mark.parametrize("note", ["[Transcriber's note: torn]\n", "Transcriber's note: torn.\n"])
def test_a_note_takes_no_prose_with_it(read, note):
    assert read({"1871.txt": note + f"{FIRST}\n{SECOND}"}).texts == [("1871", f"{FIRST}\n{SECOND}")]


def test_a_field_that_an_article_quotes_does_not_end_it(read):
    text = f"The memorandum began:\n\nSubject: flour\n\n{FIRST}"
    download = f"{'_' * 60}\n\nFull text: {text}\n\nSubject: Trade\n\nTitle: A\n\nPublication date: May 3, 1999\n"
    assert read({"a.txt": download}).texts == [("1999-05-03", text)]


@pytest.mark.parametrize("headline", ["September 11, 2001: a day", "September 11, 2001"])
def test_a_headline_does_not_date_its_article(read, headline):
    download = f"{headline}\nThe Courier\nJuly 12, 2019 Friday\nBody\n{FIRST}\nEnd of Document\n"
    assert read({"a.txt": download}).texts == [("2019-07-12", FIRST)]


@pytest.mark.parametrize("lines", ["GB.u1\t{} [[Laughter]]\nGB.u2\t{}", "##301 {}\n##302 {}"])
def test_the_ids_of_speeches_and_texts_are_cut(read, lines):
    found = read({"1999.txt": lines.format(FIRST, SECOND)})
    assert " ".join(text for _, text in found.texts).split() == f"{FIRST} {SECOND}".split()
