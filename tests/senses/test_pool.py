import random
from collections import defaultdict

import pyarrow as pa

from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.senses.pooled.neighbours import documents_by_word, frequent, neighbours, pairs
from wsc_spark.settings import PoolSettings


def test_neighbours_are_a_plain_count_however_the_evidence_is_parted():
    chance, settings = random.Random(5), PoolSettings(min_documents=12, max_neighbours=5)
    rows = [
        {"doc_key": f"d{document}", "year": 1900 + document // 4, "hypernym": chance.choice([None, None, *"abz"])}
        | {"terms": sorted(set(chance.choices("abcdefghijé", range(11, 0, -1), k=4)) | {"a", "b"})}
        for document in range(40)
        for _ in range(3)
    ]
    documents, shared = defaultdict(set), defaultdict(set)
    for row in rows:
        for word in row["terms"]:
            documents[word].add(row["doc_key"])
            for term in {*row["terms"], row["hypernym"]} - {word, None}:
                shared[word, term].add((row["year"], row["doc_key"]))
    kept = sorted(word for word, own in documents.items() if len(own) >= 12)
    assert 5 < len(kept) < len(documents)
    expected = [
        (word, term, len(own := shared[word, term]), min(own)[0], max(own)[0], len(documents[word]))
        for word in kept
        for term in sorted(sorted((t for t in kept if shared[word, t]), key=lambda t: -len(shared[word, t]))[:5])
    ]

    parts = [pa.Table.from_pylist(own, SCHEMAS["evidence"]) for own in (rows[:30], [], rows[30:])]
    words = frequent(pa.concat_tables(map(documents_by_word, parts)), settings)
    counted = pa.concat_tables(pairs(part, words["word"].combine_chunks()) for part in parts)
    assert [tuple(row.values()) for row in neighbours(counted, words, settings).to_pylist()] == expected
