"""Reduce a date as catalogues, imprints and newswires write it to its numbers and its month's name."""

import re
import unicodedata

from wsc_spark.corpus.ingest.dates.iso import DateError

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_ZONE = r"(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]?t)\b)?(?: ?[+-]\d\d(?::?\d\d)?\b)?(?: ?[(\[][a-z/_ ]+[)\]])?"
_TIME = re.compile(
    rf"(?:(?<=\d)t|(?<![\d-]))(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?|(?<=\d{{8}}t)\d{{4,6}}){_ZONE}"
)
_WRAPPED_NUMBER = re.compile(r"(-?\d{4,})\.0+|(-?\d{9,})\.\d+|/date\((-?\d+)(?:[+-]\d{4})?\)/")
_CORRECTION = re.compile(r"\[?\b(?:i\. ?e\b\.?|ie\b|recte\b|that is\b|vere\b),?")
_BRACKETED_YEAR = re.compile(r"(?<=\d{4})[.,]? ?\[(?=\d{4}(?:/\d+)?\??\])")  # "1652 [1653]" corrects too
_ROMAN_YEAR = re.compile(r"\bm(?:[ .,]*[mdclxvij])+\b")
_WELL_FORMED_ROMAN = re.compile(r"m{1,2}(cm|cd|d?c{0,4})(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_DIGITS = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1}
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_GLUED_TO_A_YEAR = re.compile(r"[a-z]+(?=\d{4})|(?<=\d{4})[a-z]+")  # "c1888" is a date, and "ms1888" is not
# These make a year a bound, a choice or a label of something else, and so not the document's own.
_NOT_ITS_YEAR = re.compile(
    r"\b(?:before|after|ante|post|pre|since|until|not|or|century|decade|b\.? ?c|a\.? ?h|reprint\w*|digiti[sz]ed)\b"
    r"|\b(?:no|nr|number|id|ms|pp?|page|vol|item)\b\.? ?\d{4}|\d'?s\b|[<>]"
)


def without_time(value: object) -> str:
    """In lower case, with single spaces, and without a time of day or what a program has put around a number."""
    text = " ".join(unicodedata.normalize("NFKC", str("" if value is None else value)).lower().split())
    if re.fullmatch(r"-?\d\.\d{8,}e\+?\d\d?", text):  # as R and Java write a timestamp
        return str(int(float(text)))
    text = re.sub(r"^\+(?=\d{4}-)|(?<=^\d{4})[- ]?q[1-4]$", "", text)  # Wikidata's sign, and a quarter
    if number := _WRAPPED_NUMBER.fullmatch(text):
        return number[number.lastindex or 0]
    return " ".join(_TIME.sub(" ", text).split()).strip(" ,")


def plain(text: str) -> str:
    """`text` with the cataloguer's correction made, and only numbers, their separators and months' names left.

    >>> plain("printed at london, iuly 18th. 1642 [i.e. 1643?]")
    'july 18 . 1643'
    """
    text = re.sub(r"[\[\](){}?©]", "", _apply_correction(text))
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th|d)\b", " ", text)
    if not _YEAR.search(text):
        text = _ROMAN_YEAR.sub(_in_figures, text)
    codes = (word for word in _GLUED_TO_A_YEAR.findall(text) if word not in ("c", "ca", "ad"))
    if _NOT_ITS_YEAR.search(text) or not all(map(month_number, codes)):
        raise DateError("does not state one year")
    text = re.sub(r"[–—]|\b(?:to|and|through)\b", " - ", text)
    text = re.sub(r"[^\W\d]+(?:-[^\W\d]+)*", _month_or_nothing, text)
    return " ".join(text.split()).strip(" .,;:'\"")


def month_number(word: str) -> int | None:
    """Of a month's name, its abbreviation, or an early spelling such as *Iune* or *Aprill*."""
    word = re.sub(r"^i(?=[au])", "j", word).replace("vary", "uary")
    word = re.sub(r"ie$", "y", word).replace("prill", "pril").replace("nouem", "novem").replace("marche", "march")
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)), None)


def _month_or_nothing(words: re.Match[str]) -> str:
    months = filter(None, map(month_number, words[0].split("-")))
    return f" {' '.join(_MONTHS[number - 1] for number in months)} "


def _apply_correction(text: str) -> str:
    """A correction that is only a year keeps the day and month that were printed."""
    printed, *corrections = _CORRECTION.split(_BRACKETED_YEAR.sub(" i.e. ", text))
    if not corrections:
        return text
    correction = corrections[-1]
    if not _YEAR.search(correction):  # "March 5 [i.e. 6], 1642" or "1642 [i.e. 43]"
        raise DateError("has a correction with no year")
    only_a_year = re.fullmatch(r"\W*(\d{4}(?:/\d+)?)\W*", correction)
    if only_a_year and len(_YEAR.findall(printed)) == 1:
        return re.sub(r"\d{4}(?:/\d\d?(?![\d/]))?", only_a_year[1], printed)
    return correction


def _in_figures(numeral: re.Match[str]) -> str:
    letters = re.sub(r"\W", "", numeral[0]).replace("j", "i")
    if len(letters) < 3 or letters in ("mix", "mdi") or not _WELL_FORMED_ROMAN.fullmatch(letters):
        return numeral[0]
    values = [_ROMAN_DIGITS[letter] for letter in letters]
    following = [*values[1:], 0]
    return str(sum(-value if value < after else value for value, after in zip(values, following, strict=True)))
