"""Take HTML, and part-of-speech tags, out of a text. OCR has stray `<` and `&` too, and those stay."""

import html
import re
from html.entities import html5

from wsc_spark.corpus.ingest.readers.vertical import COMMON_TAG, joined_tokens

_TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*)(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?)*\s*/?>""")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_UNSEEN = re.compile(r"<!--.*?(-->|\Z)|<(script|style|head|nav)\b[^<>]*>.*?(</\2\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_DECLARATION = re.compile(r"<(?:!DOCTYPE|\?xml)[^<>]*>", re.IGNORECASE)
_NEVER_CLOSED = frozenset(("p", "br", "hr", "img", "li", "meta", "link", "input", "wbr"))
# A text that has only these is not HTML, but speaks of it.
_MARK_UP_NO_TEXT = frozenset(("script", "style", "img", "meta", "link", "input", "iframe", "svg"))
BLOCKS = frozenset(
    ("p", "div", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "ul", "ol", "dl", "table", "tr", "td")
) | {"th", "section", "article", "header", "footer", "aside", "figure", "figcaption", "title", "body", "center"}
BLOCKS |= {"main", "address", "caption", "form", "details", "summary", "legend"}
LINES = frozenset(("br", "li", "dt", "dd"))
_WITHIN_WORDS = frozenset(("a", "b", "i", "u", "em", "strong", "span", "font", "small", "big", "sub", "sup", "wbr"))

_TAGGED_WORD = re.compile(r"(\S+)[/_]([^\s/_]+)(?!\S)")  # flour/nn, flour_NN1
_SAMPLE_CHARACTERS = 500


def without_html(text: str) -> str:
    """
    >>> without_html("<p>Tea &amp; <i>caf&eacute;</i>, &c; 3 < 4</p>").strip()
    'Tea & café, &c; 3 < 4'
    """
    if "<" in text:
        text = _without_tags(text)
    if "&" not in text:
        return text
    is_escaped_html = text.lstrip().startswith("&lt;") and text.rstrip().endswith("&gt;")  # as in a news feed
    text = _ENTITY.sub(_character, text)
    return _without_tags(text) if is_escaped_html else text


def without_word_tags(text: str) -> str:
    """
    >>> without_word_tags("Iron/nn ,/, tin/nn and/cc lead/nn")
    'Iron, tin and lead'
    """
    sample = text[:_SAMPLE_CHARACTERS]
    if sample.count("/") + sample.count("_") < 3:
        return text
    words, tags = len(sample.split()), [tag for _, tag in _TAGGED_WORD.findall(sample)]
    if len(tags) < 0.8 * words or sum(bool(COMMON_TAG.fullmatch(tag)) for tag in tags) < len(tags) / 5:
        return text
    return joined_tokens(re.sub(r"\S+", lambda word: _TAGGED_WORD.sub(r"\1", word[0][:200]), text))


def _without_tags(text: str) -> str:
    """A name counts as a tag's if the text both opens and closes it, or if HTML needs no closing for it."""
    tags = {(bool(closes), name.lower()) for closes, name in _TAG.findall(text)}
    names = {name for closes, name in tags if not closes and ((True, name) in tags or name in _NEVER_CLOSED)}
    if names <= _MARK_UP_NO_TEXT:
        return text
    names |= {name for _, name in tags if name in BLOCKS or name in _WITHIN_WORDS}
    text = _UNSEEN.sub(lambda unseen: "" if unseen[1] or unseen[3] else unseen[0], _DECLARATION.sub("", text))
    text = re.sub(r"</span><span\b", r"</span>\n<span", text)  # Trove has a span for each line
    text = re.sub(r"<sup\b[^<>]*>(?=[\d*\[<])", " ", text)  # a note's number is no part of the word before it

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name not in names:
            return tag[0]
        if name in LINES:
            return "" if tag[1] else "\1"
        return "\2" if name in BLOCKS else "" if name in _WITHIN_WORDS else " "

    # The line ends around a tag are the file's layout. Only the tag itself says how far the text breaks.
    marked = _TAG.sub(replacement, text)
    return re.sub(r"[\s\1\2]{2,}|[\1\2]", _white_space, marked)


def _white_space(run: re.Match[str]) -> str:
    if "\2" in run[0] or run[0].count("\1") > 1:
        return "\n\n"
    return "\n" if "\1" in run[0] else run[0]


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or entity[1] in html5
    return html.unescape(f"&{entity[1]}") if is_known else entity[0].replace("&amp;", "&")
