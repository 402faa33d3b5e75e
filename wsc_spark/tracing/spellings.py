"""The forms that count as a named word."""

from collections.abc import Collection, Mapping

from wsc_spark.common.grouping import Row


def spellings_of(
    word: str, named: Collection[str], variants: Mapping[str, str], screened: Collection[Row]
) -> list[str]:
    """The dictionary's variants, and whatever the run merged with those. No other named word is one of them.

    >>> variants = {"honor": "honor", "honour": "honor"}
    >>> screened = [{"word": "honor", "spellings": ["honor", "honnor"]}]
    >>> spellings_of("honour", ["honour"], variants, screened), spellings_of("hook up", ["hook up"], variants, screened)
    (['honnor', 'honor', 'honour'], ['hook up', 'hookup'])
    """
    others = set(named) - {word}
    forms = {word, word.replace(" ", "").replace("-", "")}
    forms |= {form for form, group in variants.items() if group == variants.get(word)}
    forms -= others
    return sorted(forms.union(*(row["spellings"] for row in screened if row["word"] in forms)) - others)
