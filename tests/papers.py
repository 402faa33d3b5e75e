"""The papers' worked examples."""

from wsc_spark.senses.published.clusters import Cluster

# 2010, Figure 2.
CARS = [("audi", "bmw"), ("audi", "vw"), ("bmw", "vw"), ("audi", "fiat"), ("bmw", "fiat"), ("bmw", "porsche")]

# 2017, section 4.
TAPE = {
    "u1": (1901, ["stereo", "cassette", "tape", "radio", "record"]),
    "u2": (1902, ["pin", "thread", "tape", "silk", "chair", "cotton"]),
    "u3": (1902, ["tape", "radio", "record", "cassette"]),
    "u4": (1903, ["tape", "sparkplug cable", "wire", "clip"]),
    "u5": (1903, ["television", "record", "tape", "video", "book", "film", "magazine", "video industry"]),
}


def cluster(year, terms, name=None):
    """`terms` is a list, a string of words, or a dict of curvatures."""
    terms = terms.split() if isinstance(terms, str) else terms
    return Cluster(year, name or str(year), terms if isinstance(terms, dict) else dict.fromkeys(terms, 0.0))


def tape_clusters():
    return [cluster(year, terms, name) for name, (year, terms) in TAPE.items()]
