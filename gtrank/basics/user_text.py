"""Users' own text beside ours: whether it can be seen, and how it is kept from reordering its neighbours."""

import re
import unicodedata

# Embeddings, overrides and isolates (Unicode's UAX #9), and the paragraph separator, which ends them all.
_STEERING = re.compile("[\u2029-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_NO_INK = {"Cc", "Cf", "Zs", "Zl", "Zp", "Mn", "Mc", "Me"}
# Letters and symbols that are drawn blank, and the code points that Unicode reserves for more invisible ones.
_BLANK = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
    "\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def isolated(text: str) -> str:
    """One name or title, as it goes into a sentence or a label; never into an export.

    Right-to-left text is put between the invisible marks FSI and PDI, so that it reads in its own direction and
    leaves the figures beside it in place. Its own steering characters are left out. Other text is unchanged.
    """
    if text.isascii():
        return text
    if not _STEERING.search(text) and _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    inside = _STEERING.sub("", text.replace("\N{PARAGRAPH SEPARATOR}", " "))
    return f"\N{FIRST STRONG ISOLATE}{inside}\N{POP DIRECTIONAL ISOLATE}"


def exported(sentence: str) -> str:
    """A sentence of ours for a file: without the marks that isolate its names."""
    return sentence.replace("\N{FIRST STRONG ISOLATE}", "").replace("\N{POP DIRECTIONAL ISOLATE}", "")


def is_visible(text: str) -> bool:
    """Whether anything in it is drawn on its own: more than spaces, fillers, direction marks and loose accents."""
    return (text[:1].isascii() and text[:1].isalnum()) or any(
        unicodedata.category(c) not in _NO_INK and not _BLANK.match(c) for c in set(text)
    )
