"""In how many of a section's documents each word occurs at all, in a list or not. Only that can show it to be new.

A section is indexed once, before anyone knows which words will be tracked. Words are found in any spelling, singular or
plural, so that a new spelling never passes for a new word: a mention is filed under its skeleton. If WordNet knows
the form, it is also filed under its `noun`, which keeps *plane* from *plan*. A document with both kinds of mention
counts under the bare skeleton alone, so that the two rows add up.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Ints, bounds_of, changes, distinct_pairs, rows_by_key, shifted, spans
from wsc_spark.common.grouping import sum_by
from wsc_spark.common.tokens import Chunks, Forms, Tokens
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import FUNCTION_WORDS, Lexicon, half_skeletons, language, load_lexicon, skeletons

_LETTERS = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"([^\W\d_]+-?|[,.;:!?](?=\s))")  # such a mark parts two words
_UNKNOWN = ""
_NO_OCCURRENCES = pa.schema({"word": pa.string(), "year": pa.int32(), "documents": pa.int64()}).empty_table()
_KEPT_FORMS = 300_000


class Mentions:
    def __init__(self, lexicon: Lexicon, variants: Mapping[str, str]) -> None:
        self._lexicon, self._variants = lexicon, variants
        self._skeletons: dict[str, tuple[str, str, str]] = {}

    def in_texts(self, texts: Chunks, year: int) -> pa.Table:
        """Rows of `mentions`, for some texts of a year.

        >>> mentions = load_mentions()
        >>> rows = mentions.in_texts(Chunks(["Motor cars pass.", "A motorcar."]), 1901)
        >>> occurrences(rows, mentions.keys(["motor car"])).to_pylist()
        [{'word': 'motor car', 'year': 1901, 'documents': 2}]
        """
        tokens = texts.tokens(_TOKEN)
        words = tokens.mapped(lambda form: form.lower().rstrip("-"))

        # Each distinct word stands for itself and for its singulars. `owners` says whose each of `singulars` is.
        owners, singulars = _flatten([word, *self._lexicon.singulars(word)] for word in words.forms)
        known = [self._is_known(word) for word in words.forms]
        nouns = [self._noun(form) if known[owner] else _UNKNOWN for owner, form in zip(owners, singulars, strict=True)]
        by_word = bounds_of(np.bincount(owners, minlength=len(words.forms)))

        is_word = words.each(str.isalpha)
        word_texts, ids = distinct_pairs(tokens.texts[is_word], words.ids[is_word], len(words.forms))
        rows, singles = spans(by_word[ids], np.diff(by_word)[ids])
        pair_texts, pairs, (firsts, lasts, pair_nouns) = self._pairs(tokens, words, by_word, singulars)

        # What a mention may be filed under: the singulars, and after them the pairs.
        wholes, heads, tails = self._skeletons_of(singulars)
        letters = [pa.array(wholes, pa.string()), _join_halves(heads, firsts, tails, lasts)]
        filed = Forms.of(pa.concat_arrays([pa.array([*nouns, _UNKNOWN], pa.string()), pair_nouns])).in_order()
        filed.ids = np.delete(filed.ids, len(nouns))  # _UNKNOWN was only put in so that it is always number 0
        mention_texts = np.append(word_texts[rows], pair_texts)
        entries = np.append(singles, len(singulars) + pairs)
        return _count_documents(mention_texts, entries, year, Forms.of(pa.concat_arrays(letters)), filed)

    def keys(self, words: Iterable[str]) -> pa.Table:
        """The `skeleton` and `noun` of each row of `mentions` that counts for a `word`."""
        rows = []
        for word in words:
            if 0 < len(parts := _LETTERS.findall(word)) <= 2:  # two tokens at most are joined
                solid = "".join(parts)
                cuts = range(1, len(solid))
                heads, tails = (
                    half_skeletons([solid[:at] for at in cuts])[0],
                    half_skeletons([solid[at:] for at in cuts])[1],
                )
                letters = {*skeletons([solid]), *map(str.__add__, heads, tails)}
                rows += [(word, skeleton, noun) for skeleton in letters for noun in (_UNKNOWN, self._noun(solid))]
        names = ("word", "skeleton", "noun")
        return pa.table({name: pa.array([row[at] for row in rows], pa.string()) for at, name in enumerate(names)})

    def _pairs(
        self, tokens: Tokens, words: Forms, by_word: Ints, singulars: list[str]
    ) -> tuple[Ints, Ints, tuple[Ints, Ints, pa.Array]]:
        """Each token is also tried joined to the next, which finds *motor car* and a word split at a line end.

        Gives each pair's text and number, and for each number the two halves among `singulars`, and the noun.
        """
        is_word, size = words.each(str.isalpha), max(len(words.forms), 1)
        at = np.flatnonzero(is_word & shifted(is_word & ~tokens.opens_text, 1))
        hyphen = tokens.each(lambda form: form[-1] == "-")[at]
        encoded = pa.array((words.ids[at] * size + words.ids[at + 1]) * 2 + hyphen).dictionary_encode()
        kinds, kind = encoded.dictionary.to_numpy(), encoded.indices.to_numpy()
        first, last = np.divmod(kinds // 2, size)
        owners, lasts = spans(by_word[last], np.diff(by_word)[last])
        firsts = by_word[first[owners]]

        closed = np.array([word in FUNCTION_WORDS for word in words.forms], bool)
        ending = np.array([self._lexicon.noun_share(word) != 0 for word in words.forms], bool) & ~closed
        term_like = ((~closed[first] & ending[last]) | (kinds % 2 > 0))[owners]
        others = np.flatnonzero(~term_like)  # such as "to day", which count only as the very noun that they spell
        solid = _join_halves(singulars, firsts[others], singulars, lasts[others])
        spelled = pc.is_in(solid, self._solid_nouns).to_numpy(False)
        nouns = np.full(len(owners), _UNKNOWN, object)
        nouns[others[spelled]] = list(map(self._noun, solid.filter(spelled).to_pylist()))
        term_like[others[spelled]] = True

        rows, pairs = rows_by_key(owners[term_like], kind, len(kinds))
        return (
            tokens.texts[at[rows]],
            pairs,
            (firsts[term_like], lasts[term_like], pa.array(nouns[term_like], pa.string())),
        )

    def _skeletons_of(self, forms: list[str]) -> list[list[str]]:
        """As whole words, as first halves and as second halves. Most forms were in an earlier section."""
        if len(self._skeletons) > _KEPT_FORMS:
            self._skeletons.clear()
        new = list(set(forms).difference(self._skeletons))
        self._skeletons.update(zip(new, zip(skeletons(new), *half_skeletons(new), strict=True), strict=True))
        found = list(map(self._skeletons.__getitem__, forms))
        return [list(map(itemgetter(part), found)) for part in range(3)]

    def _is_known(self, word: str) -> bool:
        return self._lexicon.noun_share(word) is not None

    def _noun(self, form: str) -> str:
        return self._variants.get(form, form)

    @cached_property
    def _solid_nouns(self) -> pa.Array:
        return pc.replace_substring_regex(pa.array(list(self._lexicon.nouns)), "[-' ]", "")


def load_mentions() -> Mentions:
    return Mentions(load_lexicon(), language().load("variants"))


def occurrences(mentions: pa.Table, keys: pa.Table) -> pa.Table:
    """Rows of `occurrences`, in no order."""
    near = mentions.filter(pc.is_in(mentions["skeleton"], keys["skeleton"].combine_chunks()))
    if not len(near):  # a join has a cost of its own
        return _NO_OCCURRENCES
    found = near.join(keys, ["skeleton", "noun"], join_type="inner", use_threads=False)
    return sum_by(found, ["word", "year"], "documents")


def _count_documents(texts: Ints, entries: Ints, year: int, letters: Forms, nouns: Forms) -> pa.Table:
    """`texts` and `entries` are (mentions,). An entry is a place in `letters` and `nouns`, whose first is _UNKNOWN."""
    # A kind is a distinct skeleton and noun. They are in order, so a skeleton's bare kind comes before its nouns.
    kinds, kind_of_entry = np.unique(letters.ids * len(nouns.forms) + nouns.ids, return_inverse=True)
    letter, noun = np.divmod(kinds, len(nouns.forms))
    texts, kind = distinct_pairs(texts, kind_of_entry[entries], len(kinds))

    opens_skeleton = changes(texts, letter[kind])
    lacks_bare_mention = (noun[kind[opens_skeleton]] > 0)[np.cumsum(opens_skeleton) - 1]
    counts = opens_skeleton | lacks_bare_mention

    documents = np.bincount(kind[counts], minlength=len(kinds))
    kind = np.flatnonzero(documents)
    columns = Forms(letters.forms, letter).strings(kind), Forms(nouns.forms, noun).strings(kind)
    return pa.table([np.full(len(kind), year), *columns, documents[kind]], SCHEMAS["mentions"])


def _join_halves(heads: list[str], firsts: Ints, tails: list[str], lasts: Ints) -> pa.Array:
    halves = pa.array(heads, pa.string()).take(firsts), pa.array(tails, pa.string()).take(lasts)
    return pc.binary_join_element_wise(*halves, "")


def _flatten(groups: Iterator[list[str]]) -> tuple[list[int], list[str]]:
    pairs = [(owner, form) for owner, forms in enumerate(groups) for form in forms]
    return [owner for owner, _ in pairs], [form for _, form in pairs]
