import numpy as np
import pytest
from scipy.stats import false_discovery_control, fisher_exact, hypergeom

from wsc_spark.events.breaks import breaks
from wsc_spark.senses.change_point import hypergeometric_chances, q_values, strongest_step


def step_of(hits, totals):
    return strongest_step(np.array(hits, float), np.array(totals, float), 0, len(hits), 5)


def test_the_p_value_is_fishers_times_the_places_tried():
    step = step_of([0, 1, 0, 7, 6, 8], [10] * 6)
    assert (step.at, step.earliest, step.latest) == (3, 3, 3)
    assert step.p == pytest.approx(2 * 3 * fisher_exact([[1, 29], [21, 9]], "less").pvalue)


def test_a_slow_rise_is_cut_where_the_share_has_risen_enough():
    hits, totals = np.repeat([5.0, 20, 60], [3, 3, 14]), np.full(20, 100.0)
    assert [strongest_step(hits, totals, 0, 20, 5, (rise, 5)).at for rise in (3, 8)] == [6, 3]
    assert strongest_step(hits, totals, 0, 20, 5, (20, 5)) is None
    assert strongest_step(hits[::-1], totals, 0, 20, 5, (3, 8)).at == 17


def test_too_few_documents_on_a_side_give_no_step():
    assert step_of([0, 0, 20, 20], [2, 2, 20, 20]) is None
    assert step_of([0, 0, 40], [40, 40, 40]) is None
    assert step_of([9], [50]) is None


@pytest.mark.parametrize("share", [0.03, 0.5])
def test_growth_alone_raises_no_more_alarms_than_the_level(share):
    chance = np.random.default_rng(7)
    totals = np.geomspace(1, 200, 60).round()
    p = np.array([step_of(chance.binomial(totals.astype(int), share), totals).p for _ in range(600)])
    assert (p <= 0.05).mean() <= 0.05


def test_the_interval_holds_the_true_year():
    chance = np.random.default_rng(8)
    shares = np.repeat([0.05, 0.3], 25)
    steps = [step_of(chance.binomial(8, shares), [8] * 50) for _ in range(300)]
    assert np.mean([step.earliest <= 25 <= step.latest for step in steps]) >= 0.95
    assert np.median([abs(step.at - 25) for step in steps]) <= 1


def test_q_values_are_those_of_benjamini_and_hochbergs_example():
    # Their section 4 has 15 tests, of which the first four are discoveries at 0.05.
    q = q_values(np.array([0.0201, 0.0001, 0.0004, 0.0019, 0.0095]), 15)
    assert q == pytest.approx([0.0603, 0.0015, 0.003, 0.0095, 0.035625])
    assert len(q_values(np.array([]), 0)) == len(q_values(np.array([]), 3)) == 0


def test_a_break_needs_many_unrelated_words():
    def events(year, words, terms=lambda word: [f"{word}-term"]):
        return [{"word": word, "year": year, "terms": terms(word)} for word in words]

    usual = [event for year in range(1801, 1850) for event in events(year, ["a"])]
    one_topic = events(1810, "bcdefghijklm", lambda _: ["oxygen"])
    (found,) = breaks(usual + one_topic + events(1826, "bcdefghijklm"), range(1800, 1850), 5)
    assert (found["year"], found["unrelated"], found["usual"]) == (1826, 13, 1)


def test_the_tail_is_scipys():
    chance = np.random.default_rng(3)
    for total in chance.integers(2, 10 ** chance.integers(1, 6, 200)).tolist():
        hits, drawn = chance.integers(0, total + 1, 2).tolist()
        k = int(chance.integers(0, hits * drawn // total + 2))
        assert hypergeometric_chances(total, hits, drawn)[: k + 1].sum() == pytest.approx(
            hypergeom.cdf(k, total, hits, drawn), 1e-6
        )


def test_q_values_are_scipys():
    p = np.round(np.random.default_rng(0).random(60) ** 4, 3)
    assert np.allclose(q_values(p, tests=100), false_discovery_control(np.append(p, np.ones(40)))[:60])
