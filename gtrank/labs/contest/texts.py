"""The starting texts that ship with the lab."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from gtrank.labs.contest.words import sentences, words

Text = tuple[str, ...]  # a text as its sentences
MOST_WORDS = 60
MOST_CHARACTERS = 600


@dataclass(frozen=True)
class TextSet:
    """A query and five texts that answer it."""

    query: str
    texts: tuple[Text, ...]


TEXT_SETS = {
    name: TextSet(fields["query"], tuple(map(sentences, fields["texts"])))
    for name, fields in tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8")).items()
}


def text_fault(text: str) -> str:
    """Why a player's text cannot be played, or nothing."""
    if len(text) > MOST_CHARACTERS:
        return f"Your text has {len(text):,} characters; the limit is {MOST_CHARACTERS}."
    count = len(words(text))
    return "" if 1 <= count <= MOST_WORDS else f"Your text has {count} words; it needs from 1 to {MOST_WORDS}."
