"""The best policy, and the two that never ask."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from gtrank.labs.dialogue.recursion import Values, solve, splits
from gtrank.labs.dialogue.search import TOLERANCE, Counts, Search, State

Engine = Literal["best", "prp", "likeliest"]
Policy = Literal["ask first", "show, then ask", "never ask"]
POLICIES: tuple[Policy, ...] = ("never ask", "show, then ask", "ask first")


@dataclass(frozen=True)
class Move:
    """A results card, or None for a question, with the least expected cost from here on after each kind of card.

    `ask_cost` is infinite when no question is left.
    """

    card: Counts | None
    show_cost: float
    ask_cost: float


@dataclass(frozen=True)
class Plan:
    """The least expected cost of a search, the kind of policy that reaches it, and the cost of two simpler engines."""

    expected_cost: float
    policy: Policy
    prp_cost: float
    likeliest_sense_cost: float
    search: Search = field(repr=False)
    _values: Values = field(repr=False, compare=False)

    @property
    def costs(self) -> dict[Engine, float]:
        return {"best": self.expected_cost, "prp": self.prp_cost, "likeliest": self.likeliest_sense_cost}

    def move(self, state: State, engine: Engine = "best") -> Move:
        """What an engine plays in a possible state. The best one asks only when that is strictly cheaper."""
        search, chance = self.search, self.search.chance(state)
        left = tuple(len(sense) - seen for sense, seen in zip(search.senses, state.shown, strict=True))
        costs = {
            card: 1 + self._values.at(state.after_skip(card)) / chance
            for card in splits(min(search.screen, sum(left)), left)
        }
        show, ask = min(costs.values()), math.inf
        if sum(state.answers) < search.questions:
            later = sum(self._values.at(state.after_answer(sense)) for sense in range(len(left)))
            ask = search.question_cost + later / chance
        if engine != "best":
            return Move((prp_card if engine == "prp" else likeliest_card)(search, state), show, ask)
        if ask < show - TOLERANCE:
            return Move(None, show, ask)
        cheapest = (card for card, cost in costs.items() if cost <= show + TOLERANCE)
        best = min(cheapest, key=lambda card: round(search.chance(state.after_skip(card)) / chance, 12))
        return Move(best, show, ask)


def plan(senses: Sequence[Sequence[float]], question_cost: float = 1, accuracy: float = 1, screen: int = 1) -> Plan:
    """The policy of least expected cost for an ambiguous query, found exactly.

    `senses` holds each sense's list of document probabilities, which sum to 1 overall. A screen of `screen` results
    costs 1 and ends the search on a hit. A question costs `question_cost` and is answered rightly with chance
    `accuracy`. The engine asks at most four questions.
    """
    search = Search(senses, question_cost, accuracy, screen)
    values = solve(search, np.array([search.question_cost]))
    policy = POLICIES[policy_numbers(values)[0]]
    best, prp, likeliest = (round(float(cost), 12) for cost in (values.best[0], values.never, _likeliest_cost(search)))
    return Plan(best, policy, prp, likeliest, search, values)


def policy_numbers(values: Values) -> list[int]:
    """For each question cost, the place of the best policy in POLICIES."""
    return np.where(values.asks_first, 2, values.asks_ever).tolist()


def prp_card(search: Search, state: State) -> Counts:
    """Best result first: the likeliest documents, whatever their sense."""
    first = [document.sense for document in search.ranking(state)][: search.screen]
    return tuple(first.count(sense) for sense in range(len(search.senses)))


def likeliest_card(search: Search, state: State) -> Counts:
    """Act as if the likeliest sense were certain. Only when it runs out does the next one fill the screen."""
    card = [0] * len(search.senses)
    for sense in np.argsort(-search.belief(state).round(12), kind="stable"):
        card[sense] = min(search.screen - sum(card), len(search.senses[sense]) - state.shown[sense])
    return tuple(card)


def _likeliest_cost(search: Search) -> float:
    """The expected number of screens: the sum of each screen's chance of being needed."""
    state, cost = search.start, 0.0
    while (chance := search.chance(state)) > 0:
        state, cost = state.after_skip(likeliest_card(search, state)), cost + chance
    return cost
