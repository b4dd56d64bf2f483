"""Who chooses differently in one result than in another, and the payoffs behind it.

Publishers and choices are matched by name, so the two scenarios may differ in any way.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.analysis.market.outcome import NOTICEABLE, Move, Outcome, moves, without_swaps
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.model.documents import choice_names, is_out
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN

FEW = 12  # publishers or topics; a market with more is large, and its reports lead with what matters most
_RuleCause = Literal["ranker", "randomness", "reward", "attention", "answer", "boost", "detection"]
_MarketCause = Literal["demand", "quality", "documents", "topics", "publishers", "cost", "tactics"]
Cause = Literal[_RuleCause, _MarketCause]


@dataclass(frozen=True)
class Shown:
    """A scenario and one of its equilibria, pure or mixed."""

    scenario: Scenario
    outcome: Outcome

    @staticmethod
    def worst_of(solution: Solution) -> "Shown | None":
        return Shown(solution.scenario, solution.worst) if solution.worst else None


@dataclass(frozen=True)
class Mover:
    """A publisher that has `left` one choice and `taken` another.

    It `earns` the one payoff, and `would_earn` the other by going back alone; None when that choice is gone. Both are
    after costs, which are `cost` and `would_cost`. It is `drawn` when the move would pay even if the others had stayed
    where they were. `traffic` is its exposure now. `publisher` and `choice` are positions in the later scenario, and
    `old_choice` in the earlier one, where the publisher is `old_publisher`.
    """

    name: str
    left: str
    taken: str
    earns: float
    would_earn: float | None
    drawn: bool
    traffic: float
    cost: float
    would_cost: float
    enters: bool
    leaves: bool
    publisher: int
    choice: int
    old_publisher: int
    old_choice: int

    @property
    def is_first(self) -> bool:
        """Whether it had a reason to move before anyone else did."""
        return self.drawn or self.would_earn is None


@dataclass(frozen=True)
class Change:
    """`causes` is what differs between the scenarios. `movers` has first movers first, then runs from the best paid,
    or in a large market from the one whose traffic changes most.

    `restless` is whoever gains most by leaving the earlier arrangement, under the later rules; None if it is stable.
    When the earlier equilibrium is mixed, a mover has `left` the best of the choices that it no longer draws.
    When the later one is mixed there are no movers, and `remixed` says whether any chance differs.
    """

    before: Shown
    after: Shown
    causes: tuple[Cause, ...]
    movers: tuple[Mover, ...]
    joined: tuple[int, ...]
    gone: tuple[str, ...]
    restless: Move | None
    remixed: bool

    @property
    def moves_anyone(self) -> bool:
        return bool(self.movers or self.joined or self.gone or self.remixed)

    @property
    def is_reshuffled(self) -> bool:
        """Whether any choice differs, an idle publisher's included."""
        return not self.after.outcome.strategies and _chances(self.before) != _chances(self.after)


def is_same_market(old: Scenario, new: Scenario) -> bool:
    """Whether one can be an edit of the other: names were only added or only removed."""
    lists = [(old.publisher_names, new.publisher_names), (old.topic_names, new.topic_names), *_item_names(old, new)]
    lists.append((tuple(tactic.name for tactic in old.tactics), tuple(tactic.name for tactic in new.tactics)))
    return all({*a} <= {*b} or {*b} <= {*a} for a, b in lists)


