"""The peer for the whole job: word2vec for each decade, aligned by Procrustes (Hamilton, Leskovec and Jurafsky 2016).

`python -m benchmarks.word2vec CORPUS` prints the words that have moved most, as JSON. The caller times all of it.
"""

import json
import os
import re
import sys
import tempfile
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
import pyarrow.dataset as ds
from gensim.models import KeyedVectors, Word2Vec
from scipy.linalg import orthogonal_procrustes

READ = 300  # words; as many as the findings of ours that count
_LEAST_USES = 20  # in each of two decades, for them to be compared
_LINE = 1000  # words; gensim cuts a longer line short
_WORD = re.compile(r"[a-z]+")


def train(texts: list[str]) -> KeyedVectors:
    """Skip-gram, and otherwise gensim's defaults: 100 dimensions, a window of 5, and 5 passes."""
    with tempfile.NamedTemporaryFile("w") as lines:
        for words in (_WORD.findall(text.lower()) for text in texts):
            lines.writelines(" ".join(words[at : at + _LINE]) + "\n" for at in range(0, len(words), _LINE))
        lines.flush()
        return Word2Vec(corpus_file=lines.name, sg=1, workers=os.cpu_count(), seed=0).wv


def moves(one: KeyedVectors, other: KeyedVectors) -> dict[str, float]:
    """The cosine distance of each word that both have often."""
    words = [
        word
        for word in one.index_to_key
        if word in other and min(vectors.get_vecattr(word, "count") for vectors in (one, other)) >= _LEAST_USES
    ]
    if not words:
        return {}
    before, after = (vectors[words] / np.linalg.norm(vectors[words], axis=1, keepdims=True) for vectors in (one, other))
    rotation, _ = orthogonal_procrustes(before, after)
    return dict(zip(words, (1 - ((before @ rotation) * after).sum(axis=1)).tolist(), strict=True))


def most_moved(corpus: Path) -> list[str]:
    """By the greatest distance between any two decades."""
    by_decade, moved = defaultdict(list), defaultdict(float)
    for row in ds.dataset(corpus).to_table(columns=["date", "text"]).to_pylist():
        by_decade[str(row["date"])[:3]].append(row["text"])
    for pair in combinations([train(by_decade[decade]) for decade in sorted(by_decade)], 2):
        for word, distance in moves(*pair).items():
            moved[word] = max(moved[word], distance)
    return sorted(moved, key=moved.__getitem__, reverse=True)[:READ]


if __name__ == "__main__":
    print(json.dumps(most_moved(Path(sys.argv[1]))))
