"""Fit the chance that a step is a change of sense, and measure it on each corpus with the others' weights.

python -m benchmarks.chance
"""

import csv
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import mannwhitneyu

from wsc_spark.events.chance import Comparison, signs_of_meaning, signs_of_soundness

WORTH = {"sense": 1.0, "shade": 0.5, "topic": 0.0, "artefact": 0.0}
BANDS = (0, 0.4, 0.6, 0.8, 1)


def labelled_steps():
    """Each step's corpus and label, and its signs of soundness and of meaning."""
    with Path(__file__).with_name("labelled_steps.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    compared = [Comparison(*(float(row[name]) for name in Comparison._fields)) for row in rows]
    corpora, labels = (np.array([row[name] for row in rows]) for name in ("corpus", "label"))
    return corpora, labels, *(np.array(list(map(signs, compared))) for signs in (signs_of_soundness, signs_of_meaning))


def regress(signs, outcomes):
    def loss(weights):
        odds = signs @ weights
        return (np.logaddexp(0, odds) - outcomes * odds).sum(), (expit(odds) - outcomes) @ signs

    return minimize(loss, np.zeros(signs.shape[1]), jac=True).x


def fit(labels, soundness, meaning):
    is_sound = labels != "artefact"
    return regress(soundness, is_sound), regress(meaning[is_sound], np.array([*map(WORTH.get, labels[is_sound])]))


def area_under_curve(scores, labels):
    """How often a step labelled `sense` outscores one labelled `topic` or `artefact`."""
    real, false = scores[labels == "sense"], scores[np.isin(labels, ["topic", "artefact"])]
    return mannwhitneyu(real, false).statistic / len(real) / len(false)


def main():
    corpora, labels, soundness, meaning = labelled_steps()
    for name, weights in zip(("SOUND", "MEANING"), fit(labels, soundness, meaning), strict=True):
        print(f"{name}_WEIGHTS =", tuple(weights.round(2).tolist()))
    chances = np.zeros(len(labels))
    for corpus in np.unique(corpora):
        others = corpora != corpus
        sound_weights, meaning_weights = fit(labels[others], soundness[others], meaning[others])
        chances[~others] = (expit(soundness @ sound_weights) * expit(meaning @ meaning_weights))[~others]
    by_distance = area_under_curve(meaning[:, 1], labels)
    print(f"area under the curve: {area_under_curve(chances, labels):.2f}; by distance alone {by_distance:.2f}")
    for least, most in pairwise(BANDS):
        counts = Counter(labels[(chances >= least) & (chances < most)].tolist())
        shares = (f"{name} {counts[name] / counts.total():.0%}" for name in WORTH)
        print(f"{least} to {most}:", counts.total(), *shares)


if __name__ == "__main__":
    main()
