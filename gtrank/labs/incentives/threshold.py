"""The threshold policy of Kremer, Mansour and Perry, for two options whose rewards are drawn once."""

import math
from dataclasses import dataclass

import numpy as np

from gtrank.basics import checks
from gtrank.basics.arrays import Floats
from gtrank.labs.incentives.priors import Pair, uniform_prior

MOST_USERS = 100_000


@dataclass(frozen=True)
class Rewards:
    """R1, the option tried first, is uniform on `first`; R2 is uniform on `second`, with mean m.

    Methods that take `low` and `high` integrate over low < R1 <= high, a band inside `first`.
    """

    first: Pair
    second: Pair

    @property
    def first_mean(self) -> float:
        return sum(self.first) / 2

    @property
    def second_mean(self) -> float:
        return sum(self.second) / 2

    @property
    def width(self) -> float:
        return self.first[1] - self.first[0]

    def clip(self, threshold: float) -> float:
        return min(max(threshold, self.first[0]), self.first[1])

    def trial_gain(self, low: float, high: float) -> float:
        """E[(m - R1) 1{band}]: what trying option 2 adds for the user who tries it."""
        return (high - low) * (self.second_mean - (low + high) / 2) / self.width

    def informed_gain(self, low: float, high: float) -> float:
        """E[(R2 - R1)+ 1{band}]: what knowing both rewards adds for each later user."""
        return (self._upside(low, 2) - self._upside(high, 2)) / 2 / self.width

    def second_wins(self, low: float, high: float) -> float:
        """P(R2 > R1, band)."""
        return (self._upside(low, 1) - self._upside(high, 1)) / self.width

    def cap(self, later_users: int) -> float:
        """The R1 above which a trial no longer pays: the root c of later_users E[(R2 - c)+] = c - m."""
        low, high = self.second
        return high - (high - low) / (1 + math.sqrt(1 + later_users))

    def next_threshold(self, last: float, later_users: int) -> float:
        """The i at which E[(R1 - m) 1{last < R1 <= i}] = E[(R2 - R1)+ 1{R1 <= last}], held to the cap."""
        if self.second_mean <= self.first[0]:
            return last
        gain = self.informed_gain(self.first[0], last)
        obeyed = self.second_mean + math.sqrt((last - self.second_mean) ** 2 + 2 * self.width * gain)
        return max(last, self.clip(min(obeyed, self.cap(later_users))))

    def expected(self, thresholds: list[float]) -> Floats:
        """Each user's expected reward, when user t tries option 2 first for R1 between thresholds t - 1 and t."""
        lowest = self.first[0]
        bands = zip([lowest, *thresholds], thresholds, strict=False)
        gains = [self.trial_gain(*band) + self.informed_gain(lowest, band[0]) for band in bands]
        return self.first_mean + np.array(gains)

    def single_trial(self, threshold: float, users: int) -> Floats:
        """Each user's expected reward, when only the second user ever explores."""
        return self.expected([self.first[0]] + [self.clip(threshold)] * (users - 1))

    def _upside(self, level: float, power: int) -> float:
        """E[((R2 - level)+) ^ power]."""
        low, high = self.second
        above = max(high - level, 0.0) ** (power + 1) - max(low - level, 0.0) ** (power + 1)
        return above / (power + 1) / (high - low)


@dataclass(frozen=True)
class ThresholdPolicy:
    """The best policy that every user obeys, beside two benchmarks. Arrays have one entry a user.

    `favourite` is the option (0 or 1) with the higher prior mean; it plays the part of R1 in `rewards`.
    User t explores when R1 lies in (thresholds[t - 1], thresholds[t]].
    """

    rewards: Rewards
    favourite: int
    thresholds: Floats
    obedient: Floats
    transparent: Floats
    forced: Floats

    @property
    def possible(self) -> bool:
        """Whether any result at the favourite would make a user try the other option."""
        return self.rewards.second_mean > self.rewards.first[0]

    @property
    def slack(self) -> Floats:
        """E[(R2 - R1) 1{told option 2}]. The slack when told option 1 is larger by E R1 - m."""
        return self.obedient - self.rewards.first_mean

    @property
    def explorers(self) -> int:
        """How many users may be the one who explores. They follow the first user without a gap."""
        return int((np.diff(self.thresholds) > 0).sum())

    def tried(self, threshold: float) -> float:
        """P(R1 <= threshold)."""
        return (self.rewards.clip(threshold) - self.rewards.first[0]) / self.rewards.width

    def missed(self, threshold: float) -> float:
        """The chance that option 2 is the better one and stays untried, when trials stop at this threshold."""
        return self.rewards.second_wins(self.rewards.clip(threshold), self.rewards.first[1])


def threshold_policy(prior1: Pair, prior2: Pair, users: int) -> ThresholdPolicy:
    """Solve the game for rewards that are uniform on the (low, high) ranges `prior1` and `prior2`."""
    ranges = uniform_prior("prior1", prior1), uniform_prior("prior2", prior2)
    users = checks.whole("users", users, 2, MOST_USERS)
    favourite = int(sum(ranges[1]) > sum(ranges[0]))
    rewards = Rewards(ranges[favourite], ranges[1 - favourite])
    thresholds = [rewards.first[0]]
    for user in range(2, users + 1):
        thresholds.append(rewards.next_threshold(thresholds[-1], users - user))
    # A planner who can force may also do better by starting with the less promising option.
    orders = rewards, Rewards(rewards.second, rewards.first)
    forced = max((order.single_trial(order.cap(users - 2), users) for order in orders), key=lambda r: round(r.sum(), 9))
    transparent = rewards.single_trial(rewards.second_mean, users)
    return ThresholdPolicy(rewards, favourite, np.array(thresholds), rewards.expected(thresholds), transparent, forced)
