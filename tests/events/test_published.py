from papers import cluster, tape_clusters

from wsc_spark.events.published import word_events
from wsc_spark.settings import EventSettings, TrackSettings


def events(units, paths, there_at_start=True, word="w"):
    found = word_events(word, units, paths, there_at_start, TrackSettings(), EventSettings())
    return [(event["sense"], event["type"], event["year"], event["terms"]) for event in found]


def steady(first, terms):
    return [cluster(year, terms) for year in (first, first + 1)]


def test_tape_broadens_to_video():
    u1, _, u3, _, u5 = tape_clusters()
    gained = ["book", "film", "magazine", "television", "video", "video industry"]
    assert events({"music": [u1, u3, u5]}, [["music"]], word="tape") == [("music", "broadening", 1903, gained)]


def test_new_paths_and_new_units_in_old_paths():
    units = {"stone": steady(1900, "w sand"), "ore": steady(1920, "w iron sand"), "music": steady(1950, "w jazz")}
    assert events(units, [["stone", "ore"], ["music"]]) == [
        ("ore", "new_related", 1920, ["iron", "sand"]),
        ("music", "new_unrelated", 1950, ["jazz"]),
    ]


def test_a_first_sense_is_an_event_only_for_a_word_that_was_not_there_at_the_start():
    units = {"net": [cluster(1995, "w web"), cluster(1996, "w web mail")]}
    assert events(units, [["net"]]) == []
    assert events(units, [["net"]], there_at_start=False) == [("net", "new_unrelated", 1995, ["web"])]


def test_a_term_is_lost_once_and_only_if_it_never_returns():
    wide = dict.fromkeys(["w", "aaa", "bbb", "ccc", "ddd"], 1.0)
    unit = [*steady(1900, wide), *steady(1902, "w aaa bbb")]
    assert events({"u": unit}, [["u"]]) == [("u", "narrowing", 1902, ["ccc", "ddd"])]
    assert events({"u": [*unit, cluster(1904, wide)]}, [["u"]]) == []
