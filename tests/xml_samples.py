"""Small files in the layouts that libraries deliver."""


def alto(*blocks, namespace=' xmlns="urn:example:alto"'):
    """A block is lines; a line is words, or raw XML. Blocks are B1, B2, ... and words W1, W2, ..."""
    numbers = iter(range(1, 10_000))

    def line(text):
        strings = "<SP/>".join(f'<String ID="W{next(numbers)}" CONTENT="{word}"/>' for word in text.split())
        return f"<TextLine>{text if text.startswith('<') else strings}</TextLine>"

    body = "".join(
        f'<TextBlock ID="B{number}">{"".join(map(line, lines))}</TextBlock>' for number, lines in enumerate(blocks, 1)
    )
    return f"<alto{namespace}><Layout><Page><PrintSpace>{body}</PrintSpace></Page></Layout></alto>"


def mets(pages, structure="", date="1858-08-13", kind="issue"):
    files = "".join(f'<file ID="F{n}"><FLocat x:href="{page}"/></file>' for n, page in enumerate(pages, 1))
    return f"""<mets xmlns="urn:example:mets" xmlns:x="urn:example:xlink" TYPE="{kind}">
      <metsHdr CREATEDATE="2018-04-17"/><dmdSec ID="D"><mods><relatedItem type="host"><titleInfo>
      <title>The Courier</title></titleInfo></relatedItem><dateIssued>{date}</dateIssued></mods></dmdSec>
      <fileSec>{files}</fileSec>{structure}</mets>"""


def gale(words, date="<pf>19121110</pf>", around="{}"):
    text = "".join(f"<wd>{word}</wd>" for word in words.split())
    article = f"<article><id>A1</id><ti>Mines</ti><ct>News</ct><text><text.cr><p>{text}</p></text.cr></text></article>"
    return around.format(f"<issue><jn>The Times</jn>{date}<page>{article}</page></issue>")


def tei(body, date='<date when="1905-07-08"/>'):
    return f"""<TEI xmlns="urn:example:tei"><teiHeader><fileDesc>
      <editionStmt><edition><date when="2019-09-09"/></edition></editionStmt>
      <publicationStmt><date>2019</date></publicationStmt>
      <sourceDesc><bibl><title>Gazette</title>{date}</bibl></sourceDesc>
      </fileDesc></teiHeader><text><body>{body}</body></text></TEI>"""


NITF = """<!DOCTYPE nitf SYSTEM "absent/nitf.dtd"><nitf change.date="June 10, 2005"><head>
  <meta name="dsk" content="Sports"/><docdata><doc-id id-string="7"/></docdata>
  <pubdata date.publication="19870201T000000" name="A Paper"/></head>
  <body><body.head><hedline><hl1>Rain</hl1></hedline></body.head><body.content>
  <block class="lead_paragraph"><p>LEAD: It rained.</p></block>
  <block class="full_text"><p>LEAD: It rained.</p><p>It rained.</p><p>Play <em>was</em> stopped&mdash;twice.</p></block>
  </body.content></body></nitf>"""

ARTICLES = """<structMap><div ID="a1" TYPE="ARTICLE" LABEL="Mines"><fptr><area FILEID="F1" BEGIN="B2"/></fptr>
  <fptr><area FILEID="F2" BEGIN="W1" END="W2"/></fptr></div><div ID="a2" TYPE="ADVERT"/>
  <div ID="area"><fptr><area FILEID="F2" BEGIN="W3" END="W4"/></fptr></div></structMap>
  <structLink><smLinkGrp><smLocatorLink x:href="#a2"/><smLocatorLink x:href="#area"/></smLinkGrp></structLink>"""
ISSUE = {
    "issue/ALTO/1.xml": alto(["THE COURIER"], ["Iron and cop-"]),
    "issue/ALTO/2.xml": alto(["per rose. Buy soap", "Page two"], namespace=""),
    "issue/mets.xml": mets(["file://./ALTO/1.xml", "ALTO/2.xml"], ARTICLES),
}
