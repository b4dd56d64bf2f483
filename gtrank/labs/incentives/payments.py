"""Paying users to explore, after Frazier, Kempe, Kleinberg and Kleinberg. Rewards and payments are discounted sums."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from gtrank.basics import checks
from gtrank.basics.arrays import Floats
from gtrank.labs.incentives.priors import Pair, beta_prior

MOST_PATIENT = 0.99
TOLERANCE = 1e-6
_REFINEMENTS = 5


@dataclass(frozen=True)
class PaymentFrontier:
    """Corners of the best trade-off between payments and reward, from paying nothing to the optimal policy.

    Each corner is optimal for its payment. Tossing a coin between two corners reaches the line that joins them.
    """

    payments: Floats
    rewards: Floats

    @property
    def unpaid(self) -> float:
        return float(self.rewards[0])

    @property
    def optimum(self) -> float:
        return float(self.rewards[-1])

    @property
    def full_price(self) -> float:
        """What the optimal policy pays."""
        return float(self.payments[-1])

    def share(self, budget: float) -> float:
        """The share of the optimal reward that payments of `budget` times that reward can buy."""
        budget = checks.number("budget", budget, 0, 1)
        return float(np.interp(budget * self.optimum, self.payments, self.rewards)) / self.optimum


def guaranteed_share(budget: float, discount: float) -> float:
    """The boundary rho of sqrt(budget) + sqrt(1 - rho) = sqrt(discount). Both shares are of the optimal reward.

    Any lower share can be had in every instance, and no higher one can.
    """
    budget, discount = checks.number("budget", budget, 0, 1), checks.number("discount", discount, 0, 1)
    return 1 - max(0.0, math.sqrt(discount) - math.sqrt(budget)) ** 2


def payment_frontier(known: float, prior: Pair, discount: float) -> PaymentFrontier:
    """An option known to pay `known` on average, against one with a Beta `prior`. Users see all past rewards.

    A user takes the unknown option when paid what she expects to lose by it. A corner maximises reward - price *
    payments; each new price is the slope between two neighbouring corners.
    """
    known, prior = checks.number("known", known, 0, 1), beta_prior("prior", prior)
    discount = checks.number("discount", discount, 0, MOST_PATIENT)
    # The two prices stand for "never pay" and "pay whatever helps, but nothing on a tie".
    corners = _solve(known, prior, discount, np.array([1e12, 1e-9]))
    tried: set[float] = set()
    for _ in range(_REFINEMENTS):
        steps = np.diff(corners, axis=0)
        prices = {rise / run for run, rise in steps if run > TOLERANCE and rise > TOLERANCE} - tried
        if not prices:
            break
        tried |= prices
        corners = np.unique(np.vstack([corners, _solve(known, prior, discount, np.array(sorted(prices)))]), axis=0)
    return PaymentFrontier(*np.unique(corners, axis=0).T)


def _depth(discount: float) -> int:
    """After n samples the mean has a deviation below 1 / (2 sqrt n), so knowing it gains half that a round at most."""
    return next(n for n in itertools.count(1) if discount**n / (1 - discount) / (4 * math.sqrt(n)) < TOLERANCE)


def _solve(known: float, prior: Pair, discount: float, prices: Floats) -> Floats:
    """Backward induction over (samples, successes). Returns (payments, reward) for each price.

    The known option teaches nothing, so a policy that takes it once takes it for ever.
    """
    depth, settled = _depth(discount), known / (1 - discount)
    final = np.maximum((prior[0] + np.arange(depth + 1)) / (sum(prior) + depth), known) / (1 - discount)
    reward = np.repeat(final[:, None], len(prices), axis=1)
    paid = np.zeros_like(reward)
    for samples in reversed(range(depth)):
        mean = (prior[0] + np.arange(samples + 1)[:, None]) / (sum(prior) + samples)
        up, down = discount * mean, discount * (1 - mean)
        reward = mean + up * reward[1:] + down * reward[:-1]
        paid = (known - mean).round(12).clip(0) + up * paid[1:] + down * paid[:-1]
        stop = reward - prices * paid < settled
        reward[stop], paid[stop] = settled, 0.0
    return np.column_stack([paid[0], reward[0]]).round(9)