def _item_names(old: Scenario, new: Scenario) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Before and after, for each publisher that is in both."""
    earlier, later = ({p.name: p.item_names for p in s.publishers} for s in (old, new))
    return [(items, later[name]) for name, items in earlier.items() if name in later]


def change_between(before: Shown, after: Shown) -> Change:
    old, new = before.scenario, after.scenario
    earlier, later = _chances(before), _chances(after)
    if earlier == later and not after.outcome.strategies:
        return Change(before, after, causes(old, new), (), (), (), None, False)
    names, now = choice_names(new), after.outcome.profile
    # Newcomers, and those whose choice is gone, are put where they are now.
    chosen = dict(zip(old.publisher_names, before.outcome.choices, strict=True))
    unmoved = tuple(
        menu.index(chosen[name]) if chosen.get(name) in menu else choice
        for name, menu, choice in zip(new.publisher_names, names, now, strict=True)
    )
    urges = moves(new, unmoved, now)
    restless = max(urges, key=lambda move: move.gain)
    is_mixed = bool(after.outcome.strategies)
    return Change(
        before,
        after,
        causes(old, new),
        () if is_mixed else _movers(before, after, unmoved, urges),
        tuple(i for i, name in enumerate(new.publisher_names) if name not in earlier),
        tuple(name for name in earlier if name not in later),
        restless if restless.gain and not before.outcome.strategies else None,
        is_mixed and any(_differ(earlier[name], later[name]) for name in earlier.keys() & later.keys()),
    )


def _chances(shown: Shown) -> dict[str, dict[str, float]]:
    """For each publisher, the chance of each choice that it ever makes."""
    scenario, outcome = shown.scenario, shown.outcome
    if not outcome.strategies:
        return {name: {choice: 1.0} for name, choice in zip(scenario.publisher_names, outcome.choices, strict=True)}
    strategies = zip(scenario.publisher_names, choice_names(scenario), outcome.strategies, strict=True)
    return {
        name: {choice: chance for choice, chance in zip(choices, chances, strict=True) if chance}
        for name, choices, chances in strategies
    }


def _differ(old: dict[str, float], new: dict[str, float]) -> bool:
    return any(abs(old.get(choice, 0) - new.get(choice, 0)) >= NOTICEABLE for choice in old | new)


def _movers(before: Shown, after: Shown, unmoved: Profile, urges: Sequence[Move]) -> tuple[Mover, ...]:
    """Left out are identical publishers who only trade places, and those who pay and win next to nothing."""
    scenario, outcome, earlier = after.scenario, after.outcome, _chances(before)
    traffic = dict(zip(before.scenario.publisher_names, before.outcome.exposure, strict=True))
    paying = {p.name for p in (*before.scenario.publishers, *scenario.publishers) if p.may_leave}
    active = {
        i
        for i, name in enumerate(scenario.publisher_names)
        if name in traffic and (max(traffic[name], outcome.exposure[i]) > NOTICEABLE or name in paying)
    }
    game = game_of(scenario)
    if not before.outcome.strategies:
        active = without_swaps(active, unmoved, outcome.profile, game.twins)
    found = [mover for i in sorted(active) if (mover := _mover(before, after, game, earlier, urges[i]))]

    def weight(mover: Mover) -> float:
        return abs(mover.traffic - traffic[mover.name]) if game.publishers > FEW else mover.earns

    return tuple(sorted(found, key=lambda mover: (not mover.is_first, -round(weight(mover), 9))))


def _mover(before: Shown, after: Shown, game: Game, earlier: dict[str, dict[str, float]], urge: Move) -> Mover | None:
    old, new, now, i = before.scenario, after.scenario, after.outcome.profile, urge.publisher
    name, taken, names = new.publisher_names[i], after.outcome.choices[i], choice_names(new)[i]
    if not (dropped := [choice for choice in earlier[name] if choice != taken]):
        return None
    still = {choice: names.index(choice) for choice in dropped if choice in names}
    offers = game.menu(now, i, still.values())
    _, left = max((offers[still[choice]] if choice in still else -math.inf, choice) for choice in dropped)
    cost, would_cost = game.spent(np.array([now, (*now[:i], still.get(left, now[i]), *now[i + 1 :])]))[:, i].tolist()
    was = old.publisher_names.index(name)
    old_choice = choice_names(old)[was].index(left)
    return Mover(
        name,
        left,
        taken,
        earns=offers[now[i]],
        would_earn=offers[still[left]] if left in still else None,
        drawn=not before.outcome.strategies and urge.offers[now[i]] > urge.offers[urge.choice] + GAIN,
        traffic=after.outcome.exposure[i],
        cost=cost,
        would_cost=would_cost,
        enters=is_out(old, was, old_choice),
        leaves=is_out(new, i, now[i]),
        publisher=i,
        choice=now[i],
        old_publisher=was,
        old_choice=old_choice,
    )


def causes(old: Scenario, new: Scenario) -> tuple[Cause, ...]:
    same_topics, same_publishers = old.topic_names == new.topic_names, old.publisher_names == new.publisher_names
    same_items = all(a == b for a, b in _item_names(old, new))
    same_documents = same_items and (old.kind, old.documents) == (new.kind, new.documents)
    pairs = list(zip(old.publishers, new.publishers, strict=True)) if same_publishers else []
    differs: dict[Cause, bool] = {
        "ranker": old.ranker.name != new.ranker.name,
        "randomness": old.ranker.name == new.ranker.name and old.ranker.randomness_used != new.ranker.randomness_used,
        "reward": old.reward != new.reward,
        "demand": same_topics and old.topics != new.topics,
        "quality": same_topics and same_documents and any(a.rows != b.rows for a, b in pairs),
        "documents": not same_documents,
        "topics": not same_topics,
        "publishers": not same_publishers,
        "attention": old.attention != new.attention
        and np.round(old.attention_shares, 12).tolist() != np.round(new.attention_shares, 12).tolist(),
        "answer": old.answer != new.answer and bool(old.answer.share or new.answer.share),
        "boost": any(a.boost != b.boost for a, b in pairs),
        "cost": same_topics and any(a.costs != b.costs for a, b in pairs),
        "tactics": old.tactics != new.tactics or any(old.ways(a) != new.ways(b) for a, b in pairs),
        "detection": old.has_appeal and new.has_appeal and old.detection != new.detection,
    }
    return tuple(cause for cause, changed in differs.items() if changed)
