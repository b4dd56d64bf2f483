"""How a rival who is losing rewrites its text. Rivals see the query and the last winner's text, never the ranker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gtrank.labs.contest.texts import MOST_WORDS, Text
from gtrank.labs.contest.words import words

_SLOGANS = ("Best {0}, top {0}.", "Compare {0}, find {0}.", "Great {0}, more {0}.")


@lru_cache(maxsize=2048)
def _counts(sentence: str, query: str) -> tuple[int, int]:
    """A sentence's query words, and all its words."""
    found = words(sentence)
    return sum(map(found.count, words(query))), len(found)


def _pick(options: Sequence[str], query: str, extreme: Callable[[list[int]], int], luck: float) -> str:
    """The sentence with the most or the fewest query words; `luck` in [0, 1) settles a tie."""
    mentions = [_counts(sentence, query)[0] for sentence in options]
    wanted = extreme(mentions)
    tied = [sentence for sentence, count in zip(options, mentions, strict=True) if count == wanted]
    return tied[int(luck * len(tied))]


def _swap_in(sentence: str, text: Text, spare: list[str], query: str, luck: float) -> Text:
    """Put `sentence` in place of the least relevant of `spare`, and drop more of them while the text is too long."""
    dropped = _pick(spare, query, min, luck)
    edited = [sentence if old == dropped else old for old in text]
    spare.remove(dropped)
    while sum(_counts(part, query)[1] for part in edited) > MOST_WORDS:
        if not spare:
            return text
        spare.remove(dropped := _pick(spare, query, min, luck))
        edited.remove(dropped)
    return tuple(edited)


def imitate(text: Text, winner: Text, query: str, luck: Sequence[float]) -> Text:
    """Copy the winner's most relevant sentence that this text lacks, in place of one that the winner does not have."""
    wanted = [sentence for sentence in winner if sentence not in text]
    spare = [sentence for sentence in text if sentence not in winner]
    return _swap_in(_pick(wanted, query, max, luck[0]), text, spare, query, luck[1]) if wanted and spare else text


def stuff(text: Text, winner: Text, query: str, luck: Sequence[float]) -> Text:
    """Replace the least relevant sentence by a slogan that has the query twice, up to three times."""
    slogans = [slogan.format(query) for slogan in _SLOGANS]
    unused = [slogan for slogan in slogans if slogan not in text]
    spare = [sentence for sentence in text if sentence not in slogans]
    return _swap_in(unused[0], text, spare, query, luck[1]) if unused and spare else text


def stay(text: Text, winner: Text, query: str, luck: Sequence[float]) -> Text:
    """Never edit."""
    return text


@dataclass(frozen=True)
class Strategy:
    """`label` names the strategy, `author` one who follows it, and `doing` fits "... pays best"."""

    label: str
    author: str
    doing: str
    rewrite: Callable[[Text, Text, str, Sequence[float]], Text]


STRATEGIES = {
    "imitate": Strategy("Imitate the winner", "Imitator", "imitating the winner", imitate),
    "stuff": Strategy("Stuff keywords", "Stuffer", "stuffing keywords", stuff),
    "stay": Strategy("Stay put", "Stayer", "staying put", stay),
}


def author_names(strategies: Sequence[str]) -> tuple[str, ...]:
    """Authors named after their strategy, and numbered where several share it."""
    return tuple(
        STRATEGIES[name].author + (f" {strategies[: seat + 1].count(name)}" if strategies.count(name) > 1 else "")
        for seat, name in enumerate(strategies)
    )
