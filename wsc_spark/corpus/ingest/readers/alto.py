"""ALTO of any version: one page."""

from wsc_spark.corpus.ingest.readers.page import NOT_BODY, Page, Word
from wsc_spark.corpus.ingest.readers.xml import Element


class AltoPage(Page):
    def __init__(self, root: Element) -> None:
        super().__init__()
        tags = root.iterfind("Tags/*")
        self._marginal_tags = {tag.get("ID") for tag in tags if NOT_BODY.search(tag.get("LABEL", ""))}
        self._read(root)

    def _read(self, element: Element) -> None:
        start = len(self.words)
        if element.tag == "String":
            half = {"HypPart1": 1, "HypPart2": 2}.get(element.get("SUBS_TYPE", ""), 0)
            whole = element.get("SUBS_CONTENT") if half else None
            self.words.append(Word(element.get("CONTENT", "").strip(), " ", half, whole))
        elif element.tag == "HYP" and self.words:
            self.words[-1].half = 1
        for child in element:
            if child.tag != "SP":
                self._read(child)
        if len(self.words) > start and element.tag in ("TextLine", "TextBlock"):
            self.words[-1].after = "\n" if element.tag == "TextLine" else "\n\n"
        if element.tag != "String" and self._is_marginal(element):
            self.marginal.append(range(start, len(self.words)))
        if name := element.get("ID"):
            self.spans[name] = range(start, len(self.words))

    def _is_marginal(self, element: Element) -> bool:
        is_tagged = not self._marginal_tags.isdisjoint(element.get("TAGREFS", "").split())
        return element.tag.endswith("Margin") or is_tagged or bool(NOT_BODY.search(element.get("TYPE", "")))
