"""The language's resources that reading a word's uses takes."""

from functools import cache, cached_property

from wsc_spark.language import (
    Glosses,
    Lexicon,
    encoder_revision,
    load_encoder,
    load_glosses,
    load_lexicon,
    load_word_vectors,
)
from wsc_spark.language.encoder import Encoder, Vectors


class Models:
    """Each is loaded when it is first asked for."""

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon()

    @cached_property
    def encoder(self) -> Encoder:
        return load_encoder()

    @cached_property
    def revision(self) -> str:
        return encoder_revision()

    @cached_property
    def glosses(self) -> Glosses:
        return load_glosses()

    @cached_property
    def word_vectors(self) -> Vectors:
        return load_word_vectors()


@cache
def own_models() -> Models:
    """One for each process."""
    return Models()


def models_for_executors() -> Models:
    """With everything loaded, since an executor may have no cache to load it from."""
    models = own_models()
    for name in ("lexicon", "encoder", "revision", "glosses", "word_vectors"):
        getattr(models, name)
    return models
