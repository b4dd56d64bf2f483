"""One search, replayed from the user's replies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.labs.dialogue.planner import Engine, Move, Plan
from gtrank.labs.dialogue.search import Document, Search, State

SKIP = -1


@dataclass(frozen=True)
class Turn:
    """The engine's card in a state; a question has no documents. The reply is a sense, a place on screen, or SKIP."""

    state: State
    move: Move
    documents: dict[Document, float]
    reply: int | None


@dataclass(frozen=True)
class Conversation:
    """The turns so far. The last awaits a reply, unless the search is over: `found`, or with nothing left that fits."""

    search: Search
    turns: tuple[Turn, ...]
    found: Document | None = None

    @property
    def over(self) -> bool:
        return self.turns[-1].reply is not None

    @property
    def replies(self) -> tuple[int, ...]:
        return tuple(turn.reply for turn in self.turns if turn.reply is not None)

    @property
    def cost(self) -> float:
        """The cost of the cards that have had a reply."""
        return sum(1 if turn.documents else self.search.question_cost for turn in self.turns if turn.reply is not None)

    @property
    def beliefs(self) -> Floats:
        """The chance of each sense at each move, and once more after a hit, which leaves no doubt."""
        end = [np.eye(len(self.search.senses))[self.found.sense]] if self.found else []
        return np.array([*(self.search.belief(turn.state) for turn in self.turns), *end])

    @property
    def rankings(self) -> list[dict[Document, float]]:
        """The ranking at the last two moves at most; the end of the search counts as one."""
        rankings = [self.search.ranking(turn.state) for turn in self.turns[-2:]]
        if self.over:
            final = sorted(rankings[-1], key=lambda document: document != self.found)
            rankings.append({document: float(document == self.found) for document in final})
        return rankings[-2:]


def converse(plan: Plan, engine: Engine, replies: Sequence[int]) -> Conversation:
    """Replies count up to the first that does not fit its card, or the end of the search."""
    search, state = plan.search, plan.search.start
    turns: list[Turn] = []
    pending = iter(replies)
    while search.chance(state) > 0:
        move = plan.move(state, engine)
        documents = search.documents(state, move.card) if move.card else {}
        allowed = range(SKIP, len(documents)) if move.card else range(len(search.senses))
        reply = next(pending, None)
        turns.append(Turn(state, move, documents, reply if reply in allowed else None))
        if reply is None or reply not in allowed:
            break
        if move.card and reply != SKIP:
            return Conversation(search, tuple(turns), list(documents)[reply])
        state = state.after_skip(move.card) if move.card else state.after_answer(reply)
    return Conversation(search, tuple(turns))
