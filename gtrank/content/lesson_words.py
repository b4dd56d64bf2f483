"""The fixed words around a lesson and on any live slider, which a lesson's file may replace."""

import re
from dataclasses import dataclass
from typing import get_args

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.language import ENGLISH, is_english
from gtrank.basics.user_text import is_visible
from gtrank.basics.wording import listed
from gtrank.model.measures import Measure

WORDS = {
    "step": "Step {number} of {count}",
    "predict": "Predict",
    "play": "Play",
    "show_why": "Show me why",
    "right": "You predicted it: {answer}.",
    "wrong": "Not quite. The answer: {answer}.",
    "answer": "The answer: {answer}.",
    "next_step": "Next step",
    "next_lesson": "Next lesson",
    "back": "Back",
    "predict_again": "Predict again",
    "end": "That is the end of this lesson.",
    "all_lessons": "All lessons",
    "be_a_publisher": "Now be a publisher",
    "sandbox": "Open this in the sandbox",
    "numbers": "The whole market's numbers",
    "points": "{number} points",
    "nobody": "nobody",
    "play_button": "Play",
    "stop_button": "Stop",
    "ticks": "Ticks mark tipping points",
    "tip": "From {low} to {high}: {event}.",
    "no_scripts": "Scripts are off here, so this is one setting. Open the file in a browser to move the controls.",
}
KEYS = (*WORDS, "legend", *get_args(Measure))  # the market's legend and the glossary have the English for these
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def checked_words(table: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, dict):
        raise InputError('The key "words" is a table, as in words = { back = "Zurück" }.')
    for key, text in table.items():
        if key not in KEYS:
            advice = nearest(key, KEYS) or "; docs/lessons.md lists those that are"
            raise InputError(f'The key {quoted(key)} in "words" is not known{advice}.')
        if not (isinstance(text, str) and is_visible(text)):
            raise InputError(f"The word {quoted(key)} must be text in quotes, and not empty.")
        _check_placeholders(key, text)
    return tuple((key, " ".join(text.split())) for key, text in table.items())


def _check_placeholders(key: str, text: str) -> None:
    """A tick may do without its `event`, which is English."""
    known = [found[0] for found in _PLACEHOLDER.finditer(WORDS.get(key, ""))]
    for found in re.findall(r"\{+[^{}]*\}*|\}", text):
        if found not in known:
            raise InputError(
                f"The word {quoted(key)} has {quoted(found)}, but takes {listed(known) or 'no placeholder'}."
            )
    if missing := [name for name in known if name not in text and name != "{event}"]:
        raise InputError(f"The word {quoted(key)} lacks {listed(missing)}.")


@dataclass(frozen=True)
class Wording:
    """A lesson's language, and the words that it has `replaced`."""

    language: str = ENGLISH
    replaced: tuple[tuple[str, str], ...] = ()

    @property
    def is_english(self) -> bool:
        return is_english(self.language)

    def own(self, key: str) -> str:
        """Empty unless the lesson has replaced it."""
        return dict(self.replaced).get(key, "")

    def say(self, key: str, **values: object) -> str:
        """A placeholder that is given no value stays."""
        return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), self.own(key) or WORDS[key])

    def language_of(self, key: str) -> str:
        return self.language if self.own(key) else ENGLISH


USUAL = Wording()
