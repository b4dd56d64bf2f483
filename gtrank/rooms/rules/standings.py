"""What each player did and scored, round by round. Phones, the projector and the exports all count from here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from gtrank.rooms.records import AnyRound, ContestResult, Player, Record, Sent, TopicResult, VoteSetup
from gtrank.rooms.rules import anonymity, topic_game, writing_contest

POINTS = 100  # for the best choice, first place or the right answer


@dataclass(frozen=True)
class Play:
    """One player in one closed round. `choice` is a name, an option or a text; `desk` is set in a contest."""

    round: AnyRound
    player: Player
    sent: Sent | None
    choice: str
    points: int | None
    payoff: float | None = None
    desk: int | None = None
    position: int | None = None


@lru_cache(maxsize=512)
def choice_points(round_: AnyRound, role: int) -> list[int]:
    """What each of a role's choices scored in a round of the topic game."""
    assert isinstance(round_.found, TopicResult)
    return [round(POINTS * score) for score in topic_game.scores(round_.found.offers[role])]


@lru_cache(maxsize=128)
def _desks(round_: AnyRound) -> dict[int | None, int]:
    assert isinstance(round_.found, ContestResult)
    return {player: desk for desk, player in enumerate(round_.found.desks)}


def play_of(round_: AnyRound, player: Player, sent: Sent | None) -> Play | None:
    """None for a player who was left out of the round. In a contest, a text that was not sent again is still ranked."""
    if isinstance(round_.found, ContestResult):
        if (desk := _desks(round_).get(player.number)) is None:
            return None
        position = round_.found.positions[desk]
        points = round(POINTS * writing_contest.place_score(position))
        return Play(round_, player, sent, " ".join(round_.found.texts[desk]), points, desk=desk, position=position)
    if sent is None or round_.found is None:
        return None
    choice, role = int(sent.move), player.role
    if isinstance(round_.found, TopicResult):
        name, payoff = round_.choices[role][choice], round_.found.offers[role][choice]
        return Play(round_, player, sent, name, choice_points(round_, role)[choice], payoff)
    assert isinstance(round_.setup, VoteSetup)
    right = None if round_.setup.answer is None else POINTS * (choice == round_.setup.answer)
    return Play(round_, player, sent, round_.setup.options[choice], right)


def plays(record: Record, round_: AnyRound) -> tuple[list[Play], list[Play]]:
    """Those whose player may be told, and the anonymous ones. Neither order tells who made an anonymous one."""
    moves, hidden = record.moves.get(round_.number, {}), anonymity.anonymous(record.room, record.players, round_)
    found = [play for n, player in record.players.items() if (play := play_of(round_, player, moves.get(n)))]
    known = [play for play in found if play.player.number not in hidden]
    unknown = [play for play in found if play.player.number in hidden]
    return (
        sorted(known, key=lambda play: play.player.shown_number),
        sorted(unknown, key=lambda play: (play.desk or 0, play.choice)),
    )


def totals(record: Record, rounds: Iterable[AnyRound]) -> dict[int, int]:
    """Each player's points in these rounds, by her number, highest first. Anonymous plays count for nobody."""
    found: dict[int, int] = defaultdict(int)
    for round_ in rounds:
        for play in plays(record, round_)[0]:
            found[play.player.number] += play.points or 0
    return dict(sorted(found.items(), key=lambda entry: (-entry[1], record.players[entry[0]].shown_number)))
