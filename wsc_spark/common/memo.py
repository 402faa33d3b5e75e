"""Work a thing out once for each word form, however many batches have the form."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
_MOST_FORMS = 300_000  # OCR makes new ones without end


class Memo(dict[str, Value]):
    """Unlike `lru_cache`, it makes no key for each call, and `map(memo.__getitem__, forms)` runs no Python.

    >>> lengths = Memo(len)
    >>> lengths["iron"], lengths
    (4, {'iron': 4})
    """

    def __init__(self, work_out: Callable[[str], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, form: str) -> Value:
        if len(self) >= _MOST_FORMS:
            self.clear()
        value = self[form] = self._work_out(form)
        return value
