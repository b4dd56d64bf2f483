"""Any profile that a researcher chooses, pure or mixed: reading it, and what comes of it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import Move, Outcome, mixed_outcome, moves, outcome_of
from gtrank.analysis.market.solution import outcome_keys
from gtrank.basics import checks
from gtrank.basics.arrays import Floats, Profile, Strategies, combined
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.version import __version__
from gtrank.basics.wording import how_many, listed
from gtrank.model.documents import choice_names, named
from gtrank.model.faults import MOST_CHOICES
from gtrank.model.games import as_listed, game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import CELLS_AN_EFFORT, EFFORT
from gtrank.solvers.size import has_logit

Choice = str | int
Strategy = Choice | Mapping[Any, float] | Sequence[float]
Chosen = Sequence[Strategy] | Mapping[str, Strategy]
Chances = list[dict[int, float]]  # for each publisher, the chance of each choice that it may make
_ROUNDING = 1e-6  # by which chances may miss a sum of 1


def read_profile(scenario: Scenario, given: Chosen) -> Chances:
    """`given` has a strategy for each publisher, in order or by name."""
    names = scenario.publisher_names
    if isinstance(given, Mapping):
        for name in (name for name in given if name not in names):
            raise InputError(f"The profile names {quoted(name)}, who is not a publisher{nearest(name, names)}.")
        if missing := [quoted(name) for name in names if name not in given]:
            raise InputError(f"The profile has no choice for {listed(missing, 4)}.")
        given = [given[name] for name in names]
    if isinstance(given, str) or not isinstance(given, Sequence | np.ndarray) or len(given) != len(names):
        raise InputError(
            f"A profile is a list with a choice for each of the {len(names)} publishers, or a dict by name."
        )
    everyone = zip(map(quoted, names), choice_names(scenario), given, strict=True)
    return [_strategy(*each) for each in everyone]


def _strategy(who: str, names: Sequence[str], given: object) -> dict[int, float]:
    if isinstance(given, Mapping):
        choices, given = [_choice(who, names, choice) for choice in given], list(given.values())
    elif isinstance(given, list | tuple | np.ndarray):
        if len(given) != len(names):
            raise InputError(f"A list of chances for {who} needs one for each of its {len(names):,} choices.")
        choices = list(range(len(names)))
    else:
        return {_choice(who, names, given): 1.0}
    if len(set(choices)) < len(choices):
        raise InputError(f"The chances of {who} give one choice twice, by name and by number; keep one.")
    complaint = f"The chances of {who} must be numbers from 0 to 1"
    chances = checks.finite_array(given, f"{complaint}.", (1,)).tolist()
    if min(chances, default=0) < -GAIN:
        raise InputError(f"{complaint}, not {min(chances):g}.")
    if abs((total := math.fsum(chances)) - 1) > _ROUNDING:
        raise InputError(f"The chances of {who} must add up to 1, not {total:.9g}.")
    return {choice: chance / total for choice, chance in zip(choices, chances, strict=True) if chance > 0}


def _choice(who: str, names: Sequence[str], given: object) -> int:
    if isinstance(given, Integral):
        return checks.whole(f"The number of a choice of {who}", given, 0, len(names) - 1)
    if not isinstance(given, str):
        raise InputError(f"A choice of {who} must be a name or a whole number, not {quoted(given)}.")
    first = list(islice(names, MOST_CHOICES + 1))  # all of them, unless a page may cover any of many topics
    if given not in names:
        advice = nearest(given, first) or f"; its first choices are {listed(map(quoted, first[:4]))}"
        raise InputError(f"Publisher {who} has no choice {quoted(given)}{advice}.")
    if len(alike := [number for number, name in enumerate(first) if name == given]) > 1:
        raise InputError(
            f"Several choices of {who} are named {quoted(given)}; use {listed(map(str, alike), last='or')}."
        )
    return names.index(given)


def as_pure(chances: Chances) -> Profile | None:
    """None where anyone mixes."""
    return None if any(len(each) > 1 for each in chances) else tuple(choice for each in chances for choice in each)


def as_strategies(scenario: Scenario, chances: Chances) -> Strategies:
    sizes = as_listed(game_of(scenario)).shape
    return tuple(tuple(each.get(c, 0.0) for c in range(size)) for each, size in zip(chances, sizes, strict=True))


@dataclass(frozen=True)
class Evaluation:
    """`outcome` has the measures. The rest have an entry for each publisher, while the others stay as they are.

    `offers` holds the payoff of each choice, by name; where choices are too many to list, of those worth a look.
    `regrets` are what each would gain by its best reply.
    """

    scenario: Scenario
    outcome: Outcome
    offers: tuple[dict[str, float], ...]
    best_replies: tuple[str, ...]
    regrets: tuple[float, ...]

    @property
    def welfare(self) -> float:
        return self.outcome.welfare

    @property
    def payoff(self) -> tuple[float, ...]:
        return self.outcome.payoff

    @property
    def is_equilibrium(self) -> bool:
        return not any(self.regrets)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        head = {"version": __version__, "title": self.scenario.title, "publishers": list(self.scenario.publisher_names)}
        replies = {"offers": list(map(dict, self.offers)), "best_replies": list(self.best_replies)}
        regrets = {"regrets": list(self.regrets), "is_equilibrium": self.is_equilibrium}
        return head | outcome_keys(self.scenario, self.outcome) | replies | regrets


def evaluate(scenario: Scenario, profile: Chosen) -> Evaluation:
    """The payoffs and measures of a profile, with each publisher's best reply and regret.

    `profile` has a strategy for each publisher, as a list or as a dict by name. A strategy is a choice's name or its
    number from 0, a dict of choices and their chances, or a list with a chance for every choice.
    """
    chances = read_profile(scenario, profile)
    if pure := as_pure(chances):
        found = moves(scenario, pure)
        outcome, regrets = outcome_of(scenario, pure), [move.gain for move in found]
    else:
        strategies = as_strategies(scenario, chances)
        paid = _expected_offers(scenario, tuple(map(np.array, strategies)))
        likeliest = (max(each, key=each.__getitem__) for each in chances)
        found = tuple(Move(i, choice, dict(enumerate(paid[i].tolist()))) for i, choice in enumerate(likeliest))
        gains = (float(offers.max() - offers @ strategy) for offers, strategy in zip(paid, strategies, strict=True))
        outcome, regrets = mixed_outcome(scenario, strategies), [gain if gain > GAIN else 0.0 for gain in gains]
    names = choice_names(scenario)
    offers = tuple({names[move.publisher][choice]: pay for choice, pay in move.offers.items()} for move in found)
    return Evaluation(scenario, outcome, offers, named(scenario, [move.best for move in found]), tuple(regrets))


def _expected_offers(scenario: Scenario, strategies: tuple[Floats, ...]) -> list[Floats]:
    """From the topics' tables where they are in reach, or else from every profile that can occur."""
    game = as_listed(game_of(scenario))
    if has_logit(scenario, EFFORT):
        return game.mixed_offers(strategies)[0]
    used = [np.flatnonzero(strategy) for strategy in strategies]
    if (count := math.prod(map(len, used))) > CELLS_AN_EFFORT / (game.pass_cells * game.cell_cost):
        raise InputError(
            f"These strategies combine in {how_many(count)} ways, too many to average in a market this large; "
            "let fewer publishers mix, or over fewer choices."
        )
    profiles = combined(used, np.arange(count))
    weights = np.prod([strategy[made] for strategy, made in zip(strategies, profiles, strict=True)], axis=0)
    return [weights @ game.offers(profiles.T, publisher) for publisher in range(game.publishers)]
