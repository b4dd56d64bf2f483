"""How a language writes numbers and lists, and in which direction. The data are Unicode's CLDR, through Babel.

Code writes a number in English, and passes it through `local` before it meets any name.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.lists import format_list

from gtrank.basics.errors import InputError, quoted

ENGLISH = "en"
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"([-+]?)(\d+(?:,\d{3})*(?:\.(\d+))?)(%?)", re.ASCII)
_current = ContextVar("language", default=ENGLISH)  # each thread has its own


@cache
def _locale(tag: str) -> Locale:
    return Locale.parse(tag, sep="-")


def checked(tag: str) -> str:
    """A BCP 47 tag for which there are data."""
    try:
        if _TAG.fullmatch(tag) and _locale(tag):
            return tag
    except (ValueError, UnknownLocaleError):
        pass
    raise InputError(f'The language {quoted(tag)} is not known; give its tag, such as "de" or "pt-BR".')


def is_english(tag: str) -> bool:
    return tag.lower().partition("-")[0] == ENGLISH


def direction(tag: str) -> str:
    """As HTML's `dir`."""
    return "ltr" if tag == ENGLISH else _locale(tag).text_direction


def joined(names: Sequence[str], tag: str) -> str:
    """ "A, B und C"."""
    return format_list(names, locale=_locale(tag))


@contextmanager
def numbers_in(tag: str) -> Iterator[None]:
    """Inside it, `local` follows this language. Whatever is cached inside it needs the tag in its key."""
    token = _current.set(tag)
    try:
        yield
    finally:
        _current.reset(token)


def current() -> str:
    return _current.get()


def local(text: str) -> str:
    """ "78.5%" as "78,5 %", with the same digits. Only for our own text, since it rewrites every number in it."""
    return text if current() == ENGLISH else _NUMBER.sub(_rewritten, text)


def _rewritten(number: re.Match[str]) -> str:
    sign, digits, decimals, percent = number.groups("")
    locale = _locale(current())
    pattern = copy((locale.percent_formats if percent else locale.decimal_formats)[None])
    pattern.frac_prec = len(decimals), len(decimals)
    value = Decimal(sign + digits.replace(",", "")).scaleb(-pattern.scale)
    return ("+" if sign == "+" else "") + pattern.apply(value, locale, group_separator="," in digits)
