"""The screen and the first look, on companies and meanings that are known."""

import random

import numpy as np
from archives import use_of

from wsc_spark.corpus.passage import Passage
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import load_encoder
from wsc_spark.language.encoder import unit
from wsc_spark.senses.uses.pool import choose_looks
from wsc_spark.senses.uses.probe import probe, promising_words
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sampler, Use
from wsc_spark.senses.uses.screen import screen, varied_uses
from wsc_spark.settings import PoolSettings, SiftSettings

YEARS = np.repeat(np.arange(1900, 1940), 30)
DOCUMENTS = np.arange(len(YEARS)) // 2


def screened(is_new, seed=0):
    noise = 0.15 * np.random.default_rng(seed).normal(size=(len(YEARS), 30))
    return screen(YEARS, DOCUMENTS, unit(np.eye(30)[is_new.astype(int)] + noise), listed_senses=2)


def test_a_lasting_fifth_of_the_uses_outscores_all_of_one_years():
    fifth = (YEARS >= 1925) & (np.arange(len(YEARS)) % 5 == 0)
    steady = np.arange(len(YEARS)) % 3 == 0
    for seed in range(5):
        assert screened(fifth, seed).score > max(screened(YEARS == 1930, seed).score, screened(steady, seed).score)


def test_the_first_late_probes_are_the_new_uses_and_each_is_from_another_document():
    is_new = (YEARS >= 1925) & (np.arange(len(YEARS)) % 10 < 2)
    _, early, late = screened(is_new)
    assert is_new[late[:20]].all() and not is_new[early].any()
    assert len(set(DOCUMENTS[late])) == len(late) and YEARS[early].max() < YEARS[late].min()


def test_probes_reach_a_new_sense_behind_a_larger_new_topic():
    kinds = np.repeat([1, 2, 0], [40, 10, 350])  # in order of lateness: the topic, the sense, and the old uses
    company = unit(np.eye(30)[kinds] + 0.05 * np.random.default_rng(0).normal(size=(len(kinds), 30)))
    probes = varied_uses(np.arange(200), company, count=8)
    assert probes[0] == 0 and set(kinds[probes]) == {1, 2} and len(set(probes)) == 8
    assert varied_uses(np.arange(0), company, count=8).tolist() == []


def test_a_first_look_tells_another_sense_from_the_same_one(lexicon):
    sampler = Sampler(Reader(load_encoder(), "", SCHEMAS["vectors"].empty_table()), lexicon, SiftSettings())

    def moved(*senses, count=22):
        chance = random.Random(0)
        texts = [use_of(chance, senses[place % 2], "rock") for place in range(count)]
        uses = [Use("", 1900, "", text, 0, 0, 0, Passage(*text.partition("rock"))) for text in texts]
        return probe("rock", ["rock"], dict(enumerate(uses)), sampler, size=16)

    assert moved("stone", "stone") < 0.03 and moved("stone", "music") > 0.3
    assert moved("stone", "music", count=4) is moved("stone", "music", count=1) is None


def test_close_looks_go_to_the_words_whose_company_and_meaning_both_moved():
    scores = {f"word{number}": number / 1000 for number in range(1000)}
    moved = dict.fromkeys(scores, 0.2) | {"word999": 0.01, "word998": 0.04, "word0": 0.9}
    uses = dict.fromkeys(scores, 100)
    chosen = promising_words(scores, moved, uses, PoolSettings(close_share=0.3))
    assert chosen == [f"word{number}" for number in range(997, 697, -1)]
    few = {"word1": 0.2, "word2": 0.0, "word9": None}
    assert promising_words(scores, few, uses, PoolSettings()) == ["word9", "word1"]


def test_where_nothing_can_have_moved_only_the_commonest_words_are_read_closely():
    uses = {f"word{number}": 100 + number for number in range(10_000)}
    scores, commonest = dict.fromkeys(uses, 0.0), list(reversed(uses))
    first = [word for word, look in choose_looks(scores, uses, PoolSettings()).items() if look == "first"]
    assert first == commonest[:2500]
    assert promising_words(scores, dict.fromkeys(first), uses, PoolSettings()) == commonest[:250]
