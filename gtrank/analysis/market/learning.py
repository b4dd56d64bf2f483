"""What stands in for an equilibrium where none is known: the later rounds of no-regret learning."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import Outcome, outcomes
from gtrank.model.games import game_of
from gtrank.model.measures import exposure_gap
from gtrank.model.scenario import Scenario
from gtrank.solvers import dynamics
from gtrank.solvers.budget import Progress, silent

SEED = 0
FEWEST_ROUNDS, MOST_ROUNDS, MOST_MEASURED = 6, 120, 12
_WORK, _WORK_A_DECISION = 7e6, 3000  # cells in all, for about a second; and what a decision takes however small


@dataclass(frozen=True)
class Learned:
    """`sample` is spread evenly over the second half of the `rounds`."""

    rounds: int
    sample: tuple[Outcome, ...]


def learned(scenario: Scenario, progress: Progress = silent) -> Learned:
    """Regret matching from each publisher's strongest page, for fewer rounds the larger the market."""
    game = game_of(scenario)
    ordered, tried = game.in_order, max(game.ways if scenario.is_wide else game.shape)
    work = game.publishers * (_WORK_A_DECISION + game.cells * game.cell_cost * tried)
    rounds = int(np.clip(_WORK / work, FEWEST_ROUNDS, MOST_ROUNDS))
    path = dynamics.learning(
        ordered, tuple(ordered.strongest().tolist()), rounds, np.random.default_rng(SEED), progress
    )
    picked = np.linspace(rounds // 2 + 1, rounds, min(MOST_MEASURED, rounds // 2)).round().astype(int)
    profiles = game.order.restored(path.profiles[picked])
    return Learned(rounds, tuple(outcomes(scenario, game, profiles, np.full(len(picked), game.randomness))))


def averaged(sample: Sequence[Outcome]) -> Outcome | None:
    """The mean measures, with the choices of the one nearest the mean welfare."""
    if len(sample) < 2:
        return next(iter(sample), None)
    names = (field.name for field in fields(Outcome) if field.name not in ("profile", "choices", "strategies"))
    mean = {name: np.mean([getattr(outcome, name) for outcome in sample], axis=0) for name in names}
    mean["exposure_gap"] = exposure_gap(mean["exposure"], mean["shapley"])
    typical = min(sample, key=lambda outcome: abs(outcome.welfare - mean["welfare"]))
    values: dict[str, Any] = {name: tuple(v.tolist()) if v.ndim else float(v) for name, v in mean.items()}
    return replace(typical, **values)
