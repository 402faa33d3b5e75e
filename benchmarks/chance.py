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

from wsc_spark.events.chance import Difference, signs

WORTH = {"sense": 1.0, "shade": 0.5, "topic": 0.0, "artefact": 0.0}
BANDS = (0, 1 / 3, 0.5, 0.7, 1)


def labelled_steps():
    """Each step's corpus, label and signs."""
    with Path(__file__).with_name("labelled_steps.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    differences = (Difference(*(float(row[name]) for name in Difference._fields)) for row in rows)
    measures = [signs(one, float(row["in_one_phrase"])) for one, row in zip(differences, rows, strict=True)]
    return np.array([row["corpus"] for row in rows]), np.array([row["label"] for row in rows]), np.array(measures)


def fit(measures, labels):
    worth = np.array([WORTH[label] for label in labels])

    def loss(weights):
        odds = measures @ weights
        return (np.logaddexp(0, odds) - worth * odds).sum(), (expit(odds) - worth) @ measures

    return minimize(loss, np.zeros(measures.shape[1]), jac=True).x


def area_under_curve(scores, labels):
    """How often a step labelled `sense` outscores one labelled `topic` or `artefact`."""
    real, false = scores[labels == "sense"], scores[np.isin(labels, ["topic", "artefact"])]
    return mannwhitneyu(real, false).statistic / len(real) / len(false)


def main():
    corpora, labels, measures = labelled_steps()
    print("weights:", tuple(fit(measures, labels).round(2).tolist()))
    chances = np.zeros(len(labels))
    for corpus in np.unique(corpora):
        is_held_out = corpora == corpus
        chances[is_held_out] = expit(measures[is_held_out] @ fit(measures[~is_held_out], labels[~is_held_out]))
    by_distance = area_under_curve(measures[:, 1], labels)
    print(f"area under the curve: {area_under_curve(chances, labels):.2f}; by distance alone {by_distance:.2f}")
    for least, most in pairwise(BANDS):
        counts = Counter(labels[(chances >= least) & (chances < most)].tolist())
        print(
            f"{least:.2f} to {most:.2f}",
            counts.total(),
            *(f"{name} {counts[name] / counts.total():.0%}" for name in WORTH),
        )


if __name__ == "__main__":
    main()
