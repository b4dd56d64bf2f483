"""One arrangement of documents, or one lottery over arrangements, with every measure of it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from operator import getitem
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile, Strategies, combined, slices
from gtrank.basics.estimates import margin
from gtrank.model.documents import choice_names
from gtrank.model.game import Game
from gtrank.model.games import as_listed, game_of
from gtrank.model.measures import EDIT, Measures, exposure_gap, measure, measure_mixed, most_moved, scaled
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, as_shares

NOTICEABLE = 0.0005  # a smaller difference rounds to 0.0 percentage points, and counts as none
DRAWS = 1000
_MOST_AVERAGED, _NEGLIGIBLE = 5000, 1e-14  # profiles, and a chance


@dataclass(frozen=True)
class Outcome:
    """Who writes what, and what comes of it. `by_topic` is the satisfaction of each topic's readers.

    In a mixed equilibrium `strategies` is set, the measures are averages, and `profile` is a typical arrangement:
    of the likeliest, the one nearest the average welfare. Where they are too many to go through, robustness alone is
    simulated, and `robustness_margin` is half the width of its 95% interval.

    `payoff` is after costs. `exposure` is `clicks` plus `credit` for answers, and `out` the chance of staying out.
    """

    profile: Profile
    choices: tuple[str, ...]
    welfare: float
    available: float
    breadth: float
    robustness: float
    consistency: float
    exposure_gap: float
    payoff: tuple[float, ...]
    exposure: tuple[float, ...]
    shapley: tuple[float, ...]
    by_topic: tuple[float, ...]
    strategies: Strategies | None = None
    clicks: tuple[float, ...] = ()
    credit: tuple[float, ...] = ()
    out: tuple[float, ...] = ()
    robustness_margin: float = 0.0

    @property
    def profit(self) -> float:
        """The publishers' payoffs together."""
        return sum(self.payoff)


def outcomes(scenario: Scenario, game: Game, profiles: Ints, levels: Floats, edit: float = EDIT) -> list[Outcome]:
    """The outcome of each profile (rows, publishers) at its own level of randomness (rows)."""
    return _listed(scenario, profiles, measure(game, profiles, levels, edit))


def outcome_of(scenario: Scenario, profile: Profile, edit: float = EDIT) -> Outcome:
    game = game_of(scenario)
    return outcomes(scenario, game, np.array([profile]), np.array([game.randomness]), edit)[0]


def mixed_outcome(scenario: Scenario, strategies: Strategies, edit: float = EDIT) -> Outcome:
    """The average outcome when each publisher draws its choice independently."""
    game, chances = as_listed(game_of(scenario)), [np.array(strategy) for strategy in strategies]
    profiles, chance, is_drawn = _likely(game, chances)
    moved, welfare = np.empty((2, len(profiles)))
    for some in slices(len(profiles), game.cells):
        crowd = game.crowd(game.written(profiles[some]))
        moved[some] = most_moved(game, crowd, game.summed, np.full(len(profiles[some]), game.randomness), edit)
        welfare[some] = game.summed(crowd.welfare)
    mean = measure_mixed(game, chances, 1 - float(np.average(moved, weights=None if is_drawn else chance)))
    distance = np.abs(welfare - mean.welfare).round(9)
    typical = np.lexsort((*game.order.applied(profiles).T[::-1], distance, -chance.round(9)))[:1]
    found = _listed(scenario, profiles[typical], mean, strategies)[0]
    return replace(found, robustness_margin=margin(moved)) if is_drawn else found


def _likely(game: Game, chances: Sequence[Floats]) -> tuple[Ints, Floats, bool]:
    """Every profile that can occur, each with its chance; or, of too many, a seeded sample."""
    used = [np.flatnonzero(chance > _NEGLIGIBLE) for chance in chances]
    if is_drawn := math.prod(map(len, used)) > _MOST_AVERAGED:
        rng, order = np.random.default_rng(0), game.order
        ordered = (chances[i][order.choices(k, len(chances[i]))] for k, i in enumerate(order.publishers))
        profiles = order.restored(np.column_stack([rng.choice(len(chance), DRAWS, p=chance) for chance in ordered]))
    else:
        profiles = combined(used, np.arange(math.prod(map(len, used)))).T
    return profiles, np.prod([chance[made] for chance, made in zip(chances, profiles.T, strict=True)], axis=0), is_drawn


