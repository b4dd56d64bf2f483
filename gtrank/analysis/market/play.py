"""Publishers adapting step by step, on their own or against a player, and two populations of them evolving."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, is_equilibrium, outcome_of
from gtrank.basics.arrays import Ints, Profile, Strategies
from gtrank.basics.errors import InputError
from gtrank.model.documents import named
from gtrank.model.edits import changed
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.levers import CREDIT
from gtrank.model.measures import potential
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import as_shares
from gtrank.solvers import dynamics
from gtrank.solvers.budget import Progress, silent
from gtrank.solvers.table import payoff_table, regret

Rule = Literal["best_response", "fictitious_play", "no_regret"]
Kind = Literal[Rule, "replicator"]
MOST_MOVES = 120  # or this many for each publisher, if that is more:
MOVES_EACH = 10
ROUNDS = 120
_QUICK_ROUND = 1e5  # cells
REPLICATOR_ROUNDS = 400
MOST_REPLICATED = 300  # choices of a publisher


@dataclass(frozen=True)
class Step:
    """As much of an Outcome as a run needs; the other measures would take far longer than the play."""

    profile: Profile
    choices: tuple[str, ...]
    welfare: float
    payoff: tuple[float, ...]


@dataclass(frozen=True)
class Run:
    """`steps` begins with the start. `regret` is for the two kinds of learning, one entry a step."""

    scenario: Scenario
    rule: Rule
    steps: tuple[Step, ...]
    settled: bool
    cycle_from: int | None
    potential: tuple[float, ...]
    regret: tuple[float, ...]
    seed: int

    @property
    def mean_welfare(self) -> float:
        return sum(step.welfare for step in self.steps) / len(self.steps)


@dataclass(frozen=True)
class Populations:
    """Each of two publishers as a population, in which a choice spreads as fast as it pays more than the average.

    `shares[k][i][c]` is the part of population i that makes choice c after k rounds, and `welfare[k]` what readers
    then get. `regret` is the most that a member would gain on its population's average by its best choice, at the end.
    """

    scenario: Scenario
    shares: tuple[Strategies, ...]
    welfare: tuple[float, ...]
    regret: float

    @property
    def settled(self) -> bool:
        """Whether the end is an equilibrium, to within a gain too small to show."""
        return self.regret < NOTICEABLE

    @property
    def mean_welfare(self) -> float:
        return sum(self.welfare) / len(self.welfare)


def _steps(scenario: Scenario, game: Game, profiles: Ints) -> tuple[Step, ...]:
    payoff, welfare = game.values(profiles)
    rows = zip(profiles.tolist(), as_shares(welfare).tolist(), payoff.tolist(), strict=True)
    return tuple(Step(tuple(profile), named(scenario, profile), value, tuple(pay)) for profile, value, pay in rows)


def is_quick(scenario: Scenario, rule: Rule) -> bool:
    """Whether a run takes no more than a few seconds."""
    game = game_of(scenario)
    return rule == "best_response" or game.publishers * game.cells * game.cell_cost <= _QUICK_ROUND


def first_instinct(scenario: Scenario) -> Profile:
    """The page with which each publisher would serve readers best if it had no rivals, whatever it costs."""
    game = game_of(scenario)
    return tuple(game.order.restored(game.in_order.strongest()).tolist())


def with_potential(scenario: Scenario) -> Scenario:
    """The nearest rules that have an exact potential: the Shapley ranker, pay by the visit, and no credit."""
    return CREDIT.apply(changed(scenario.with_ranker("shapley"), ("reward",), "exposure"), 0)


def run(
    scenario: Scenario, start: Profile, rule: Rule, seed: int = 0, progress: Progress = silent, most: int = 0
) -> Run:
    """For `most` steps at most, or else the usual number."""
    game = game_of(scenario)
    start = tuple(game.order.applied(start).tolist())
    if rule == "best_response":
        path = dynamics.best_responses(
            game.in_order, start, most or max(MOST_MOVES, MOVES_EACH * game.publishers), progress
        )
    else:
        rng = np.random.default_rng(seed) if rule == "no_regret" else None
        path = dynamics.learning(game.in_order, start, most or ROUNDS, rng, progress)
    profiles = game.order.restored(path.profiles)
    steps = _steps(scenario, game, profiles)
    return Run(
        scenario,
        rule,
        steps,
        is_equilibrium(scenario, steps[-1].profile),
        path.cycle_from,
        tuple(potential(game, profiles).tolist()),
        () if path.regret is None else tuple(path.regret.tolist()),
        seed,
    )


def why_no_replicator(scenario: Scenario) -> str:
    """Nothing where `replicator` applies."""
    if (publishers := len(scenario.publishers)) != 2:
        return f"Replicator dynamics needs exactly two publishers, and this market has {publishers}."
    if (choices := max(game_of(scenario).shape)) > MOST_REPLICATED:
        return (
            f"Replicator dynamics takes up to {MOST_REPLICATED} choices a publisher, and here one has {choices:,}; "
            "reduce the topics, the tactics or the choices of document."
        )
    return ""


def replicator(scenario: Scenario, start: Profile) -> Populations:
    """Half of each population begins on its choice in `start`, and the other half spread evenly over all choices.

    Time is continuous. In a round, a choice that pays 0.01 more than its population's average grows by about 1%.
    """
    if reason := why_no_replicator(scenario):
        raise InputError(reason)
    table = payoff_table(game_of(scenario))
    begun = tuple(
        (np.eye(size)[choice] + 1 / size) / 2 for size, choice in zip(table.welfare.shape, start, strict=True)
    )
    first, second = dynamics.replicator(table.payoff, begun, REPLICATOR_ROUNDS)
    welfare = as_shares(((first @ table.welfare) * second).sum(axis=1))
    shares = zip(map(tuple, first.tolist()), map(tuple, second.tolist()), strict=True)
    return Populations(
        scenario, tuple(shares), tuple(welfare.tolist()), max(0.0, regret(table, (first[-1], second[-1])))
    )


def against_rivals(scenario: Scenario, player: int, choices: Sequence[int]) -> tuple[Outcome, ...]:
    """The start, then one outcome a round: the player makes its choice, and each rival in turn its best reply."""
    played = [_start(scenario)]
    for choice in choices:
        played.append(_round(scenario, played[-1].profile, player, choice))
    return tuple(played)


@lru_cache(maxsize=64)
def _start(scenario: Scenario) -> Outcome:
    return outcome_of(scenario, first_instinct(scenario))


@lru_cache(maxsize=512)  # a page asks for every round again after each move
def _round(scenario: Scenario, before: Profile, player: int, choice: int) -> Outcome:
    game = game_of(scenario)
    profile = game.order.applied((*before[:player], choice, *before[player + 1 :])).tolist()
    for place, rival in enumerate(game.order.publishers):
        if rival != player:
            profile[place] = dynamics.best_reply(game.in_order, tuple(profile), place)
    return outcome_of(scenario, tuple(game.order.restored(profile).tolist()))
