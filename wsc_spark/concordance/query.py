"""What a concordance is asked for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wsc_spark.common.periods import ALL_YEARS, Period
from wsc_spark.common.words import TOKEN, as_term
from wsc_spark.corpus.fields import column_name
from wsc_spark.corpus.index.stage import GAP
from wsc_spark.errors import UsageError

HYPHENS = ("-", "‐")
NEAR = 5  # tokens, unless more or fewer are asked for
_LONGEST = 100  # tokens of a phrase


@dataclass(frozen=True)
class Query:
    phrase: str
    exact: bool = False  # no inflection, other spelling or other hyphenation
    spellings: Sequence[str] = ()  # that count as the phrase
    years: Period = ALL_YEARS
    near: Sequence[str] = ()  # words or phrases, of which one is near
    within: int = NEAR
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each field's wanted values
    kinds: Sequence[int] = ()  # places in KINDS_OF_MATCH, if not all are wanted

    def __post_init__(self) -> None:
        if not all(0 < len(tokens_of(phrase)) <= _LONGEST for phrase in (self.phrase, *self.near)):
            raise UsageError(f"give a word, or a phrase of at most {_LONGEST} words.")
        if not 0 < self.within < GAP:
            raise UsageError(f"a word is near within 1 to {GAP - 1} words, and not within {self.within}.")

    def patterns(self, *phrases: str) -> list[list[str]]:
        """The runs of terms that count as any of the phrases.

        >>> Query("Motor-car").patterns("Motor-car"), Query("Motor-car", exact=True).patterns("Motor-car")
        ([['motor', 'car'], ['motorcar']], [['motor', '-', 'car']])
        """
        runs: list[tuple[str, ...]] = []
        for tokens in map(tokens_of, phrases):
            words = tuple(token for token in tokens if self.exact or token not in HYPHENS) or tuple(tokens)
            runs.append(words)
            if not self.exact and len(words) == 2 and tokens[0].isalpha() and all(len(word) > 2 for word in words):
                runs.append(("".join(words),))
        return list(map(list, dict.fromkeys(runs)))


def tokens_of(phrase: str) -> list[str]:
    return list(map(as_term, TOKEN.findall(as_term(phrase))))


def as_where(conditions: Iterable[str] | Mapping[str, object] | None) -> dict[str, list[str]]:
    """
    >>> as_where(["Newspaper=The Times", "newspaper = Sun"]), as_where({"page": [1, 2]})
    ({'newspaper': ['The Times', 'Sun']}, {'page': ['1', '2']})
    """
    if isinstance(conditions, Mapping):
        lists = {
            name: value if isinstance(value, list | tuple | set) else [value] for name, value in conditions.items()
        }
        conditions = [f"{name}={value}" for name, values in lists.items() for value in values]
    where: dict[str, list[str]] = {}
    for condition in [conditions] if isinstance(conditions, str) else conditions or ():
        name, _, value = condition.partition("=")
        if not name.strip() or not value.strip():
            raise UsageError(f"{condition!r} names no field and value. Write it as newspaper=Times.")
        where.setdefault(column_name(name), []).append(value.strip())
    return where
