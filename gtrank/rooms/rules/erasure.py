"""A room's contests without one player's words."""

from collections.abc import Mapping, Sequence
from functools import cache

from gtrank.labs.contest.words import sentences
from gtrank.rooms.records import AnyRound, ContestResult, ContestSetup, Text

ERASED = "[erased]"
_SHORTEST_PHRASE = 12  # characters; a shorter one turns up in others' sentences by chance
Texts = Mapping[tuple[int, int], str]  # as they were sent, by round and player


def without(player: int, rounds: Sequence[AnyRound], sent: Texts) -> tuple[Texts, dict[int, ContestResult]]:
    """The sent texts and the results, by round, that change.

    Her own texts go whole. Others lose the sentences that she wrote first, also where a later one has them inside it.
    """
    known: set[str] = set()
    hers: set[str] = set()
    phrases: list[str] = []
    texts: dict[tuple[int, int], str] = {}
    results: dict[int, ContestResult] = {}

    @cache
    def cleaned(sentence: str) -> str:
        if sentence in hers:
            return ERASED
        for phrase in phrases:
            sentence = sentence.replace(phrase, ERASED)
        return sentence

    def clean(text: Text, author: int | None) -> Text:
        return (ERASED,) if author == player else tuple(map(cleaned, text))

    for round_ in rounds:
        if isinstance(round_.setup, ContestSetup):
            known.update(*round_.setup.opening)
        new = set(sentences(sent.get((round_.number, player), ""))) - known
        hers |= new
        cleaned.cache_clear()
        for (number, author), text in sent.items():
            if number == round_.number and (left := clean(sentences(text), author)) != sentences(text):
                texts[number, author] = "\n".join(left)
        if isinstance(found := round_.found, ContestResult):
            kept = tuple(map(clean, found.texts, found.desks))
            if kept != found.texts:
                results[round_.number] = found.model_copy(update={"texts": kept})
            known.update(*found.texts)
        others = "\n".join(known - hers)
        bare = (written.rstrip(".!?") for written in new)
        phrases += [phrase for phrase in bare if len(phrase) >= _SHORTEST_PHRASE and phrase not in others]
        phrases.sort(key=len, reverse=True)
    return texts, results
