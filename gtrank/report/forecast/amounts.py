"""Visits, money and ranges as a board reads them: to three figures, and never as a bare decimal."""

import unicodedata
from collections.abc import Callable, Iterable

from gtrank.analysis.forecast.nearby import Range
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.forecast.outlets import Outlets
from gtrank.report.drawing.words import number, percent

_MULTIPLES = ((1e12, " trillion", "tn"), (1e9, " billion", "bn"), (1e6, " million", "m"), (1e3, "", "k"))


def size(value: float, short: bool = False) -> str:
    """ "233,000" and "2.7 million", or if `short`, "233k" and "2.7m". The sign is the caller's."""
    rounded = float(f"{abs(value):.3g}") if abs(value) >= 0.005 else 0.0
    for least, word, letters in _MULTIPLES:
        if rounded >= least and (short or word):
            return number(rounded / least, 3) + (letters if short else word)
    return f"{rounded:,.0f}" if rounded >= 100 or rounded.is_integer() else f"{rounded:.2f}"


def visits(value: float, short: bool = False) -> str:
    return size(round(value) if value >= 1 else value, short)


def money(table: Outlets, value: float, short: bool = False) -> str:
    """In the table's currency, or in visits for a table without money."""
    sign, currency = "−" if value <= -0.005 else "", isolated(table.currency)
    if not table.has_money:
        return f"{sign}{visits(abs(value), short)} visits"
    if currency and unicodedata.category(currency[-1]) == "Sc":
        return f"{sign}{currency}{size(value, short)}"
    return f"{sign}{size(value, short)}\N{NO-BREAK SPACE}{currency}".strip()


def readers(index: float) -> str:
    """As a share of today."""
    return percent(index / 100)


def count(value: float) -> str:
    return f"{value:,.0f}"


def between(ends: Range, write: Callable[[float], str] = count) -> str:
    return " to ".join(dict.fromkeys(map(write, ends)))


def times(advantage: float) -> str:
    return f"×{number(advantage, 4)}"


def names(table: Outlets, rows: Iterable[int], most: int = 4) -> str:
    every = table.names
    return listed((isolated(every[row]) for row in rows), most)
