import pytest


def tei(body="<p>Iron.</p>", source="<bibl><date>1652</date></bibl>", profile="", front=""):
    return f"""<TEI xmlns="urn:example:tei"><teiHeader><fileDesc>
      <editionStmt><edition><date>2019</date></edition></editionStmt>
      <publicationStmt><date when="2005-12"/></publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc>
      <profileDesc>{profile}</profileDesc><revisionDesc><change><date>2001</date></change></revisionDesc></teiHeader>
      <text><front>{front}</front><body>{body}</body></text></TEI>"""


def cited(date, kind=""):
    return f'<bibl type="{kind}"><author>Reed (<date>1790</date>)</author><date>{date}</date></bibl>'


@pytest.mark.parametrize(
    "header",
    [
        {"source": cited(2000, "digitalSource") + cited(1969, "printSource") + cited(1866, "firstEdition")},
        {"source": cited(2000) + cited(1866)},
        {"source": f'<bibl type="digitalSource"><date>2000</date><relatedItem>{cited(1866)}</relatedItem></bibl>'},
        {"source": "<biblFull><publicationStmt><date>1865 [i.e. 1866]</date></publicationStmt></biblFull>"},
        {"source": "<biblStruct><monogr><imprint><date>MDCCCLXVI.</date></imprint></monogr></biblStruct>"},
        {"source": '<bibl><date type="accessed">2020</date><date>1866</date><series><date>1801</date></series></bibl>'},
        {"source": '<msDesc><history><origin><origDate when="1866"/></origin></history></msDesc>'},
        {"source": cited(1969), "profile": '<correspDesc><correspAction type="sent"><date when="1866"/></correspAction></correspDesc>'},
        {"source": cited(1866), "profile": "<creation><date>2019</date></creation>"},
        {"source": cited(1969), "profile": "<creation>1866</creation>"},
        {"source": cited(2004, "digitalSource"), "front": "<titlePage><docDate>1866.</docDate></titlePage>"},
        {"source": cited(1996), "front": "<titlePage><docDate>1866.</docDate></titlePage>"},
        {"source": cited(1910, "printSource") + '<bibl type="firstEdition">London: Newby, 1866</bibl>'},
        {"source": cited(1985), "body": '<div><opener><dateline><date when="1866"/></dateline></opener>Sir</div>'},
        {"source": cited("1860 to 1870"), "profile": "<settingDesc><setting><date>1866</date></setting></settingDesc>", "body": "<u>Aye</u>"},
    ],
    ids=range(15),
)  # fmt: skip
def test_the_date_is_the_first_editions_wherever_it_is_kept(read, header):
    assert [d.date for d in read({"a.xml": tei(**header)}).documents] == ["1866"]


@pytest.mark.parametrize(
    "source",
    [
        cited(2000, "digitalSource"),
        cited(1969, "reprint"),
        "<bibl><publisher>Project Gutenberg</publisher><date>2004</date></bibl>",
        cited("[18--]") + cited(1969),
        cited("1871-72", "firstEdition") + cited(1969, "printSource"),
        '<bibl><date notBefore="1866"/></bibl>',
    ],
    ids=range(6),
)
def test_a_later_date_never_stands_in(read, source):
    found = read({"a.xml": tei(source=source)})
    assert (found.documents, len(found.bad)) == ([], 1)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p>For coughs<note place="margin">Lungs.</note>, fevers and agues.</p>', "For coughs, fevers and agues.\n\nLungs."),
        ('<p>For coughs,<note><p>A</p></note>fevers<ref target="#n">12</ref> and agues</p>', "For coughs, fevers and agues\n\nA"),
        ('<p>Iron<note resp="#editor">See the website.</note> and tin</p>', "Iron and tin"),
        ('<p>the <gap extent="1 letter"><desc>•</desc></gap>rain and li<gap/>er</p>', "the […] and […]"),
        ('<p>iron,<gap extent="2 words"/>and tin</p>', "iron, […] and tin"),
        ("<p>iron, <app>\n<lem>tin</lem>\n<rdg>zinc</rdg></app> and <app><rdg>lead</rdg><rdg>gold</rdg></app></p>", "iron, tin and lead"),
        ("<p><choice>\n<reg>iron</reg>\n<orig>yron</orig>\n</choice>s <subst><del>tin</del>\n<add>lead</add></subst></p>", "yrons lead"),
        ("<p><s><w>Iron</w><pc>,</pc><w>tin</w><w>and</w>\n<w>lead</w>\n<pc>.</pc></s><s><w>No</w></s></p>", "Iron, tin and lead. No"),
        ('<p><w join="right">do</w>\n<w>n\'t</w> <seg rend="initial">T</seg>he <name>Ann</name>s</p>', "don't The Anns"),
        ("<u>iron</u><u><seg>tin</seg><seg>lead</seg><vocal><desc>laughs</desc></vocal></u>", "iron\n\ntin\nlead"),
        ("<opener><salute>Sir</salute>Iron</opener><signed>Ann</signed>", "Sir\n\nIron\n\nAnn"),
        ("<sp><l>Bring iron,<stage>Aside</stage>tin</l><l>and lead</l></sp>", "Bring iron, tin\nand lead\n\nAside"),
        ('<p>Pultis<g ref="char:EOLhyphen"/>\n<pb/>ses, Sy∣rups and ſugar</p>', "Pultisses, Syrups and sugar"),
    ],
    ids=range(13),
)  # fmt: skip
def test_the_text_is_one_reading_with_whole_sentences(read, body, text):
    assert read({"a.xml": tei(body)}).texts == [("1652", text)]


def test_the_text_creation_partnerships_own_form(read):
    header = "<HEADER><FILEDESC><SOURCEDESC><BIBLFULL><DATE>1652.</DATE></BIBLFULL></SOURCEDESC></FILEDESC></HEADER>"
    book = f"<ETS>{header}<EEBO><IDG><STC>C7501</STC></IDG><TEXT><BODY><P>Iron.</P></BODY></TEXT></EEBO></ETS>"
    assert read({"A1.xml": book}).texts == [("1652", "Iron.")]
