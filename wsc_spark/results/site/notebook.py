"""A word's page in one piece, for a notebook."""

import html
import re
from typing import Any

from wsc_spark.results.site.folder import ASSETS, script, word_file


def frame(site: dict[str, Any], history: dict[str, Any]) -> str:
    """The site's own page and scripts, in a frame that can reach nothing of the notebook's."""
    page = re.sub(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", _read("index.html"))
    data = script([("site", site | {"only": history["word"], "shards": {}}), (word_file(history["word"]), history)])
    page = page.replace('<link rel="stylesheet" href="style.css">', f"<style>{_read('style.css')}</style>")

    def inline(tag: re.Match[str]) -> str:
        return f"<script>{data * (tag[1] == 'app.js')}{_read(tag[1])}</script>"

    page = re.sub(r'<script src="([\w./]+)"></script>', inline, page)
    title, style = html.escape(f"The history of {history['word']}"), "width:100%;height:760px;border:0"
    attributes = f'title="{title}" sandbox="allow-scripts allow-downloads" style="{style}"'
    return f'<iframe {attributes} srcdoc="{html.escape(page)}"></iframe>'


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
