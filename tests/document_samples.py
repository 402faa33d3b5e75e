"""Small files of each format, written from its specification."""

import io

import openpyxl
from packing import zipped


def pdf(*pages):
    """A page is its lines. A line that is None is a picture of the whole page, and one in a list is unseen."""
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"", b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    for lines in pages:
        drawn = "".join(_drawn(line, 760 - 14 * number) for number, line in enumerate(lines))
        objects.append(f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream".encode())
        parts = f"/Contents {len(objects)} 0 R /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] {parts} >>".encode())
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode()
    objects.append(b"<< /CreationDate (D:20200101) >>")
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%%PDF-1.4\n%strailer\n<< /Root 1 0 R /Info %d 0 R >>\n%%%%EOF\n" % (body, len(objects))


def _drawn(line, height):
    if line is None:
        return "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
    mode, text = (3, line[0]) if isinstance(line, list) else (0, line)
    return f"BT {mode} Tr /F 10 Tf 40 {height} Td ({text}) Tj ET\n"


def epub(chapters, metadata="", more=None):
    """Its files are packed in another order than they are read."""
    items = [f'<item id="c{n}" href="../text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(9)]
    items.append('<item id="nav" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>')
    spine = "".join(f'<itemref idref="c{number}"/>' for number in range(len(chapters)))
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf" version="3.0">
      <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>A Book</dc:title><dc:creator>Ann Reed</dc:creator>
      {metadata}<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta></metadata>
      <manifest>{"".join(items)}</manifest><spine><itemref idref="nav"/>{spine}</spine></package>"""
    page = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>%s</body></html>'
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a/b.opf"/></rootfiles></container>',
        "a/b.opf": package,
        "a/nav.xhtml": page % "Contents",
    }
    files |= {f"text/part {number}.xhtml": page % chapter for number, chapter in reversed(list(enumerate(chapters)))}
    return zipped({name: content for name, content in (files | (more or {})).items() if content})


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def page_xml(regions, order=""):
    return f"""<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
      <Metadata><Created>2020-01-01T00:00:00</Created></Metadata><Page>{order}{regions}</Page></PcGts>"""


def region(name, *lines, attributes=""):
    written = "".join(f"<TextLine><TextEquiv><Unicode>{line}</Unicode></TextEquiv></TextLine>" for line in lines)
    whole = "<TextEquiv><Unicode>an older reading</Unicode></TextEquiv>"
    return f'<TextRegion id="{name}" {attributes}>{written}{whole}</TextRegion>'


def hocr(*pages):
    body = "".join(f"<div class='ocr_page' title='bbox 0 0 9 9'>{page}</div>" for page in pages)
    return f"<!DOCTYPE html><html><head><title>scan</title></head><body>{body}</body></html>"


def hocr_line(text, kind="ocr_line"):
    words = "".join(f"<span class='ocrx_word'>{word}</span>" for word in text.split())
    return f"<span class='{kind}'>{words}</span>"


def abbyy(*pages):
    """A page is its lines, each as the content of a <formatting>."""
    line, namespace = "<line><formatting>%s</formatting></line>", "FineReader_xml/FineReader10-schema-v1.xml"
    page = '<page><block blockType="Text"><text><par>%s</par></text></block></page>'
    body = "".join(page % "".join(line % text for text in lines) for lines in pages)
    return f'<document xmlns="http://www.abbyy.com/{namespace}">{body}</document>'


def letters(text):
    return "".join(f"\n  <charParams l='1'>{letter}</charParams>" for letter in text)


def conllu(*words):
    """A word is its id and form, and perhaps its last column."""
    rows = ((*word.split(" "), "_")[:3] for word in words)
    return "".join("\t".join((id, form, *"_" * 7, misc)) + "\n" for id, form, misc in rows) + "\n"
