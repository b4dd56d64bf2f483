"""Why the player's place changed in the last round, found by ranking that round again without some of its edits."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from gtrank.labs.contest.game import Game
from gtrank.labs.contest.scoring import order_with_luck

Cause = Literal["player", "rivals", "luck"]
SwapCause = Literal["player", "rival", "both", "either", "luck"]


def positions_without(game: Game, undone: Collection[int]) -> list[int]:
    """Everyone's position, under the same draw, had the authors in `undone` kept their texts."""
    before, now = game.rounds[-2:]
    scores = np.array([[(before if seat in undone else now).scores[seat]] for seat in range(len(game.authors))])
    order = order_with_luck(scores, game.rules.dial, game.rules.randomness, np.array(now.luck)[:, None])
    return [int(place) + 1 for place in order[:, 0].argsort()]


def of_move(game: Game) -> list[Cause]:
    """What pushed the player the way that she went, the strongest first. Empty when her place is the same.

    Her move is the sum of three: that of the new draw alone, what the rivals' edits add, and what hers adds to both.
    """
    before, now = (played.positions[0] for played in game.rounds[-2:])
    kept, unedited = positions_without(game, {0})[0], positions_without(game, range(len(game.authors)))[0]
    parts: dict[Cause, int] = {"player": now - kept, "rivals": kept - unedited, "luck": unedited - before}
    pushes = [cause for cause, places in parts.items() if places * (now - before) > 0]
    return sorted(pushes, key=lambda cause: -abs(parts[cause]))


def swapped(game: Game) -> list[int]:
    """The rivals who passed the player or whom she passed, best first."""
    before, now = (played.positions for played in game.rounds[-2:])
    seats = sorted(range(len(now)), key=now.__getitem__)
    return [seat for seat in seats if (before[seat] < before[0]) != (now[seat] < now[0])]


def of_swap(game: Game, rival: int) -> SwapCause:
    """Whose edit it took for the player and this rival to change places."""
    now = game.rounds[-1].positions

    def needs(*authors: int) -> bool:
        positions = positions_without(game, authors)
        return (positions[rival] < positions[0]) != (now[rival] < now[0])

    if needs(0):
        return "both" if needs(rival) else "player"
    if needs(rival):
        return "rival"
    return "either" if needs(0, rival) else "luck"
