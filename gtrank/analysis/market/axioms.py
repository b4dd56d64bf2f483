"""A ranker checked against Ben-Porat and Tennenholtz's requirements, on one market.

They are about who comes first: boosts and appeal count, and later positions and answers bear only on stability.
"""

import math
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, TIE
from gtrank.solvers.budget import Budget, Progress, silent
from gtrank.solvers.dynamics import best_responses
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.result import Certainty

FAIRNESS = ("no_zeros", "equals", "independent", "leader")
REQUIREMENTS = (*FAIRNESS, "efficient", "always_shows", "stable")
MOST_CHECKED = 4096  # combinations of relevance on one topic; past it, that many are drawn
_FULLY_DRAWN = 12  # publishers; with more, fewer are drawn, as each is compared with every other
_EFFORT = 0.3


@dataclass(frozen=True)
class Breach:
    """An arrangement, and the topic on which it breaks a requirement."""

    profile: Profile
    topic: int
    relevance: tuple[float, ...]
    shares: tuple[float, ...]


@dataclass(frozen=True)
class Audit:
    """`holds` is None for a requirement that was not broken in a partial check. `chase` is a best-response cycle."""

    scenario: Scenario
    holds: dict[str, bool | None]
    breaches: dict[str, Breach]
    chase: tuple[Profile, ...]


def audit(scenario: Scenario, progress: Progress = silent) -> Audit:
    given, rng = game_of(scenario), np.random.default_rng(0)
    game, order = given.in_order, given.order
    breaches: dict[str, Breach] = {}
    topics = np.flatnonzero(game.demand).tolist()
    for topic in topics:
        profiles = _arrangements(game, topic, rng)
        # Beside the topic itself, the best on any other is enough to show whether the ranker looks at other topics.
        pages = (documents[made] for documents, made in zip(game.documents, profiles.T, strict=True))
        pair = np.array([np.c_[page[:, topic], np.delete(page, topic, 1).max(axis=1, initial=0)] for page in pages])
        column, shares = pair[..., 0].real, game.rules.first(pair[..., 0], game.randomness)
        in_company = game.rules.first(pair, game.randomness)[..., 0]
        for name, broken in _broken(column, shares, in_company).items():
            if name not in breaches and broken.any():
                row = np.flatnonzero(broken)[(column[:, broken] > TIE).sum(axis=0).argmin()]  # the simplest example
                found = (tuple(order.by_publisher(values[:, row]).tolist()) for values in (column, shares))
                breaches[name] = Breach(tuple(order.restored(profiles[row]).tolist()), order.topics[topic], *found)
        progress(topic / len(game.demand))
    whole = all(math.prod(map(len, _choices(game, topic))) <= MOST_CHECKED for topic in topics)
    holds = {name: False if name in breaches else whole or None for name in REQUIREMENTS}
    pure = equilibria(given, Certainty.ANY, Budget(_EFFORT, progress))
    holds["stable"] = True if pure.count else False if pure.complete else None
    chase: tuple[Profile, ...] = ()
    if not pure.count and (path := best_responses(game, tuple(game.strongest().tolist()), 500)).cycle_from is not None:
        chase = tuple(map(tuple, order.restored(path.profiles[path.cycle_from :]).tolist()))
    return Audit(scenario, holds, breaches, chase)


def _arrangements(game: Game, topic: int, rng: np.random.Generator) -> Ints:
    """One profile for each combination of relevances on a topic, or a sample of them."""
    choices = _choices(game, topic)
    if math.prod(map(len, choices)) > MOST_CHECKED:
        rows = int(MOST_CHECKED * min(1, _FULLY_DRAWN / game.publishers) ** 2)
        drawn = np.stack([rng.choice(allowed, rows) for allowed in choices], axis=1)
        # In every other row all but a few offer their least, which gives examples that are short enough to read.
        is_drawn = (rng.random(drawn.shape) < 3 / game.publishers) | (np.arange(rows)[:, None] % 2 == 0)
        return np.where(is_drawn, drawn, [allowed[0] for allowed in choices])
    return np.stack([grid.ravel() for grid in np.meshgrid(*choices, indexing="ij")], axis=1)


def _broken(relevance: Floats, shares: Floats, in_company: Floats) -> dict[str, Bools]:
    """For each requirement, which columns of `relevance` (publishers, columns) break it."""
    top, shown = relevance.max(axis=0), shares.sum(axis=0)
    leads = relevance >= top - TIE
    alike = np.abs(relevance[:, None] - relevance) <= TIE
    least_leader = np.where(leads, shares, np.inf).min(axis=0)
    return {
        "no_zeros": ((relevance <= TIE) & (shares > 0)).any(axis=0),
        "equals": (alike & (np.abs(shares[:, None] - shares) > GAIN)).any(axis=(0, 1)),
        "independent": (np.abs(shares - in_company) > GAIN).any(axis=0),
        "leader": (~leads & (shares >= least_leader)).any(axis=0),
        "efficient": np.abs(shown - top) > GAIN,
        "always_shows": (top > TIE) & (shown < 1 - GAIN),
    }


def _choices(game: Game, topic: int) -> list[Ints]:
    """For each publisher, one choice for each relevance that it can have on the topic."""
    return [np.unique(documents[:, topic], return_index=True)[1] for documents in game.documents]
