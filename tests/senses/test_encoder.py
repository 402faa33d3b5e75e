"""The real encoder, against a plain BERT in NumPy and on senses that everyone knows."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from wsc_spark.common.cache import cache_home
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.errors import SetupError
from wsc_spark.language import load_encoder, load_glosses
from wsc_spark.language.encoder import ROLES, unit
from wsc_spark.language.english.encoder.base import WEIGHTS, base_file
from wsc_spark.language.english.encoder.model import ADAPTER
from wsc_spark.senses.uses.induce import UNASSIGNED, distances, induce, mean_products
from wsc_spark.senses.uses.passages import Passage
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sampler, Use
from wsc_spark.settings import SiftSettings


@pytest.fixture(scope="module")
def encoder():
    return load_encoder()


def plain_bert(pieces):
    """In full precision, with the adapter kept apart from the weights."""
    weights = load_file(base_file(WEIGHTS)) | {name: values.astype(float) for name, values in np.load(ADAPTER).items()}

    def linear(name, hidden):
        change = hidden @ weights[f"{name}.down"].T @ weights[f"{name}.up"].T if f"{name}.up" in weights else 0
        return hidden @ weights[f"{name}.weight"].T + weights[f"{name}.bias"] + change

    def normalise(name, hidden):
        centred = hidden - hidden.mean(axis=1, keepdims=True)
        return centred / centred.std(axis=1, keepdims=True) * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    places = {"word": pieces, "position": range(len(pieces)), "token_type": [0]}
    hidden = sum(weights[f"embeddings.{kind}_embeddings.weight"][list(at)] for kind, at in places.items())
    hidden = normalise("embeddings.LayerNorm", hidden)
    for layer in (f"encoder.layer.{number}" for number in range(6)):
        query, key, value = (
            linear(f"{layer}.attention.self.{name}", hidden).reshape(-1, 12, 32).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        attended = (softmax(query @ key.swapaxes(1, 2) / 32**0.5, axis=2) @ value).swapaxes(0, 1).reshape(-1, 384)
        attended = linear(f"{layer}.attention.output.dense", attended)
        hidden = normalise(f"{layer}.attention.output.LayerNorm", hidden + attended)
        wide = linear(f"{layer}.intermediate.dense", hidden)
        narrow = linear(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2)
        hidden = normalise(f"{layer}.output.LayerNorm", hidden + narrow)
    return linear("head", hidden)[:, :384]


def test_the_network_is_bert_with_the_adapter(encoder):
    (vector,), _ = encoder.encode_uses([("They sat on the ", "bank", " of the river.")])
    assert vector @ unit(plain_bert(encoder.framed(encoder.pieces("They sat on the bank of the river.")))[5]) > 0.98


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
    glosses = load_glosses().of(use[1].lower())
    assert ROLES[chances.argmax()] == role
    assert definition in glosses[(encoder.encode_glosses([gloss.text for gloss in glosses]) @ vector).argmax()].text


def test_an_encoding_depends_neither_on_its_batch_nor_on_its_process(encoder):
    uses = [(f"The {who} took the ", "train", " to [MASK] York.") for who in ("duke", "old queen", "bishop")]
    assert (encoder.encode_uses(uses)[0][1] == pickle.loads(pickle.dumps(encoder)).encode_uses(uses[1:2])[0]).all()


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
    senses, facets, _ = induce(vectors, [company, company], min_distance=0.09)
    assert senses.tolist() == [0] * 180 + [1] * 20 + [UNASSIGNED]
    assert not set(facets[:90]) & set(facets[90:180])


def test_small_groups_of_one_sense_are_not_far_apart():
    chance = np.random.default_rng(1)
    apart = [distances(mean_products(cloud(chance, 0, 6), np.repeat([0, 1], 3)))[0, 1] for _ in range(200)]
    assert np.mean(apart) < 0.01
