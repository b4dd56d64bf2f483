"""What the class may not see of a writing contest's texts. Hiding changes no ranking, score or stored text.

It goes by the sentence, because texts carry over from round to round and rivals copy from them.
"""

from collections import defaultdict
from collections.abc import Collection

from gtrank.rooms.records import ContestRound, Text, finished
from gtrank.rooms.rules.writing_contest import GROUP, HIDDEN, played


def additions(round_: ContestRound, desk: int) -> set[str]:
    """The sentences at a desk after a closed round that are in no starting text."""
    return set(round_.result.texts[desk]).difference(*round_.setup.opening)


def hidden_sentences(rounds: tuple[ContestRound, ...], removed: Collection[int]) -> dict[int, set[str]]:
    """By desk: the additions of a hidden text, and those that a removed player made.

    Where no one in the group had such a sentence before, it is also hidden at the desks that took it up later.
    """
    since: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)  # [group, sentence][desk] is a turn
    struck: set[tuple[int, str]] = set()
    for round_ in finished(rounds):
        for desk, player in enumerate(round_.result.desks):
            for sentence in additions(round_, desk):
                is_new = since[desk // GROUP, sentence].setdefault(desk, round_.turn) == round_.turn
                if desk in round_.display.hidden or (is_new and player in removed):
                    struck.add((desk, sentence))
    hidden: dict[int, set[str]] = {}
    for desk, sentence in struck:
        turns = since[desk // GROUP, sentence]
        copiers = [other for other in turns if turns[other] > turns[desk] == min(turns.values())]
        for holder in (desk, *copiers):
            hidden.setdefault(holder, set()).add(sentence)
    return hidden


def masked(text: Text, hidden: Collection[str]) -> str:
    """As the class sees it."""
    return " ".join(HIDDEN if sentence in hidden else sentence for sentence in text)


def editable(text: Text, hidden: Collection[str], sent: Collection[str]) -> str:
    """For the editor of a player who has `sent` these texts: without hidden sentences that she only inherited.

    A sentence with no full stop ends its line, so that the text has the same sentences when it is sent again.
    """
    written = {sentence for earlier in sent for sentence in played(earlier)}
    kept = (sentence for sentence in text if sentence in written or sentence not in hidden)
    return "".join(sentence + (" " if sentence[-1] in ".!?" else "\n") for sentence in kept).strip()
