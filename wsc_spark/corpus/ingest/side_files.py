"""The files that come with a corpus and are none of its text."""

import json
import posixpath
import re
from contextlib import suppress

from wsc_spark.corpus.ingest.files import File
from wsc_spark.settings import IngestSettings

NOT_TEXT = "a hidden, system, read-me, licence, checksum, schema, script or image file"
SIDE_FILE = "a file about the corpus, with no dated text"
WORKSPACE = "a workspace or a report of wsc-spark's"

_NOT_TEXT = re.compile(
    r"\.[^.].*|~\$.*|_SUCCESS|_(common_)?metadata|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Makefile|Dockerfile"
    r"|(.*[-_ ]|0+)?READ[-_ ]?ME([-_ ].*)?(\.\w+)*"
    r"|(LICEN[CS](ES?|ING)|COPYING|COPYRIGHT|CITATION)"
    r"([-_. ](CC|MIT|L?GPL|Apache|BSD|data|code|info|notice).*)?(\.\w+)?"
    r"|(CHANGE_?LOG|CONTRIBUTING|CONTRIBUTORS|CODE_OF_CONDUCT|terms[-_ ]of[-_ ]use|release[-_ ]notes)(\.\w+)?"
    r"|(requirements|robots|urls|file_?list|cc[-_]?(?:by|0)[-\w.]*|(\w+[-_])?stop[-_]?words([-_]\w+)?)\.txt"
    # The Internet Archive's:
    r"|.*_(scandata\.xml|page_numbers\.json|hocr_pageindex\.json(\.gz)?|meta\.sqlite|daisy\.zip)"
    r"|((tag)?manifest(-\w+)?|bagit|bag-info|fetch|checksums?|(md5|sha\d+)(sums?)?)(\.txt)?"
    r"|.*\.(md5|sha\d+|dtd|ent|xsd|xslt?|rn[cg]|odd|sch|xpr|css|tiff?|jp2|jpe?g|png|gif|svg|webp|torrent"
    r"|py|pyc|ipynb|r|rmd|rproj|sh|bat|pl|js|ya?ml|toml|ini|cfg|cff|bib|ris|lock)",
    re.IGNORECASE,
)
# A text may have one of these names too, so they count only for a file that gives no document.
_ABOUT_THE_CORPUS = re.compile(
    r"(.*[-_. ])?(meta|metadata|config|schema|codebook|file_?list)([-_. ]\w+)?\.\w+|.*(\.log|catalog(ue)?\.[ct]sv)"
    r"|(about|authors|catalog(ue)?|cats|changes|codemeta|contents|datapackage|dataset_(infos?|dict)|description"
    r"|documentation|errata|files|index|info|inventory|lexicon|notes|notice|package|rights|settings|sources(_\w+)?"
    r"|state|stats|statistics|titles|todo|version)(\.\w+)?",
    re.IGNORECASE,
)
_TEXT_HEADING = re.compile(
    rb"""(?i)(?:^|[,;\t|"{])\s*(?:content|body|article|full_?text|speech|ocr\w*)\s*(?:[,;\t|"]|$)"""
)
# The roots of XML records that describe texts: MODS, MARC, Dublin Core, the Internet Archive's, TEI's lists.
METADATA_ROOTS = frozenset(
    ("batch", "lwm", "mods", "modscollection", "rdf", "schema", "grammar", "stylesheet", "premis", "mix", "record")
) | {"oai-pmh", "dc", "dublin_core", "metadata", "files", "listperson", "listorg", "listplace", "taxonomy", "djvuxml"}
METADATA_ROOTS |= {"trpdocmetadata", "trpdoc"}  # Transkribus
_IN_A_WORKSPACE = re.compile(
    r"(?:^|/)(?:(?:manifests|drafts|pins)/\d{6}\.json|calibrations/[\da-f]{20}\.json|wsc-report\.txt|report/(?:index\.html|vendor/)"
    r"|(?:data|updates|logs|locks)/\d{8}T\d{6}-[\da-f]{6}\b)"
)
_PROSE_WORDS = 5


def is_not_text(name: str) -> bool:
    """By its name alone."""
    return bool(_NOT_TEXT.fullmatch(name))


def is_named_as_side_file(name: str) -> bool:
    return bool(_ABOUT_THE_CORPUS.fullmatch(posixpath.basename(name)))


def is_in_a_workspace(path: str) -> bool:
    return bool(_IN_A_WORKSPACE.search(path))


def is_side_file(file: File, settings: IngestSettings) -> bool:
    """For a file in which no documents were recognised. A table that may have text under another name is none."""
    if is_named_as_side_file(file.name):
        return not any(map(_TEXT_HEADING.search, file.head.splitlines()[:1]))
    if file.name.lower().endswith(".json"):  # one small object with no prose, such as a harvester's settings
        with suppress(ValueError, RecursionError):
            content = json.loads(file.head)
            has_text = isinstance(content, dict) and isinstance(content.get(settings.text_column), str)
            return isinstance(content, dict) and not has_text and not _has_prose(content)
    return False


def _has_prose(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and len(value.split()) >= _PROSE_WORDS
