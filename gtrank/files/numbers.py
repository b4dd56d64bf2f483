"""Numbers as people type them: decimal commas, thousands separators, percentages, units and brackets."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from gtrank.basics.errors import InputError, quoted

_ASCII = str.maketrans("０１２３４５６７８９٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹．٫，٬％٪－−＋", "0123456789" * 3 + "..,,%%--+")
_PLAIN = re.compile(r"(?:0\.\d{1,30}|\d{1,30}\.(?:\d{1,2}|\d{4,30}))", re.ASCII)
_SPACES = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}})(?:{point}\d*)?|{point}\d+)"
        r"(?:[eE][+-]?\d{1,3})?",
        re.ASCII,
    )
    for mark, point, group in ((".", r"\.", ","), (",", ",", r"\."))
}
_AMOUNT = re.compile(
    r"(?P<sign>[-−+]?)(?P<before>[$£€¥₹]?)\s?(?P<number>[-−]?\.?\d(?:[\d.,]|[\s'’](?=\d))*+%?)\s?"
    r"(?P<after>(?:[^\d\s.,:/-]\S{0,9})?)"
)
CURRENCY_NAMES = (
    "usd|eur|gbp|chf|jpy|cny|rmb|inr|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|rub|brl|mxn|zar|ils|nis|krw|kr|zł|kč|руб"
    "|(?:dollar|euro|pound|franc|peso|rupee|dólare)s?|yen|yuan"
)
_CURRENCY = re.compile(rf"(?<![a-z])[kmt]?(?:{CURRENCY_NAMES}|cents)[km]?(?![a-z])|[円元원]", re.IGNORECASE)
_BRACKETED = re.compile(r"([$£€¥₹]?)\s*+\(\s*+([$£€¥₹]?\s?\.?\d[^()]*+)\)(\s?[^\d\s]*+)")


def without_unit(text: str) -> tuple[str, str]:
    """A number's text and its unit: "54 kg" is ("54", "kg"), and an accountant's "($1,200)" is ("-1,200", "$")."""
    if bracketed := _BRACKETED.fullmatch(text):
        text = "-" + "".join(bracketed.groups())
    if (parts := _AMOUNT.fullmatch(text)) and (unit := parts["before"] + parts["after"]) and not readings(text):
        return parts["sign"] + parts["number"], unit
    return text, ""


def names_a_currency(text: str) -> bool:
    return any(unicodedata.category(c) == "Sc" for c in text) or _CURRENCY.search(text) is not None


def in_ascii(text: str) -> str:
    """Full-width and Arabic digits and signs as the usual ones."""
    return text if text.isascii() else text.translate(_ASCII)


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark that can read it: "0,5" has one reading, "1,234" has two."""
    if _PLAIN.fullmatch(text):  # most cells of a large table
        return {".": float(text)}
    text = _SPACES.sub("", in_ascii(text).strip())
    exponent = -2 if "%" in text else 0
    text = (text.removeprefix("%") if text.startswith("%") else text.removesuffix("%")).strip()
    values = {
        mark: float(Decimal(text.replace("," if mark == "." else ".", "").replace(",", ".")).scaleb(exponent))
        for mark, form in _FORMS.items()
        if len(text) <= 100 and form.fullmatch(text)
    }
    return {mark: value for mark, value in values.items() if math.isfinite(value)}


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these texts prove to be in use."""
    found = (readings(text) for text in texts if not text.isdecimal())
    return {mark for values in found if len(values) == 1 for mark in values}


def number_list(text: str, name: str) -> list[float]:
    """A typed list, such as "4,2,1" or "50% 30%". Its commas are decimal in "1; 0,5" and in "0,5 0,3"."""
    words = re.sub(r",\s|[;%]", " ", text).split()
    are_decimal = [bool(re.fullmatch(r"\d+,\d+", word)) for word in words]
    if len(words) > 1 and any(are_decimal):
        if not (";" in text or all(are_decimal)):
            raise InputError(f"The commas in the {name} {quoted(text)} can be read in two ways; write as in 1; 0,5.")
        words = [word.replace(",", ".") for word in words]
    try:
        return [float(part) for word in words for part in word.split(",") if part]
    except ValueError:
        raise InputError(f"The {name} {quoted(text)} must be numbers with commas between, such as 4, 2, 1.") from None
