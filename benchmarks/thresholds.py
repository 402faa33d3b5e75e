"""The figures behind the thresholds for senses, from the SemCor documents that the encoder was not taught on.

python -m benchmarks.thresholds SEMCOR_FOLDER
"""

import random
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from wsc_spark.language import load_encoder, load_glosses
from wsc_spark.language.english.encoder.lessons import semcor
from wsc_spark.language.english.glosses import gloss_text
from wsc_spark.language.english.resources import open_wordnet
from wsc_spark.senses.uses.induce import centres, distances, mean_products

LEAST_USES, PLANTS = 5, 300
RULES = {
    **{f"distance from {least}": lambda apart, _, __, least=least: apart >= least for least in (0.05, 0.09, 0.12, 0.2)},
    **{f"gloss shift from {least}": lambda _, shift, __, least=least: shift >= least for least in (0.1, 0.15, 0.2)},
    "distance from 0.09, or 0.045 and shift 0.15": lambda apart, shift, _: (
        (apart >= 0.09) | ((apart >= 0.045) & (shift >= 0.15))
    ),
    **{
        f"distance from 0.09, best gloss below {most}": lambda apart, _, fit, most=most: (apart >= 0.09) & (fit < most)
        for most in (0.4, 0.45, 0.5, 0.55)
    },
}


def held_out_senses(folder):
    """The passages of each word and sense, each with its document."""
    senses = defaultdict(list)
    for sentence in semcor(folder, open_wordnet()[0], held_out=True):
        forms = [word.form for word in sentence.words]
        for place, word in enumerate(sentence.words):
            if word.synset and word.lemma in word.synset.lemma_names() and word.lemma not in ("be", "have"):
                passage = " ".join(forms[:place]), word.form, " ".join(forms[place + 1 :])
                senses[word.lemma, word.synset].append((sentence.document, passage))
    return {sense: uses for sense, uses in senses.items() if len(uses) >= LEAST_USES}


def compare(first, second, glosses):
    """The distance between two groups of uses, their shift among the word's glosses, and the second's best fit."""
    vectors, groups = np.vstack([first, second]), np.repeat([0, 1], [len(first), len(second)])
    fits = centres(vectors, groups) @ glosses.T if len(glosses) else np.ones((2, 1))
    return distances(mean_products(vectors, groups))[0, 1], np.ptp(fits[0] - fits[1]), fits[1].max()


def main(folder):
    encoder, glosses, chance = load_encoder(), load_glosses(), random.Random(0)
    senses = held_out_senses(folder)
    vectors = {sense: encoder.encode_uses([passage for _, passage in uses])[0] for sense, uses in senses.items()}
    glossed = {word: encoder.encode_glosses([gloss.text for gloss in glosses.of(word)]) for word, _ in senses}

    kinds = defaultdict(list)
    for sense, uses in senses.items():  # one sense in two subjects: its uses in one document, and in the others
        for document in sorted({document for document, _ in uses}):
            inside = np.array([other == document for other, _ in uses])
            if min(inside.sum(), (~inside).sum()) >= LEAST_USES:
                kinds["topics"].append(compare(vectors[sense][inside], vectors[sense][~inside], glossed[sense[0]]))
    for one, other in combinations(senses, 2):
        if one[0] == other[0]:
            kinds["senses of one word"].append(compare(vectors[one], vectors[other], glossed[one[0]]))
    nouns = [sense for sense in senses if sense[1].pos() == "n"]
    for host, donor in (chance.sample(nouns, 2) for _ in range(PLANTS)):  # one word written in the place of another
        planted = encoder.encode_uses([(before, host[0], after) for _, (before, _, after) in senses[donor][:20]])[0]
        kinds["planted senses"].append(compare(vectors[host], planted, glossed[host[0]]))

    print(" " * 44, *(f"{f'{len(found)} {kind}':>24}" for kind, found in kinds.items()))
    for name, passes in RULES.items():
        print(f"{name:44}", *(f"{np.mean(passes(*np.array(found).T)):24.0%}" for found in kinds.values()))

    named = []
    for (word, synset), uses in vectors.items():
        listed = glosses.of(word)
        of_part = [at for at, gloss in enumerate(listed) if gloss.part_of_speech[0] == synset.pos().replace("s", "a")]
        if len(of_part) > 1:
            fits = glossed[word][of_part] @ centres(uses, np.zeros(len(uses), int))[0]
            named.append((np.diff(np.sort(fits))[-1], listed[of_part[fits.argmax()]].text == gloss_text(synset)))
    print(f"\nOf {len(named)} senses of words with several glosses\nleast lead  given a gloss  the right one")
    for lead in (0, 0.03, 0.06):
        right = [is_right for ahead, is_right in named if ahead >= lead]
        print(f"{lead:10}  {len(right) / len(named):13.0%}  {np.mean(right):13.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
