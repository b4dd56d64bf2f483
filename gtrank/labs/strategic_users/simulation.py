"""The repeated game, round by round: show an item, see her response, update by Bayes' rule."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gtrank.basics import checks
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.basics.estimates import margins
from gtrank.labs.strategic_users.platform import Platform, log_chances

MAX_ROUNDS = 100_000
MAX_RUNS = 100_000
MAX_DRAWS = 50_000_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """Means over the runs at the start of each round. A margin is half the width of the mean's 95% interval.

    `belief` and `belief_margin` have shape (rounds, models), `feed` (rounds, items), and the click rates (rounds,).
    """

    belief: Floats
    belief_margin: Floats
    feed: Floats
    click_rate: Floats
    click_rate_margin: Floats
    runs: int
    seed: int


def simulate(
    platform: Platform, clicks: Iterable[int], rounds: int = 300, runs: int = 400, seed: int = 0
) -> Simulation:
    """Play from an even belief, with a user who clicks the items in `clicks` and no others."""
    checks.whole("The rounds", rounds, 1, MAX_ROUNDS)
    checks.whole("The runs", runs, 2, MAX_RUNS)
    checks.whole("The seed", seed, 0, 2**32)
    if rounds * runs > MAX_DRAWS:
        raise InputError(f"Rounds times runs must be at most {MAX_DRAWS:,}.")
    clicked, rates = platform.mask(clicks, "clicks"), np.asarray(platform.models)
    evidence = log_chances(rates, clicked).T
    generator = np.random.default_rng(seed)
    scores = np.zeros((runs, len(rates)))
    means, halves = np.empty((2, rounds, len(rates) + 1))
    feeds = np.empty((rounds, platform.items))
    for turn in range(rounds):
        belief = np.exp(scores - scores.max(axis=1, keepdims=True))
        belief /= belief.sum(axis=1, keepdims=True)
        feed = platform.feed(belief @ rates)
        tracked = np.column_stack([belief, feed @ clicked])
        means[turn], halves[turn], feeds[turn] = tracked.mean(axis=0), margins(tracked), feed.mean(axis=0)
        scores += evidence[(feed.cumsum(axis=1)[:, :-1] < generator.random((runs, 1))).sum(axis=1)]
    return Simulation(means[:, :-1], halves[:, :-1], feeds, means[:, -1], halves[:, -1], runs, seed)
