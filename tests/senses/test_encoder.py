"""The real encoder, against a plain BERT in NumPy and on senses that everyone knows."""

import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from archives import use_of
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from wsc_spark.common.cache import cache_home
from wsc_spark.corpus.passage import Passage
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.errors import SetupError
from wsc_spark.evaluate.dwug import adjusted_rand
from wsc_spark.language import load_encoder, load_glosses
from wsc_spark.language.encoder import DIMENSIONS, ROLES, unit
from wsc_spark.language.english.encoder.base import WEIGHTS, base_file
from wsc_spark.language.english.encoder.model import TAUGHT
from wsc_spark.senses.uses.examine import Examined
from wsc_spark.senses.uses.facets import WHOLE_SENSE, facets_around
from wsc_spark.senses.uses.glossing import Entry
from wsc_spark.senses.uses.induce import UNASSIGNED, distances, induce, mean_products
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sample, Sampler, Use
from wsc_spark.settings import SiftSettings


@pytest.fixture(scope="module")
def encoder():
    return load_encoder()


def plain_network(pieces):
    """In full precision, and for every piece at once."""
    weights = {name: values.astype(float) for name, values in np.load(TAUGHT).items()}

    def linear(name, hidden):
        return hidden @ weights[f"{name}.weight"].T * weights.get(f"{name}.scales", 1) + weights[f"{name}.bias"]

    def normalise(name, hidden):
        centred = hidden - hidden.mean(axis=1, keepdims=True)
        return centred / centred.std(axis=1, keepdims=True) * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    embeddings = load_file(base_file(WEIGHTS))["embeddings.word_embeddings.weight"]
    hidden = normalise("embeddings.LayerNorm", embeddings[pieces] + weights["places"][: len(pieces)])
    for number, layer in enumerate(["layers.0", "layers.1", "layers.2", "layers.3"]):
        if number < 3:  # the last two look at what the first two made of the window
            context = hidden
        query, key, value = (
            linear(f"{layer}.attention.self.{name}", read).reshape(-1, 12, 32).swapaxes(0, 1)
            for name, read in (("query", hidden), ("key", context), ("value", context))
        )
        attended = (softmax(query @ key.swapaxes(1, 2) / 32**0.5, axis=2) @ value).swapaxes(0, 1).reshape(-1, 384)
        attended = linear(f"{layer}.attention.output.dense", attended)
        hidden = normalise(f"{layer}.attention.output.LayerNorm", hidden + attended)
        wide = linear(f"{layer}.intermediate.dense", hidden)
        narrow = linear(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2)
        hidden = normalise(f"{layer}.output.LayerNorm", hidden + narrow)
    return linear("head", hidden)[:, :DIMENSIONS]


def test_the_network_computes_what_its_weights_say(encoder):
    (vector,), _ = encoder.encode_uses([("They sat on the ", "bank", " of the river.")])
    assert vector @ unit(plain_network(encoder.pieces("[CLS] They sat on the bank of the river. [SEP]"))[5]) > 0.99


@pytest.mark.parametrize("donor", ["stone", "music", "bird", "machine", "railway"])
def test_a_word_in_anothers_place_is_more_than_a_shift_of_topic(encoder, donor):
    chance = random.Random(0)
    texts = [use_of(chance, sense, "escort") for sense in ("retinue", donor) for _ in range(20)]
    vectors = encoder.encode_uses([text.partition(" escort ") for text in texts])[0]
    assert distances(mean_products(vectors, np.repeat([0, 1], 20)))[0, 1] > 0.06  # as 8% of topics are


@pytest.mark.parametrize(
    ("use", "role", "definition"),
    [
        (("They fished from the muddy ", "bank", " of the river."), "noun", "sloping land"),
        (("She paid her salary into the ", "bank", " on Friday."), "noun", "financial institution"),
        (("We must ", "train", " the new recruits to fight."), "verb", ""),
        (("A letter from Mr. ", "Train", ", the mayor, was read."), "name", ""),
    ],
)
def test_a_use_has_its_role_and_lies_nearest_to_its_gloss(encoder, use, role, definition):
    (vector,), (chances,) = encoder.encode_uses([use])
    word = use[1].lower()
    definitions = [gloss.definition for gloss in load_glosses().of(word)]
    assert ROLES[chances.argmax()] == role
    assert definition in definitions[(encoder.encode_glosses(word, definitions) @ vector).argmax()]


def test_an_encoding_depends_neither_on_its_batch_nor_on_its_process(encoder):
    chance = random.Random(0)
    uses = [use_of(chance, sense, "train").partition("train") for sense in ("railway", "retinue") for _ in range(40)]
    other = pickle.loads(pickle.dumps(encoder))
    assert (encoder.encode_uses(uses)[0] == np.vstack([other.encode_uses([use])[0] for use in uses])).all()


def test_another_spelling_or_a_ligature_is_not_another_sense(encoder, lexicon):
    sampler = Sampler(Reader(encoder, "", SCHEMAS["vectors"].empty_table()), lexicon, SiftSettings(reprints="keep"))
    for word, form in (("connection", "connexion"), ("flag", "ﬂag")):
        uses = [
            Use("", 1900, "", "", 0, 0, 0, Passage("We spoke of the ", spelled, " today.")) for spelled in (word, form)
        ]
        usual, other = sampler.sample(word, [word, form], uses, 2).vectors
        assert (usual == other).all()


