"""A row of `events`. The workspace's page in the manual says what each column means."""

from typing import TypedDict

from wsc_spark.senses.model import Evidence, Quote


class Event(TypedDict):
    word: str
    sense: str
    facet: int | None
    evidence: Evidence
    type: str
    year: int
    terms: list[str]
    support: int
    # Only an event that was tested has the rest. The published method's have None.
    year_from: int
    year_to: int
    first_attested: int
    first_cluster: int | None
    share_before: float
    share_after: float
    effect: float
    q_value: float
    strength: float
    thin_before: bool
    at_break: bool
    quotes_before: list[Quote]
    quotes_after: list[Quote]


def is_tested(evidence: Evidence) -> bool:
    return evidence != "clusters"
