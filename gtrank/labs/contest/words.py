"""Texts as words and sentences, and the measures that need nothing more."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import Literal

Piece = tuple[Literal["kept", "added", "removed"], str]
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\r\n]+")


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. On ASCII text this is `[a-z0-9]+`."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def sentences(text: str) -> tuple[str, ...]:
    """The sentences and lines of a text, with single spaces."""
    return tuple(" ".join(part.split()) for part in _SENTENCE_END.split(text) if part.strip())


def likeness(vocabularies: Sequence[frozenset[str]]) -> float:
    """Mean Jaccard similarity `|A and B| / |A or B|` over all pairs of two or more texts' sets of words."""
    total, pairs = 0.0, 0
    for first, second in combinations(vocabularies, 2):
        shared = len(first & second)
        total += shared / (len(first) + len(second) - shared) if first or second else 1.0
        pairs += 1
    return total / pairs


def unique_words(vocabularies: Sequence[frozenset[str]]) -> frozenset[str]:
    """The words that exactly one of the texts has."""
    counts = Counter(word for vocabulary in vocabularies for word in vocabulary)
    return frozenset(word for word, count in counts.items() if count == 1)


def share_lost(unique: frozenset[str], vocabularies: Sequence[Collection[str]]) -> float:
    """The share of `unique` that none of the texts has any more."""
    return len(unique.difference(*vocabularies)) / len(unique) if unique else 0.0


def changes(before: Sequence[str], after: Sequence[str], refine: bool = True) -> list[Piece]:
    """How one list of sentences became another. With `refine`, a reworded passage is compared word by word."""
    pieces: list[Piece] = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        old, new = " ".join(before[start:end]), " ".join(after[new_start:new_end])
        if action == "equal":
            pieces.append(("kept", new))
        elif refine and SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio() > 0.5:
            pieces += changes(old.split(), new.split(), refine=False)
        else:
            pieces += [("removed", old), ("added", new)]
    return [piece for piece in pieces if piece[1]]