def test_encoding_needs_no_pytorch_and_starts_no_telemetry(tmp_path):
    (tmp_path / "wsc-spark").symlink_to(cache_home())
    code = "import sys; from wsc_spark.language import load_encoder; load_encoder().encode_uses([('a', 'b', 'c')])"
    check = "assert not {'torch', 'transformers'} & set(sys.modules)"
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", f"{code}; {check}"], check=True, env=home)
    assert [path.name for path in tmp_path.iterdir()] == ["wsc-spark"]


def test_a_folder_must_hold_the_very_model(tmp_path):
    with pytest.raises(SetupError, match="no such file"):
        base_file(WEIGHTS, tmp_path)
    (tmp_path / WEIGHTS).write_text("other weights")
    with pytest.raises(SetupError, match="is not the file of"):
        base_file(WEIGHTS, tmp_path)
    assert base_file(WEIGHTS, base_file(WEIGHTS).parent) == base_file(WEIGHTS)


def cloud(chance, centre, count):
    return unit(np.eye(40)[centre] + 0.06 * chance.normal(size=(count, 40)))


def test_company_makes_facets_and_only_meaning_makes_senses():
    chance = np.random.default_rng(0)
    vectors = np.vstack([cloud(chance, 0, 180), cloud(chance, 1, 20), cloud(chance, 2, 1)])
    company = np.vstack([cloud(chance, 5, 90), cloud(chance, 6, 111)])
    senses, facets, _ = induce(vectors, [company, company], vectors[:0], min_distance=0.09)
    assert senses.tolist() == [0] * 180 + [1] * 20 + [UNASSIGNED]
    halves = [facets_around(facet)[-1] for facet in facets[:180].tolist()]
    assert halves == [2] * 90 + [3] * 90 and set(facets[180:]) == {WHOLE_SENSE, UNASSIGNED}


def test_a_gloss_finds_a_rare_sense_that_halving_would_miss():
    chance = np.random.default_rng(3)
    glosses = unit(np.eye(40)[0] + 0.55 * np.eye(40)[1:4])  # three senses, 0.23 apart
    senses = np.repeat([0, 1, 2], [300, 280, 20])
    vectors = unit(glosses[senses] + 0.04 * chance.normal(size=(600, 40)))
    topics = unit(np.eye(40)[chance.integers(10, 12, 600)] + np.eye(40)[20 + senses])
    assert induce(vectors, [topics, topics], glosses, min_distance=0.15).senses.tolist() == senses.tolist()


def test_a_words_few_old_uses_are_a_sense_beside_thousands_of_new_ones():
    chance = np.random.default_rng(5)
    vectors = np.vstack([cloud(chance, 0, 18), cloud(chance, 1, 2000)])
    topics = unit(np.eye(40)[chance.integers(10, 14, len(vectors))] + 0.1 * chance.normal(size=vectors.shape))
    assert induce(vectors, [topics, topics], vectors[:0], min_distance=0.15).senses.tolist() == [0] * 18 + [1] * 2000


def test_a_few_more_uses_leave_the_senses_of_a_continuum_nearly_as_they_were():
    chance, agreements = np.random.default_rng(4), []
    for _ in range(10):
        glosses = unit(np.eye(40)[0] + 0.6 * chance.normal(size=(6, 40)) * (np.arange(40) < 5))
        vectors = unit(chance.dirichlet(np.full(6, 0.3), 400) @ glosses + 0.04 * chance.normal(size=(400, 40)))
        before, after = (induce(some, [], glosses, min_distance=0.15).senses for some in (vectors[:395], vectors))
        agreements.append(adjusted_rand(before.tolist(), after[:395].tolist()))
    assert np.median(agreements) > 0.95


def test_a_stray_use_is_not_the_clearest_of_its_sense_for_being_far_from_the_other():
    chance = np.random.default_rng(2)
    stray = unit(np.array([[1, -0.8, 1] + [0] * 37]))
    vectors = np.vstack([stray, cloud(chance, 0, 50), cloud(chance, 1, 50)])
    grouping = induce(vectors, [], vectors[:0], min_distance=0.15)
    sample = Sample([], vectors, np.zeros(0), [], Counter())
    examined = Examined("w", "close", sample, Entry([], vectors[:0], []), grouping, [])
    assert grouping.senses[0] == grouping.senses[1] and examined.clarity(vectors[:51], 0).argmin() == 0


def test_uses_that_are_all_alike_are_one_sense_with_no_halves():
    vectors = np.tile(np.eye(4, dtype=np.float32)[0], (50, 1))
    senses, facets, _ = induce(vectors, [vectors, 0 * vectors], vectors[:0], min_distance=0.15)
    assert (set(senses), set(facets)) == ({0}, {WHOLE_SENSE})


def test_small_groups_of_one_sense_are_not_far_apart():
    chance = np.random.default_rng(1)
    apart = [distances(mean_products(cloud(chance, 0, 6), np.repeat([0, 1], 3)))[0, 1] for _ in range(200)]
    assert np.mean(apart) < 0.01
