"""One topic as a game of entry with tactics: each publisher stays away, or is there in one of its ways.

A branch holds the states that each publisher may still take. Where rivals never help, a state pays at most what it gets
when every rival is as weak as it may yet be, and at least what it gets when each is as strong. A state that is sure to
pay less than another is struck out, and when none is, the branch splits on its strongest undecided publisher.
"""

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Written, slices
from gtrank.model.game import Game
from gtrank.model.rankers import Guarantee
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure.topic_entry import Crowds

_BRANCHES_AT_ONCE = 8  # of each topic
_MOST_PASSES = 8
Branches = tuple[Ints, Bools, Bools]  # each one's topic, its states (rows, publishers, states), and who is free


class Entry:
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget, self.guarantees = game, budget, game.rules.guarantees
        self.documents, self.cost = (table.swapaxes(0, 1) for table in game.states)
        self.score = game.rules.scores(game.states[0]).swapaxes(0, 1)
        self.work = np.array([game.rules.work(game.publishers, size) for size in range(game.publishers + 1)])

    def stable_crowds(self) -> list[Crowds]:
        """For each topic. One that the budget cuts short also gets what best responses reach."""
        topics = np.arange(len(self.cost))
        waiting: Branches = topics, np.isfinite(self.cost), np.zeros(self.cost.shape[:2], dtype=bool)
        leaves = [_rows(waiting, topics[:0])]
        while len(waiting[0]) and self.budget.left > 0:
            later = (waiting[0][:, None] == topics)[::-1].cumsum(axis=0)[::-1]
            is_next = later[np.arange(len(later)), waiting[0]] <= _BRANCHES_AT_ONCE
            grown, finished = self._grow(*_rows(waiting, is_next))
            waiting = _together(_rows(waiting, ~is_next), grown)
            leaves.append(finished)
        cut_short = np.unique(waiting[0])
        found, reached = _together(*leaves), self._settled(cut_short)
        return [
            self._crowds(t, _rows(found, found[0] == t), _rows(reached, reached[0] == t), t in cut_short)
            for t in range(len(topics))
        ]

    def _beside(self, topic: Ints, rivals: Written, wanted: Bools) -> tuple[Floats, Floats]:
        """The payoff and the traffic of each `wanted` state, beside the others' documents (rows, publishers)."""
        row, who, state = np.nonzero(wanted & (self.documents[topic] != 0))
        found = np.zeros((2, *wanted.shape))
        for some in slices(len(row), self.game.publishers):
            place, crowds = (row[some], who[some], state[some]), rivals[row[some]].astype(self.documents.dtype)
            each = who[some], np.arange(len(crowds))
            crowds[each[::-1]] = self.documents[topic[place[0]], place[1], place[2]]
            ranked = self.game.crowd(np.ascontiguousarray(crowds.T))
            found[(0, *place)], found[(1, *place)] = ranked.earned()[each], ranked.traffic[each]
            self.budget.spend(2 * self.work[np.count_nonzero(crowds, axis=1)].sum() + 20_000)
        found *= self.game.demand[topic, None, None]
        return found[0] - self.cost[topic], found[1]

    def _bounded(self, topic: Ints, allowed: Bools, undecided: Bools) -> Bools:
        """For which states it is sure that no undecided rival would help by being stronger."""
        if Guarantee.RIVALS_NEVER_HELP in self.guarantees:
            return np.ones_like(allowed)
        if Guarantee.WEAKER_NEVER_HELP in self.guarantees:
            highest = (self.score[topic] * (allowed & undecided[..., None])).max(axis=(1, 2), keepdims=True)
            return (self.score[topic] >= highest) | (self.documents[topic] == 0)
        return (undecided.sum(axis=1, keepdims=True) == undecided)[..., None] | (self.documents[topic] == 0)

    def _grow(self, topic: Ints, allowed: Bools, free: Bools) -> tuple[Branches, Branches]:
        """The branches that these lead to, and those of them that are equilibria."""
        undecided, wanted = (allowed.sum(axis=2) > 1) & ~free, np.isfinite(self.cost[topic]) & ~free[..., None]
        weakest, strongest = (end * ~free for end in self.game.rules.spanning(self.documents[topic], allowed))
        bounded, (most, traffic) = self._bounded(topic, allowed, undecided), self._beside(topic, weakest, wanted)
        is_harmless = Guarantee.HARMLESS_LOSERS in self.guarantees
        most[~bounded & ~(is_harmless & (traffic <= GAIN))] = np.inf
        least = np.where(bounded, self._beside(topic, strongest, wanted & bounded)[0], -self.cost[topic])
        kept = allowed & (free[..., None] | (most >= least.max(axis=2, keepdims=True) - GAIN))

        # A loser is free only if it would still lose after any one rival's move, so without the strongest.
        costless = undecided & kept[..., 0] & ~(kept & ((self.cost[topic] > 0) | (traffic > GAIN))).any(axis=2)
        if is_harmless and costless.any():
            rest = weakest.copy()
            rest[np.arange(len(rest)), self.game.rules.scores(weakest.T).argmax(axis=0)] = 0
            costless &= (self._beside(topic, rest, kept & costless[..., None])[1] <= GAIN).all(axis=2)
        else:
            costless &= ~(kept & (self.documents[topic] != 0)).any(axis=2) | (self.game.demand[topic, None] == 0)

        alive, narrowed = kept.any(axis=2).all(axis=1), (kept != allowed).any(axis=(1, 2)) | costless.any(axis=1)
        now = topic, kept, free | costless
        splits = np.flatnonzero(alive & ~narrowed & undecided.any(axis=1))
        first = np.where(kept & undecided[..., None], self.score[topic], -1)[splits].max(axis=2).argmax(axis=1)
        row, state = np.nonzero(kept[splits, first])
        children = _rows(now, splits[row])
        children[1][np.arange(len(row)), first[row]] = state[:, None] == np.arange(kept.shape[2])
        return _together(children, _rows(now, alive & narrowed)), _rows(now, alive & ~narrowed & ~undecided.any(axis=1))

    def _settled(self, topics: Ints) -> Branches:
        """Where best responses come to rest on each topic, taking turns from the strongest, and from the weakest."""
        order = np.argsort(-self.score[topics].max(axis=2), axis=1, kind="stable")
        topic, order = np.tile(topics, 2), np.vstack((order, order[:, ::-1]))
        state, moving, everyone = (
            (self.cost[topic, :, 1] == 0).astype(int),
            np.arange(len(topic)),
            np.arange(self.game.publishers),
        )
        for _ in range(_MOST_PASSES):
            before, rows = state[moving], np.arange(len(moving))
            for who in order[moving].T if len(moving) else ():
                turn = (who[:, None] == everyone)[..., None] & np.isfinite(self.cost[topic[moving]])
                rivals = self.documents[topic[moving, None], everyone, state[moving]]
                pay, now = self._beside(topic[moving], rivals, turn)[0][rows, who], state[moving, who]
                state[moving, who] = np.where(pay.max(axis=1) > pay[rows, now] + GAIN, pay.argmax(axis=1), now)
            moving = moving[(before != state[moving]).any(axis=1)]
        rests = np.unique(np.delete(np.column_stack((topic, state)), moving, axis=0), axis=0)
        return rests[:, 0], rests[:, 1:, None] == np.arange(self.cost.shape[2]), rests[:, 1:] < 0

    def _crowds(self, topic: int, found: Branches, reached: Branches, is_cut_short: bool) -> Crowds:
        _, allowed, free = _together(found, reached)
        # One that was reached may be among those that were found, so it counts only when there is no other.
        size = [1] * len(found[0]) + [int(not len(found[0]))] * len(reached[0])
        inside, way = ~allowed[..., 0], allowed[..., 1:].argmax(axis=2)
        documents = self.documents[topic, np.arange(self.game.publishers), (1 + way) * inside]
        welfare = [self.game.crowd(documents[some].T).welfare for some in slices(len(size), self.game.publishers)]
        served = self.game.demand[topic] * np.concatenate([np.zeros(0), *welfare])
        return Crowds(inside, free * allowed[..., 1:].sum(axis=2), way, size, served, not is_cut_short)


def _rows(branches: Branches, rows: Ints | Bools) -> Branches:
    return branches[0][rows], branches[1][rows], branches[2][rows]


def _together(*parts: Branches) -> Branches:
    topic, allowed, free = map(np.concatenate, zip(*parts, strict=True))
    return topic, allowed, free
