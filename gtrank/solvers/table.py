"""The whole payoff table of a small game."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints, expected
from gtrank.basics.errors import InputError
from gtrank.basics.wording import how_many
from gtrank.model.game import Game
from gtrank.solvers.result import MOST_LISTED, Certainty, Equilibria, MixedEquilibrium

MOST_PROFILES = 100_000


@dataclass(frozen=True, eq=False)
class Table:
    """`welfare` has one axis a publisher; `payoff[i]` has the same shape."""

    payoff: Floats
    welfare: Floats


def every_profile(game: Game) -> Ints:
    if game.profiles > MOST_PROFILES:
        raise InputError(
            f"This game has {how_many(game.profiles)} arrangements and a payoff table holds at most "
            f"{MOST_PROFILES:,}; reduce the publishers, the topics or the choices of document."
        )
    return np.indices(game.shape).reshape(game.publishers, -1).T


def payoff_table(game: Game) -> Table:
    payoff, welfare = game.values(every_profile(game))
    return Table(payoff.T.reshape(game.publishers, *game.shape), welfare.reshape(game.shape))


@lru_cache(maxsize=1)  # the methods that need it are tried one after another
def small_table(game: Game) -> Table | None:
    return payoff_table(game) if game.profiles <= MOST_PROFILES else None


def mixed_result(
    table: Table, strategies: list[Floats], wanted: Certainty, certainty: Certainty, method: str
) -> Equilibria:
    """From each publisher's strategies, one equilibrium a row, in which some may repeat."""
    rows = np.unique(np.hstack(strategies).round(9), axis=0, return_index=True)[1]
    if len(strategies) == 2:
        rows = rows[((strategies[0] @ table.welfare) * strategies[1]).sum(axis=1)[rows].argsort(kind="stable")]
    kept = rows if len(rows) <= 2 * MOST_LISTED else np.concatenate((rows[:MOST_LISTED], rows[-MOST_LISTED:]))
    listed = []
    for row in kept if wanted >= Certainty.ENDS else kept[:1]:
        chances = tuple(strategy[row] for strategy in strategies)
        welfare, *payoff = (float(expected(values, chances)) for values in (table.welfare, *table.payoff))
        plain = tuple(tuple(chance.tolist()) for chance in chances)
        listed.append(MixedEquilibrium(plain, welfare, tuple(payoff), max(0.0, regret(table, chances))))
    return Equilibria("mixed", certainty, method, len(rows), np.array([m.welfare for m in listed]), mixed=tuple(listed))


def regret(table: Table, strategies: tuple[Floats, ...]) -> float:
    """The most that any publisher gains by leaving its mixed strategy."""
    offers = [expected(payoff, strategies, (publisher,)) for publisher, payoff in enumerate(table.payoff)]
    return max(float(offer.max() - offer @ chances) for offer, chances in zip(offers, strategies, strict=True))


def undominated(table: Table, margin: float) -> list[np.ndarray]:
    """Each publisher's choices that survive the repeated removal of those that another beats by `margin` throughout."""
    alive = [np.arange(choices) for choices in table.welfare.shape]
    shrinking = True
    while shrinking:
        shrinking = False
        for publisher, payoff in enumerate(table.payoff):
            rows = np.moveaxis(payoff[np.ix_(*alive)], publisher, 0).reshape(len(alive[publisher]), -1)
            beaten = np.array([(rows > row + margin).all(axis=1).any() for row in rows])
            alive[publisher] = alive[publisher][~beaten]
            shrinking |= bool(beaten.any())
    return alive
