"""What was sent without a name never gains one: whose part in a round is shown with no sign of who she is."""

from collections.abc import Mapping

from gtrank.rooms.records import AnyRound, ContestSetup, Player, Room

ANONYMOUS = "Anonymous"


def _linked(room: Room, round_: AnyRound) -> set[int]:
    """A contest's rounds count as one, since a text and a desk carry over from each to the next."""
    if not isinstance(round_.setup, ContestSetup):
        return {round_.number}
    contest = next(rounds for rounds in room.contests if rounds[0].setup.contest == round_.setup.contest)
    return {linked.number for linked in contest}


def anonymous(room: Room, players: Mapping[int, Player], round_: AnyRound) -> frozenset[int]:
    """Nobody, unless a player who has given a name moved without it. Then all who did not sign their moves.

    Those who never gave a name are among them, or the moves left over would be known for the named players'.
    """
    rounds = _linked(room, round_)
    if not any(player.unsigned & rounds for player in players.values()):
        return frozenset()
    return frozenset(
        number
        for number, player in players.items()
        if not player.robot and (player.unsigned & rounds or not player.signed & rounds)
    )