def replayed(outcome: Outcome, scenario: Scenario, edit: float = EDIT) -> Outcome:
    """The same choices measured again: under another ranker before anyone adapts, or for another edit."""
    if outcome.strategies:
        return mixed_outcome(scenario, outcome.strategies, edit)
    return outcome_of(scenario, outcome.profile, edit)


def for_edit(outcome: Outcome, scenario: Scenario, edit: float) -> Outcome:
    """An outcome that was measured for the usual edit, for this one."""
    return outcome if edit == EDIT else replayed(outcome, scenario, edit)


def welfare_again(outcome: Outcome, scenario: Scenario) -> float:
    """The welfare of `replayed`, without the time that the other measures take."""
    if outcome.strategies:
        return replayed(outcome, scenario).welfare
    return float(as_shares(game_of(scenario).values(np.array([outcome.profile]))[1])[0])


def _listed(scenario: Scenario, profiles: Ints, m: Measures, strategies: Strategies | None = None) -> list[Outcome]:
    names = choice_names(scenario)
    gap = exposure_gap(m.exposure, m.shapley)
    numbers = as_shares(np.array([m.welfare, m.available, m.breadth, m.robustness, m.consistency, gap])).tolist()
    rows = list(_rows(profiles))
    choices = {profile: tuple(map(getitem, names, profile)) for profile in set(rows)}
    first = map(_rows, (m.payoff, m.exposure, m.shapley, m.by_topic))
    last = map(_rows, (m.clicks, m.exposure - m.clicks, m.out))
    return list(map(Outcome, rows, map(choices.get, rows), *numbers, *first, repeat(strategies), *last))


def _rows(table: Floats | Ints) -> Iterator[tuple[Any, ...]]:
    return zip(*table.T.tolist(), strict=True)


def movers(before: Outcome, after: Outcome, twins: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The publishers who choose differently, apart from swaps of identical ones and those who win next to nothing."""
    differ = {i for i, (old, new) in enumerate(zip(before.profile, after.profile, strict=True)) if old != new}
    active = {i for i in differ if max(before.exposure[i], after.exposure[i]) > NOTICEABLE}
    return tuple(sorted(without_swaps(active, before.profile, after.profile, twins)))


def without_swaps(publishers: set[int], before: Profile, after: Profile, twins: Sequence[Sequence[int]]) -> set[int]:
    """These publishers, less the identical ones among them who only trade places."""
    classes = ([i for i in members if i in publishers and before[i] != after[i]] for members in twins)
    return publishers.difference(*(c for c in classes if sorted(before[i] for i in c) == sorted(after[i] for i in c)))


def traffic_shares(outcome: Outcome) -> tuple[Floats, Floats]:
    """Each publisher's share of all the traffic, and its fair share."""
    return scaled(np.array(outcome.exposure)), scaled(np.array(outcome.shapley))


@dataclass(frozen=True)
class Move:
    """The payoff of each choice of one publisher while the others stay put; in a wide market, of those in its menu."""

    publisher: int
    choice: int
    offers: Mapping[int, float]

    @property
    def best(self) -> int:
        """Its best choice; the present one when nothing else pays more."""
        return max(self.offers, key=self.offers.__getitem__) if self.gain else self.choice

    @property
    def gain(self) -> float:
        gain = max(self.offers.values()) - self.offers[self.choice]
        return gain if gain > GAIN else 0.0


def moves(scenario: Scenario, profile: Profile, *others: Profile) -> tuple[Move, ...]:
    """The offers are sure to include each publisher's choices in `others`."""
    game = game_of(scenario)
    return tuple(
        Move(i, choice, game.menu(profile, i, [other[i] for other in others])) for i, choice in enumerate(profile)
    )


def is_profile(scenario: Scenario, profile: Sequence[int]) -> bool:
    """Whether these choices exist in this scenario."""
    names = choice_names(scenario)
    return len(profile) == len(names) and all(0 <= c < len(menu) for c, menu in zip(profile, names, strict=True))


def is_equilibrium(scenario: Scenario, profile: Profile) -> bool:
    return is_profile(scenario, profile) and not any(move.gain for move in moves(scenario, profile))
