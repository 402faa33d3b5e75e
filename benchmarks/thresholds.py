"""The figures behind the thresholds for senses, from the documents and words that the encoder was not taught on.

python -m benchmarks.thresholds SEMCOR_FOLDER
"""

import random
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from wsc_spark.language import load_encoder, load_glosses
from wsc_spark.language.english.encoder.teaching.sources import semcor, written
from wsc_spark.language.english.resources import open_wordnet
from wsc_spark.senses.uses.induce import centres, distances, mean_products

LEAST_USES, PLANTS = 5, 300
RULES = {
    **{
        f"distance from {least}": lambda apart, _, least=least: apart >= least
        for least in (0.04, 0.06, 0.08, 0.1, 0.15, 0.2)
    },
    **{
        f"distance from 0.15, best gloss below {most}": lambda apart, fit, most=most: (apart >= 0.15) & (fit < most)
        for most in (0.5, 0.55, 0.6, 0.65, 0.7)
    },
}


def passages_by_sense(sentences):
    """By word, part of speech and definition. Each passage comes with its document."""
    senses = defaultdict(list)
    for sentence in sentences:
        forms = [word.form for word in sentence.words]
        for place, word in enumerate(sentence.words):
            if word.sense and word.lemma not in ("be", "have"):
                passage = " ".join(forms[:place]), word.form, " ".join(forms[place + 1 :])
                senses[word.lemma, word.role, word.sense.definition].append((sentence.document, passage))
    return {sense: uses for sense, uses in senses.items() if len(uses) >= LEAST_USES}


def compare(first, second, glosses):
    """The distance between two groups of uses, and the second's best fit among the word's glosses."""
    vectors, groups = np.vstack([first, second]), np.repeat([0, 1], [len(first), len(second)])
    fits = glosses @ centres(vectors, groups)[1] if len(glosses) else np.ones(1)
    return distances(mean_products(vectors, groups))[0, 1], fits.max()


def main(folder):
    encoder, glosses, chance, wordnet = load_encoder(), load_glosses(), random.Random(0), open_wordnet()[0]
    tagged = passages_by_sense(semcor(folder, wordnet, held_out=True))
    coarse = passages_by_sense(written(wordnet, held_out=True))
    senses = tagged | coarse
    vectors = {sense: encoder.encode_uses([passage for _, passage in uses])[0] for sense, uses in senses.items()}
    words = {word for word, _, _ in senses}
    glossed = {word: encoder.encode_glosses(word, [gloss.definition for gloss in glosses.of(word)]) for word in words}

    kinds = defaultdict(list)
    for sense, uses in tagged.items():  # one sense in two subjects: its uses in one document, and in the others
        for document in sorted({document for document, _ in uses}):
            inside = np.array([other == document for other, _ in uses])
            if min(inside.sum(), (~inside).sum()) >= LEAST_USES:
                kinds["topics"].append(compare(vectors[sense][inside], vectors[sense][~inside], glossed[sense[0]]))
    for kind, inventory in (("SemCor's senses", tagged), ("written senses", coarse)):
        for one, other in combinations(inventory, 2):
            if one[:2] == other[:2]:
                kinds[kind].append(compare(vectors[one], vectors[other], glossed[one[0]]))
    nouns = [sense for sense in tagged if sense[1] == "noun"]
    for host, donor in (chance.sample(nouns, 2) for _ in range(PLANTS)):  # one word written in the place of another
        planted = encoder.encode_uses([(before, host[0], after) for _, (before, _, after) in tagged[donor][:20]])[0]
        kinds["planted senses"].append(compare(vectors[host], planted, glossed[host[0]]))

    print(" " * 44, *(f"{f'{len(found)} {kind}':>22}" for kind, found in kinds.items()))
    for name, passes in RULES.items():
        print(f"{name:44}", *(f"{np.mean(passes(*np.array(found).T)):22.0%}" for found in kinds.values()))
    print_naming({sense: vectors[sense] for sense in tagged}, glosses, glossed)


def print_naming(vectors, glosses, glossed):
    """How often the nearest gloss is SemCor's own."""
    named = []
    for (word, part, definition), uses in vectors.items():
        of_part = {gloss.definition: at for at, gloss in enumerate(glosses.of(word)) if gloss.part_of_speech == part}
        if len(of_part) > 1 and definition in of_part:
            fits = glossed[word][list(of_part.values())] @ centres(uses, np.zeros(len(uses), int))[0]
            named.append((fits.max(), np.diff(np.sort(fits))[-1], list(of_part)[fits.argmax()] == definition))
    print(f"\nOf {len(named)} senses of words with several glosses")
    print("least fit  least lead  given a gloss  the right one")
    for least_fit in (0.6, 0.7, 0.8):
        for least_lead in (0, 0.015, 0.03, 0.06):
            right = [is_right for fit, lead, is_right in named if fit >= least_fit and lead >= least_lead]
            print(f"{least_fit:9}  {least_lead:10}  {len(right) / len(named):13.0%}  {np.mean(right):13.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
