"""Measure the range of each matrix's inputs, which fixes its 8-bit scale. It needs no PyTorch.

python -m wsc_spark.language.english.encoder.teaching.ranges TEXT_FILE...
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wsc_spark.language.encoder import Encoder, Window, network_inputs, open_session
from wsc_spark.language.english.encoder.model import RANGES, TAUGHT, base_parts
from wsc_spark.language.english.encoder.network import bert_network

_WINDOWS, _AROUND = 1000, 200  # of each file; and the characters on each side, more than a window takes
_COVERED = 0.995  # the share of windows that lie wholly within a range. To cover all would coarsen every step.


def windows_of(text: str, encoder: Encoder) -> Iterator[Window]:
    words = [word.span() for word in re.finditer(r"\b[^\W\d_]{4,}\b", text)]
    for start, end in random.Random(0).sample(words, _WINDOWS):
        yield encoder.window(text[max(0, start - _AROUND) : start], text[start:end], text[end : end + _AROUND])


def main(files: list[Path]) -> None:
    vocabulary, embeddings = base_parts()
    encoder = Encoder(vocabulary, bert_network(np.load(TAUGHT), embeddings, None))
    session, seen = open_session(encoder.network), defaultdict(list)
    for window in (window for file in files for window in windows_of(file.read_text(encoding="utf-8"), encoder)):
        for matrix, values in zip(session.get_outputs(), session.run(None, network_inputs([window])), strict=True):
            seen[matrix.name].append((-values.min(), values.max()))
    reaches = {name: np.quantile(extremes, _COVERED, axis=0).tolist() for name, extremes in seen.items()}
    ranges = {name: [-round(below, 2), round(above, 2)] for name, (below, above) in reaches.items()}
    RANGES.write_text(json.dumps(ranges).replace("], ", "],\n ") + "\n")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
