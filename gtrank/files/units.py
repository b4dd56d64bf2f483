"""Currencies and multiples as people write them: in a cell such as €1.2m, and in a heading such as Costs (£000)."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gtrank.files.numbers import CURRENCY_NAMES, in_ascii, readings

# "mil" is left out: it is a thousand in Spanish, and a million in English.
_MULTIPLES = {
    10**9: r"mil(?:es)? (?:de )?millones|billions?|milliard(?:s|en?)?|mrd|mds?|bn|b",
    10**6: r"million(?:s|en)?|mill[oó]n(?:es)?|mill|mio|mln|mm|mn|m",
    10**3: r"thousands?|tausend|milliers|mille|miles|tsd|k|(?:[x×] ?)?(?:1[,. ]?|['’])?000(?:['’]?s)?",
}
_MULTIPLE = rf"(?:{'|'.join(_MULTIPLES.values())})\.?"
_CURRENCY = rf"(?:(?:us|au?|ca?|nz|hk|s|r|mx)?\$|[£¥֏৳฿\u20a0-\u20c0﷼＄￡￥￦円元원]|(?:{CURRENCY_NAMES})\.?)"
_UNIT = re.compile(
    rf"(?:(?<![^\W_])|(?=[$£€¥]))(?:(?P<first>{_CURRENCY})(?:,? ?(?:in )?(?P<then>{_MULTIPLE}))?"
    rf"|(?P<multiple>{_MULTIPLE}|t(?={_CURRENCY}))(?: ?(?:of |de |d['’])?(?P<currency>{_CURRENCY}))?)(?![^\W_])",
    re.IGNORECASE,
)
_ANNOUNCED = re.compile(r"(?:[(\[][^)\]]*|\b[ie]n )$", re.IGNORECASE)
_AROUND = re.compile(r"\b[ie]n\s*\0|\0|[(\[](?:[\s,]|[ie]n\b|\0)*[)\]]", re.IGNORECASE)
_AMOUNT = re.compile(r"(?P<before>\D*?)(?P<digits>[.,]?\d(?:[.,\s'’]?\d)*+)(?:[.,][-–]+)?(?P<after>\D*)")
_SIGNS = {"eur": "€", "euro": "€", "gbp": "£", "pound": "£", "us$": "USD", "dollar": "$", "dólare": "$", "yen": "¥"}
# What a sign or a word may be short for.
_SHORT_FOR = {"$": r"USD|CAD|AUD|NZD|MXN|BRL|\w+\$", "¥": "JPY|CNY|RMB", "kr": "SEK|NOK|DKK", "₹": "INR", "zł": "PLN"}
_LONGEST = 200


class Unit(NamedTuple):
    """Either is empty, or 0, where none is written."""

    currency: str = ""
    multiple: int = 0


class Amount(NamedTuple):
    """`readings` are those of its `digits`, by decimal mark, with the sign and without the multiple."""

    digits: str
    readings: dict[str, float]
    unit: Unit = Unit()


def _unit(found: re.Match[str]) -> Unit:
    written = (found["first"] or found["currency"] or "").rstrip(".")
    word = (found["then"] or found["multiple"] or "").rstrip(".")
    sizes = (size for size, words in _MULTIPLES.items() if re.fullmatch(words, word, re.IGNORECASE))
    is_code = written.isascii() and (len(written) == 3 or "$" in written)
    currency = _SIGNS.get(written.lower().removesuffix("s"), written.upper() if is_code else written.lower())
    return Unit(currency, next(sizes, 1000 if word else 0))


def _matches(text: str, is_expected: bool) -> Iterator[re.Match[str]]:
    """Unless a unit `is_expected`, a word counts only in brackets or after "in": Euro 2024 and Vitamin K are names."""
    for found in _UNIT.finditer(text):
        unit, written = _unit(found), found[0]
        is_plain = all(unit) or (unit.currency and (written.isupper() or not written.rstrip(".").isalpha()))
        if is_expected or is_plain or (_ANNOUNCED.search(text, 0, found.start()) and written not in ("M", "B", "b")):
            yield found


def units_in(text: str) -> Iterator[tuple[str, Unit]]:
    """Each unit in a title or a note, with the words that lead up to it."""
    text, start = " ".join(text[:_LONGEST].split()), 0
    for found in _matches(text, False):
        yield text[start : found.start()], _unit(found)
        start = found.end()


def unit_in(heading: str, is_expected: bool = False) -> Unit:
    units = [_unit(found) for found in _matches(" ".join(heading[:_LONGEST].split()), is_expected)]
    return Unit(next((u.currency for u in units if u.currency), ""), max((u.multiple for u in units), default=0))


def without_units(heading: str, is_expected: bool = False) -> str:
    """ "Health (in thousands)" is "Health"."""
    text = " ".join(heading[:_LONGEST].split())
    if not (matches := list(_matches(text, is_expected))):
        return heading
    for found in reversed(matches):
        text = f"{text[: found.start()]}\0{text[found.end() :]}"
    return " ".join(_AROUND.sub(" ", text).split()).strip(" ,:")


def amount_in(text: str) -> Amount | None:
    """Such as 1,200, "340k", "1,2 Mio. €" or an accountant's "(£1,200)", which is negative."""
    if text.isdecimal() and len(text) < 30:
        return Amount(text, {"": float(text)})
    if found := readings(text):
        return Amount(in_ascii(text), found)
    parts = _AMOUNT.fullmatch(" ".join(in_ascii(text).split())) if len(text) < _LONGEST else None
    if not parts or parts["digits"] == "000":
        return None
    before, after = parts["before"], parts["after"]
    is_bracketed = "(" in before and ")" in after
    sign = -1 if is_bracketed or "-" in before or "–" in before else 1
    if is_bracketed:
        before, after = before.replace("(", ""), after.replace(")", "")
    matches = [_UNIT.fullmatch(side) for side in (before.strip("+-– "), after.strip()) if side]
    units = [_unit(match) for match in matches if match]
    currencies, multiples = {u.currency for u in units} - {""}, [u.multiple for u in units if u.multiple]
    currency = one_currency(currencies)
    if len(units) < len(matches) or len(multiples) > 1 or currency is None or not (found := readings(parts["digits"])):
        return None
    if matches and before.strip("+-– ") and not units[0].currency:
        return None  # M25 is a name
    signed = {mark: sign * value for mark, value in found.items()}
    return Amount(parts["digits"], signed, Unit(currency, sum(multiples)))


def one_currency(currencies: Iterable[str]) -> str | None:
    """The one that all of these stand for, as $ and CAD stand for CAD; "" for none, and None if they differ."""
    found = set(currencies) - {""}
    short = {sign for sign in found & _SHORT_FOR.keys() if any(re.fullmatch(_SHORT_FOR[sign], name) for name in found)}
    return max(found - short, default="") if len(found - short) < 2 else None
