"""One topic as a game of entry: the crowds in which no member loses money and no outsider would make any.

A crowd grows from the highest score down, each publisher in or out. Where rivals never help, a publisher earns at most
what it gets beside the members so far, and at least what it gets beside them and everyone still open. Those two bounds
end a branch, or settle a publisher without one. With no such guarantee, every crowd is tried.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.arrays import Bools, Floats, Ints, slices
from gtrank.model.game import Game
from gtrank.model.rankers import Guarantee
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget

OPEN, IN, OUT, WAITING, FREE = range(5)  # one who is WAITING is out, but may yet turn out to want in
States = NDArray[np.int8]
_BRANCHES_AT_ONCE = 16  # of each topic
_MOST_PASSES = 8


class Crowds(NamedTuple):
    """A topic's equilibria, one a row. It is all the same whether those who are `free` are there or not.

    `free` counts the ways in which each may be there, and `way` is a member's way, or one of those. `size` counts the
    swaps of identical publishers that a row stands for.
    """

    inside: Bools
    free: Ints
    way: Ints
    size: list[int]
    welfare: Floats
    complete: bool


class Entry:
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget, self.guarantees = game, budget, game.rules.guarantees
        self.quality, self.cost = (table.T for table in game.alone)
        self.score = game.rules.scores(self.quality.T).T
        self.order = np.argsort(-self.score, axis=1, kind="stable")
        self.work = np.array([game.rules.work(game.publishers, size) for size in range(game.publishers + 1)])
        boost = 0 * game.may_leave if game.rules.boost is None else game.rules.boost
        traits = np.broadcast_arrays(self.quality, self.cost, boost)
        same = np.array([trait[..., None] == trait[..., None, :] for trait in traits])
        may_swap = (self.cost[:, :, None] > 0) & (Guarantee.ANONYMOUS in self.guarantees)
        self.twins = same.all(axis=0) & may_swap | np.eye(game.publishers, dtype=bool)

    def stable_crowds(self) -> list[Crowds]:
        """For each topic. One that the budget cuts short also gets what best responses reach."""
        irrelevant = (self.quality == 0) | (self.game.demand[:, None] == 0)
        start = np.where(irrelevant & (self.cost == 0), FREE, OPEN).astype(np.int8)
        stacks: list[States] = list(start[:, None])
        leaves: list[list[States]] = [[stack[:0]] for stack in stacks]
        while any(map(len, stacks)) and self.budget.left > 0:
            taken = [stack[-_BRANCHES_AT_ONCE:] for stack in stacks]
            topic, state = np.repeat(np.arange(len(taken)), list(map(len, taken))), np.concatenate(taken)
            topic, state, is_leaf = self._grow(topic, state)
            for active in np.flatnonzero(list(map(len, taken))).tolist():
                unfinished = state[(topic == active) & ~is_leaf]
                stacks[active] = np.concatenate((stacks[active][:-_BRANCHES_AT_ONCE], unfinished))
                leaves[active].append(state[(topic == active) & is_leaf])
        reached = self._settled(np.flatnonzero(list(map(len, stacks))))
        found = [self._crowds(t, np.concatenate(parts), reached.get(t)) for t, parts in enumerate(leaves)]
        return self._valued(found)

    def _joining(self, topic: Ints, crowd: Bools, also: Bools) -> tuple[Floats, Floats]:
        """Payoff and traffic (rows, publishers) of each member of `crowd`, and of each of `also` if it alone joined."""
        row, who = np.nonzero(also)
        plain = np.flatnonzero(crowd.any(axis=1))
        members, topics = crowd[np.concatenate((row, plain))], topic[np.concatenate((row, plain))]
        members[np.arange(len(row)), who] = True
        each = np.empty((2, *members.shape))
        for some in slices(len(members), self.game.publishers):
            ranked = self.game.crowd((self.quality[topics[some]] * members[some]).T)
            each[:, some] = ranked.earned().T, ranked.traffic.T
            self.budget.spend(self.work[members[some].sum(axis=1)].sum() + 20_000)
        found = np.zeros((2, *crowd.shape))
        found[:, plain] = each[:, len(row) :]
        found[:, row, who] = each[:, np.arange(len(row)), who]
        found *= self.game.demand[topic, None]
        return found[0] - self.cost[topic], found[1]

    def _bounded(self, topic: Ints, undecided: Bools) -> Bools:
        """For whom it is sure that none of those still open would help by joining."""
        if Guarantee.RIVALS_NEVER_HELP in self.guarantees:
            return np.ones_like(undecided)
        if Guarantee.WEAKER_NEVER_HELP in self.guarantees:
            return self.score[topic] >= (self.score[topic] * undecided).max(axis=1, keepdims=True)
        return undecided.sum(axis=1, keepdims=True) == undecided

    def _grow(self, topic: Ints, state: States) -> tuple[Ints, States, Bools]:
        """Settle whom the bounds settle, and split a branch on its strongest open publisher when that is nobody."""
        undecided, waiting, inside = state == OPEN, state == WAITING, state == IN
        bounded = self._bounded(topic, undecided)
        most, traffic = self._joining(topic, inside, undecided | waiting)
        state[bounded & (undecided & (most < -GAIN) | waiting & (most <= GAIN))] = OUT
        if Guarantee.HARMLESS_LOSERS in self.guarantees:
            state[undecided & (self.cost[topic] == 0) & (traffic <= GAIN) & (most <= GAIN)] = FREE
        alive = ~(inside & bounded & (most < -GAIN)).any(axis=1)
        topic, state, bounded, inside = topic[alive], state[alive], bounded[alive], inside[alive]

        undecided, waiting = state == OPEN, state == WAITING
        eager = bounded & (self._joining(topic, inside | undecided, waiting & bounded)[0] > GAIN)
        forced = undecided & eager
        # With nobody open the bounds are the payoffs, but only if they were taken that way.
        is_leaf = ~undecided.any(axis=1) & bounded.all(axis=1)
        state[forced] = IN
        alive = ~(waiting & eager).any(axis=1)
        splits = np.flatnonzero(alive & undecided.any(axis=1) & ~forced.any(axis=1))
        order = self.order[topic[splits]]
        first = order[np.arange(len(splits)), np.take_along_axis(undecided[splits], order, axis=1).argmax(axis=1)]
        without = np.where(self.twins[topic[splits], first] & undecided[splits], np.int8(WAITING), state[splits])
        state[splits, first] = IN
        parts = (topic[splits], topic[alive]), (without, state[alive]), (splits < 0, is_leaf[alive])
        return tuple(map(np.concatenate, parts))  # type: ignore[return-value]

    def _settled(self, topics: Ints) -> dict[int, Bools]:
        """Where best responses come to rest on each topic, taking turns from the strongest, and from the weakest."""
        topic, order = np.tile(topics, 2), np.vstack((self.order[topics], self.order[topics, ::-1]))
        inside, moving = self.cost[topic] == 0, np.arange(len(topic))
        for _ in range(_MOST_PASSES):
            payoff = self._joining(topic[moving], inside[moving], ~inside[moving])[0]
            moving = moving[np.where(inside[moving], payoff < -GAIN, payoff > GAIN).any(axis=1)]
            if not len(moving):
                break
            before = inside[moving]
            for who in order[moving].T:
                turn = who[:, None] == np.arange(self.game.publishers)
                payoff = self._joining(topic[moving], inside[moving] & ~turn, turn)[0][turn]
                inside[moving, who] = np.where(np.abs(payoff) > GAIN, payoff > 0, inside[moving, who])
            moving = moving[(before != inside[moving]).any(axis=1)]
        rests = ~np.isin(np.arange(len(topic)), moving)
        return {t: np.unique(inside[rests & (topic == t)], axis=0) for t in topics.tolist()}

    def _crowds(self, topic: int, leaves: States, reached: Bools | None) -> Crowds:
        inside, free = leaves == IN, leaves == FREE
        twins = self.twins[topic]
        classes = twins[(twins.sum(axis=1) > 1) & (twins.argmax(axis=1) == np.arange(len(twins)))]
        size = [math.prod(math.comb(alike.sum(), (row & alike).sum()) for alike in classes) for row in inside]
        if reached is not None:
            # One that was reached may be a swap of one that was found, so it counts only when there is no other.
            size += [int(not size)] * len(reached)
            inside, free = np.vstack((inside, reached)), np.vstack((free, reached & False))
        return Crowds(inside, free.astype(int), np.zeros(inside.shape, dtype=int), size, np.zeros(0), reached is None)

    def _valued(self, topics: list[Crowds]) -> list[Crowds]:
        """With their welfare."""
        inside, counts = np.concatenate([topic.inside for topic in topics]), [len(topic.inside) for topic in topics]
        topic, welfare = np.repeat(np.arange(len(topics)), counts), np.zeros(len(inside))
        for some in slices(len(inside), self.game.publishers):
            welfare[some] = self.game.crowd((self.quality[topic[some]] * inside[some]).T).welfare
        parts = np.split(welfare * self.game.demand[topic], np.cumsum(counts[:-1], dtype=int))
        return [topic._replace(welfare=part) for topic, part in zip(topics, parts, strict=True)]
