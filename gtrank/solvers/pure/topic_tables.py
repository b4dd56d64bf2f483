"""A single-topic game without its payoff table: what each crowd of publishers earns on each topic.

A crowd is a set of publishers, written as a bit mask. A publisher's payoff depends only on the crowd that shares its
topic, so `topics * 2^n * n` numbers describe the game. Several levels of randomness can be tabled at once; a table's
column is then `level * 2^n + crowd`. With tactics a publisher has more than two states on a topic, and the columns are
the combinations of states in which no member would rather use another way.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.model.listed_game import ListedGame
from gtrank.model.rankers import Guarantee
from gtrank.model.tolerances import GAIN
from gtrank.solvers.subsets import Masks, Subsets, subsets

Sizes = NDArray[np.int8]
_NEGLIGIBLE = 1e-14  # traffic so small that it moves no rival's payoff by more than rounding does
_BARRED = -1e18  # what staying out pays one who may not


@dataclass(frozen=True, eq=False)
class TopicTables:
    """Tables of shape (topics, columns), with topics in `order` of falling demand, then staying out if anyone may.

    `value` (topics, columns, n) is a member's payoff, or what an outsider would earn by joining. `shut_out` masks
    the publishers who would win nothing beside the crowd and so change nothing by being there; it is empty unless the
    rules guarantee that. A `viable` crowd holds none of those, and nobody who is sure to earn more elsewhere.
    `may_sit_out` masks, for each level, those who could be idle, and `most` (topics, n) is the most that each can earn.

    With tactics, `crowd` gives each column's crowd, and `way` (topics, columns, n) its members' ways.
    """

    order: Ints
    value: Floats
    welfare: Floats
    shut_out: Masks
    viable: Bools
    may_sit_out: Masks
    most: Floats
    crowd: Masks | None = None
    way: Sizes | None = None


def _stable_states(game: ListedGame, topic: int) -> tuple[Ints, Floats, Floats]:
    """Each publisher's state and value, (columns, n), and each column's welfare."""
    documents, costs = ([table[i, topic, : 1 + ways] for i, ways in enumerate(game.ways)] for table in game.states)
    value, welfare = (table * game.demand[topic] for table in game.on_a_topic(documents))
    is_stable = np.ones(welfare.shape, dtype=bool)
    for i, cost in enumerate(costs):
        pay, stable = value[i].swapaxes(i, -1), is_stable.swapaxes(i, -1)
        pay -= cost
        pay[..., 0] = pay[..., 1:].max(axis=-1)
        stable &= pay >= pay[..., :1] - GAIN
    return np.argwhere(is_stable), value[:, is_stable].T, welfare[is_stable]


def _tabulate_states(game: ListedGame) -> TopicTables:
    sets, order = subsets(game.publishers), (-game.demand).argsort(kind="stable")
    tables = [_stable_states(game, topic) for topic in order.tolist()]
    if game.may_leave.any():
        outside = np.broadcast_to(np.where(game.may_leave, 0, _BARRED), sets.member.shape)
        order, tables = (
            np.append(order, len(order)),
            [*tables, (sets.member.astype(int), outside, np.zeros(len(outside)))],
        )
    shape = len(tables), max(len(table[0]) for table in tables), game.publishers
    state, value, welfare = np.zeros(shape, dtype=np.int8), np.full(shape, _BARRED), np.zeros(shape[:2])
    for topic, table in enumerate(tables):
        for padded, rows in zip((state, value, welfare), table, strict=True):
            padded[topic, : len(rows)] = rows
    least = np.where(
        game.may_leave, 0, value.min(axis=1, where=value > _BARRED, initial=np.inf)[: len(game.demand)].max(axis=0)
    )
    viable = np.asarray((value > _BARRED).any(axis=2) & ~((state > 0) & (value < least - GAIN)).any(axis=2))
    nobody, crowd = np.zeros(shape[:2], dtype=np.uint16), ((state > 0) @ sets.bit).astype(np.uint16)
    way = np.maximum(state - 1, 0)
    return TopicTables(order, value, welfare, nobody, viable, nobody[0, :1], value.max(axis=1), crowd, way)


def tabulate(game: ListedGame, levels: Floats) -> TopicTables:
    """A game with tactics is tabled at its own randomness."""
    if game.usual:
        return _tabulate_states(game)
    publishers, topics = game.publishers, len(game.demand)
    sets = subsets(publishers)
    order = (-game.demand).argsort(kind="stable")
    offers = np.empty((publishers, topics, len(levels), len(sets.masks)))  # as `value`, in the order quickest to fill
    welfare = np.empty(offers.shape[1:])
    pairs = np.empty((topics, len(levels), publishers, publishers))
    step = max(1, 100_000 // offers[:, 0].size)
    everyone = np.arange(publishers)
    for start in range(0, topics, step):
        part = slice(start, start + step)
        earned, traffic, welfare[part] = game.on_topics(order[part], sets.member, levels)
        for offer, its, joined in zip(offers, earned, sets.joined.T, strict=True):
            offer[part] = its.take(joined, axis=2)
        pairs[part] = traffic[everyone, :, :, sets.joined.take(sets.bit, 0)].transpose(2, 3, 0, 1)

    # A publisher is shut out of a topic when it wins nothing there alone, or beside some one member of the crowd.
    beaten = pairs * game.demand[order, None, None, None] <= _NEGLIGIBLE
    shut_out = np.zeros(welfare.shape, dtype=np.uint16)
    if game.may_idle.any() and beaten.any():
        beaten &= np.abs(offers.take(sets.bit, 3).transpose(1, 2, 3, 0)) <= _NEGLIGIBLE
        beaten &= game.may_idle
        shut_out[..., 0] = beaten[:, :, everyone, everyone] @ sets.bit
        beaten_by = beaten @ sets.bit
        for rival, bit in enumerate(sets.bit.tolist()):
            shut_out[..., bit : 2 * bit] = shut_out[..., :bit] | beaten_by[..., rival, None]

    if game.may_leave.any():
        outside = np.broadcast_to(np.where(game.may_leave, 0, _BARRED)[:, None, None, None], offers[:, :1].shape)
        order, offers, topics = np.append(order, topics), np.concatenate((offers, outside), axis=1), topics + 1
        welfare, shut_out = np.concatenate((welfare, 0 * welfare[:1])), np.concatenate((shut_out, 0 * shut_out[:1]))
    least = _least_payoff(offers, sets)
    restless = ((offers < least.T[:, None, :, None] - GAIN) * sets.bit[:, None, None, None]).sum(0, np.uint16)
    viable = ((shut_out | restless) & sets.masks) == 0
    value = np.ascontiguousarray(offers.reshape(publishers, topics, -1).transpose(1, 2, 0))
    columns, may_sit_out = (topics, -1), (game.may_idle & (least <= GAIN)) @ sets.bit
    most = value[:, :: len(sets.masks) if Guarantee.BEST_ALONE in game.rules.guarantees else 1].max(axis=1)
    welfare, shut_out, viable = welfare.reshape(columns), shut_out.reshape(columns), viable.reshape(columns)
    return TopicTables(order, value, welfare, shut_out, viable, may_sit_out, most)


def _least_payoff(offers: Floats, sets: Subsets) -> Floats:
    """Shape (levels, n): what each publisher is sure of, since its n - 1 rivals cannot spoil every topic.

    List the least it can earn on each topic against 0, 1, 2... rivals. Each rival strikes out one entry, so the n-th
    largest stands. The running minimum makes that so even where a new rival raises a payoff.
    """
    publishers, levels = len(offers), offers.shape[2]
    least = np.minimum.reduceat(offers.take(sets.by_size, 3), sets.size_starts, axis=3)[..., :publishers]
    least = np.minimum.accumulate(least, axis=3)
    return np.sort(least.transpose(2, 0, 1, 3).reshape(levels, publishers, -1), axis=2)[:, :, -publishers]


class Room(NamedTuple):
    """Shape (topics, 2^n, topics): given a crowd on one topic, the fewest and the most that each other topic holds."""

    fewest: Sizes
    most: Sizes


def narrow(tables: TopicTables) -> Room:
    """Bound the sizes of the other crowds, and mark as not viable those that leave no way to seat everyone.

    Another topic needs enough publishers to keep this crowd's members from moving there, and can hold only as many as
    would all prefer it to joining this crowd. For one level of randomness.
    """
    topics, columns, publishers = tables.value.shape
    sets = subsets(publishers)
    room = Room(*np.zeros((2, topics, columns, topics), dtype=np.int8))
    for _ in range(2):
        topic, crowd = np.nonzero(tables.viable)
        value, inside = tables.value[topic, crowd].T.copy(), sets.member[crowd].T.copy()
        pay, offer = np.where(inside, value + GAIN, np.inf), np.where(inside, np.inf, value - GAIN)
        fewest = np.full((topics, len(crowd)), publishers + 1, dtype=np.int8)
        most = np.zeros_like(fewest)
        kinds = topic * (publishers + 1) + sets.size[crowd]
        for kind in np.unique(kinds).tolist():
            other, size = divmod(kind, publishers + 1)
            alike = np.flatnonzero(kinds == kind)
            least_offer = offer[:, alike].min(axis=1, keepdims=True) + GAIN
            best_pay = np.where(inside[:, alike], value[:, alike], -np.inf).max(axis=1, keepdims=True)
            possible = (least_offer <= pay).all(axis=0) & ((best_pay >= offer).sum(axis=0, dtype=np.int8) >= size)
            fewest[other, possible & (fewest[other] > size)] = size
            most[other, possible] = size
        fewest[topic, np.arange(len(crowd))] = most[topic, np.arange(len(crowd))] = sets.size[crowd]
        must_sit = (inside | (value > GAIN)).sum(axis=0)
        tables.viable[topic, crowd] = (fewest.sum(axis=0) <= publishers) & (most.sum(axis=0) >= must_sit)
        room.fewest[topic, crowd], room.most[topic, crowd] = fewest.T, most.T
    return room
