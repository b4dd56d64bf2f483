"""The writing contest between people. Desk d is seat `d % 5` of group `d // 5`, and starts with that seat's text."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.scoring import SCORERS, draw_order, score
from gtrank.labs.contest.texts import TEXT_SETS
from gtrank.labs.contest.words import sentences, words
from gtrank.rooms.records import ContestResult, ContestRound, ContestSetup, Text
from gtrank.rooms.requests import NewContestRound

GROUP = 5
HIDDEN = "[hidden]"  # what the class sees in place of a hidden sentence
_ROBOTS = ("imitate", "imitate", "stuff", "imitate", "imitate")  # by seat
Desks = tuple[int | None, ...]


@dataclass(frozen=True)
class Standing:
    """A group's texts and positions (1 is first), by seat."""

    texts: tuple[Text, ...]
    positions: tuple[int, ...]


def seats(group: int) -> slice:
    return slice(GROUP * group, GROUP * (group + 1))


def _dealt(players: Sequence[int], rng: np.random.Generator) -> Desks:
    """As few groups as hold everyone, as even as can be."""
    shuffled, groups = rng.permutation(players).tolist(), math.ceil(len(players) / GROUP)
    return tuple(desk for g in range(groups) for desk in (*shuffled[g::groups], *[None] * GROUP)[:GROUP])


def seated(desks: Desks, last_seated: int, last_player: int, removed: Collection[int]) -> Desks:
    """With those who joined since: they relieve robots, in the emptiest groups first, and then start new groups.

    A newcomer's desk depends on her number alone, so it does not move when others come or go.
    """
    free = [desk for desk, player in enumerate(desks) if player is None]
    free.sort(key=lambda desk: -desks[desk : seats(desk // GROUP).stop].count(None))
    taken, newcomers = list(desks), range(last_seated + 1, last_player + 1)
    for desk, player in zip(free, newcomers, strict=False):
        taken[desk] = player
    taken += newcomers[len(free) :]
    taken += [None] * (-len(taken) % GROUP)
    return tuple(None if player in removed else player for player in taken)


def _with_returned(rounds: Sequence[ContestRound], removed: Collection[int]) -> Desks:
    """The last round's desks. A player whose removal was taken back gets her old one, or another if that is taken."""
    last = rounds[-1].result
    desks = list(last.desks)
    away = set(range(1, last.last_player + 1)).difference(desks, removed)
    for round_ in reversed(rounds):
        for desk, player in enumerate((round_.found or round_.setup).desks):
            if player in away and desks[desk] is None:
                desks[desk] = player
                away.remove(player)
    for player in sorted(away):
        desks += [None] * GROUP * (None not in desks)
        desks[desks.index(None)] = player
    return tuple(desks)


def setup(
    asked: NewContestRound,
    rounds: Sequence[ContestRound],
    last_player: int,
    removed: Collection[int],
    rng: np.random.Generator,
) -> ContestSetup:
    """The round after the latest contest's `rounds`, or the first of a new contest."""
    last = rounds[-1] if rounds else None
    before = last.setup.ranker if last and not asked.texts else None
    ranker = asked.ranker or before or "secret"
    if ranker == "secret":
        ranker = str(rng.choice([name for name in SCORERS if name != before]))
    rules = {"ranker": ranker, "last_player": last_player}
    rules |= asked.model_dump(include={"dial", "randomness"}, exclude_none=True)
    if last and not asked.texts:
        desks = seated(_with_returned(rounds, removed), last.result.last_player, last_player, removed)
        return last.setup.model_copy(update=rules | {"desks": desks})
    texts = TEXT_SETS[asked.texts or "solar"]
    first = {"contest": last.setup.contest + 1 if last else 1, "query": texts.query, "opening": texts.texts}
    desks = _dealt([number for number in range(1, last_player + 1) if number not in removed], rng)
    return ContestSetup.model_validate({"dial": "softmax", "randomness": 0.0, "desks": desks} | first | rules)


def _ranked(rules: ContestSetup, texts: Sequence[Text], rng: np.random.Generator) -> tuple[int, ...]:
    marks = np.array([[score(rules.ranker, text, rules.query)] for text in texts])
    return tuple((draw_order(marks, rules.dial, rules.randomness, rng)[:, 0].argsort() + 1).tolist())


def standing(rules: ContestSetup, last: ContestResult | None, group: int, seed: int) -> Standing:
    """Where a group stands as a round opens: as the last one left it, or with its starting texts ranked."""
    if last and last.texts[seats(group)]:
        return Standing(last.texts[seats(group)], last.positions[seats(group)])
    return Standing(rules.opening, _ranked(rules, rules.opening, np.random.default_rng([seed, rules.contest, group])))


def robot_text(rules: ContestSetup, before: Standing, seat: int, rng: np.random.Generator) -> Text:
    """A robot that is losing responds to the winner's text, as the lab's rivals do."""
    text, winner = before.texts[seat], before.texts[before.positions.index(1)]
    rewrite = STRATEGIES["stay" if before.positions[seat] == 1 else _ROBOTS[seat]].rewrite
    return rewrite(text, winner, rules.query, rng.random(2).tolist())


def played(sent: str) -> Text:
    """Without the marks that come along when a hidden text is copied from the ranking. Empty if no word is left."""
    text = sent.replace(HIDDEN, "\n")
    return sentences(text) if words(text) else ()


def result(
    rules: ContestSetup,
    last: ContestResult | None,
    sent: Mapping[int, str],
    last_player: int,
    removed: Collection[int],
    seed: int,
    number: int,
) -> ContestResult:
    """`sent` maps a player to her text; one who sent none keeps the text that she had. `number` is the round's."""
    desks = seated(rules.desks, rules.last_player, last_player, removed)
    texts: list[Text] = []
    positions: list[int] = []
    starts: list[int] = []
    for group in range(len(desks) // GROUP):
        before, rng = standing(rules, last, group, seed), np.random.default_rng([seed, rules.contest, group, number])
        new = [
            robot_text(rules, before, seat, rng) if player is None else played(sent.get(player, "")) or old
            for seat, (player, old) in enumerate(zip(desks[seats(group)], before.texts, strict=True))
        ]
        texts += new
        positions += _ranked(rules, new, rng)
        starts += () if last and last.texts[seats(group)] else before.positions
    return ContestResult(
        desks=desks,
        texts=tuple(texts),
        positions=tuple(positions),
        start_positions=tuple(starts),
        last_player=last_player,
    )


def place_score(position: int) -> float:
    """1 for the first of a group, and 0 for the last."""
    return (GROUP - position) / (GROUP - 1)
