"""The threshold policy when users see what some earlier users chose, after Bahar, Smorodinsky and Tennenholtz.

Users are numbered from 0 in order of arrival. `sees[t]` lists the earlier users whose choice user t sees.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.labs.incentives.priors import Pair
from gtrank.labs.incentives.threshold import Rewards, ThresholdPolicy, threshold_policy

MOST_USERS = 1_000
TOLERANCE = 1e-9
RECENT = 8
Network = Literal["none", "line", "tables", "critic", "friends", "everyone"]
# An explorer may be the first to try option 2; a held user is told option 1; an informed one, the best option known.
Role = Literal["explorer", "held", "informed"]
Sees = tuple[frozenset[int], ...]


@dataclass(frozen=True)
class Audit:
    """A policy as users on a network meet it, if everyone before them obeyed. One entry a user.

    `worth` is the least expected gain from obeying, over everything she may see and be told. `suspicion` is the
    largest chance, as she can work it out, that she is the first to try option 2.
    """

    roles: tuple[Role, ...]
    expected: Floats
    worth: Floats
    suspicion: Floats

    @property
    def refusers(self) -> list[int]:
        """The users who would sometimes do better by ignoring the advice."""
        return np.flatnonzero(self.worth < 0).tolist()

    @property
    def explorers(self) -> list[int]:
        return [user for user, role in enumerate(self.roles) if role == "explorer"]


@dataclass(frozen=True)
class ObservedExploration:
    """The threshold policy that ignores the network (`naive`), and one that every user on it obeys (`repaired`)."""

    sees: Sees
    policy: ThresholdPolicy
    naive: Audit
    repaired: Audit

    @property
    def cost(self) -> float:
        """The total reward that the repair gives up, against users who see nobody."""
        return round(float(self.naive.expected.sum() - self.repaired.expected.sum()), 9) + 0.0


def network(kind: Network, users: int, friends: int = 2, seed: int = 0) -> list[list[int]]:
    """Who sees whom. Tables seat four; the critic is the second user; friends are drawn from the most recent users."""
    random = np.random.default_rng(seed)
    rules: dict[str, Callable[[int], Iterable[int]]] = {
        "none": lambda user: [],
        "line": lambda user: range(user)[-1:],
        "tables": lambda user: range(user - user % 4, user),
        "critic": lambda user: range(user)[1:2],
        "friends": lambda user: random.permutation(range(user)[-RECENT:])[:friends].tolist(),
        "everyone": range,
    }
    return [sorted(rules[kind](user)) for user in range(users)]


def observed_exploration(prior1: Pair, prior2: Pair, sees: Sequence[Collection[int]]) -> ObservedExploration:
    """Audit the threshold policy on a network, and repair it. Priors are (low, high) ranges of uniform rewards.

    The repair is the best of a family of obeyed policies (see `repairs`); it need not be the best of all.
    """
    visible = _checked(sees)
    policy = threshold_policy(prior1, prior2, len(visible))
    plain: list[Role] = ["held"]
    plain += ["explorer"] * policy.explorers
    naive = audit(policy.rewards, _finished(plain, len(visible)), visible)
    if not naive.refusers:
        return ObservedExploration(visible, policy, naive, naive)
    audiences = np.bincount([seen for row in visible for seen in row], minlength=len(visible))
    # Whoever is seen by many makes a poor explorer, so try limits on an explorer's audience that double.
    limits = sorted({2 ** int(size).bit_length() - 1 for size in audiences}, reverse=True)
    candidates = {roles: None for limit in limits for roles in repairs(policy.rewards, visible, audiences <= limit)}
    best = max(candidates, key=lambda roles: round(_outcomes(policy.rewards, roles).total, 9))
    return ObservedExploration(visible, policy, naive, audit(policy.rewards, best, visible))


def repairs(rewards: Rewards, sees: Sees, eligible: Sequence[bool] | np.ndarray) -> Iterator[tuple[Role, ...]]:
    """Obeyed policies that stop exploring after one explorer, after two, and so on.

    An explorer sees only held users, so she learns nothing from them. Whoever sees one explorer and nobody informed is
    held: that explorer gains nothing on average from option 2, so her choice is no reason to leave option 1. Whoever
    sees more is informed, and the best option known is always obeyed.
    """
    roles: list[Role] = ["held"]
    threshold = rewards.first[0]
    for user in range(1, len(sees)):
        telling = [roles[seen] for seen in sees[user] if roles[seen] != "held"]
        if telling or not eligible[user]:
            roles.append("held" if telling in ([], ["explorer"]) else "informed")
            continue
        last, threshold = threshold, rewards.next_threshold(threshold, len(sees) - 1 - user)
        if threshold == last:
            return
        roles.append("explorer")
        yield _finished(roles, len(sees))


@dataclass(frozen=True)
class _Outcomes:
    """The cases that decide every choice: which explorer's band holds R1, if any, and whether R2 > R1.

    `chance`, `gain` = E[(R2 - R1) 1{case}] and `explorer` have one entry a case. `second` (cases, users) marks
    who takes option 2.
    """

    chance: Floats
    gain: Floats
    explorer: np.ndarray
    second: np.ndarray

    @property
    def total(self) -> float:
        return float(self.gain @ self.second.sum(axis=1))


def audit(rewards: Rewards, roles: tuple[Role, ...], sees: Sees) -> Audit:
    """Group the cases by what each user sees and is told, and take expectations within each group."""
    cases = _outcomes(rewards, roles)
    worth, suspicion = np.zeros((2, len(roles)))
    for user, seen in enumerate(sees):
        told = cases.second[:, user]
        views: dict[bytes, int] = {}
        groups = [views.setdefault(row.tobytes(), len(views)) for row in cases.second[:, [user, *seen]]]
        chance = np.bincount(groups, cases.chance)
        worth[user] = (np.bincount(groups, np.where(told, cases.gain, -cases.gain)) / chance).min()
        suspicion[user] = (np.bincount(groups, cases.chance * (cases.explorer == user)) / chance).max()
    worth[np.abs(worth) < TOLERANCE * max(1, *np.abs([*rewards.first, *rewards.second]))] = 0
    return Audit(roles, rewards.first_mean + cases.gain @ cases.second, worth, suspicion)


def _outcomes(rewards: Rewards, roles: tuple[Role, ...]) -> _Outcomes:
    users, low, rows = len(roles), rewards.first[0], []
    for user in [*(user for user, role in enumerate(roles) if role == "explorer"), users]:
        high = rewards.next_threshold(low, users - 1 - user) if user < users else rewards.first[1]
        wins, upside = rewards.second_wins(low, high), rewards.informed_gain(low, high)
        rows.append((wins, upside, user, True))
        rows.append(((high - low) / rewards.width - wins, rewards.trial_gain(low, high) - upside, user, False))
        low = high
    chance, gain, explorer, better = (np.array(part) for part in zip(*(r for r in rows if r[0] > 1e-13), strict=True))
    order, free = np.arange(users), np.array([role != "held" for role in roles])
    second = (order == explorer[:, None]) | (better[:, None] & (order > explorer[:, None]) & free)
    return _Outcomes(chance, gain, explorer, second)


def _finished(roles: Sequence[Role], users: int) -> tuple[Role, ...]:
    """Once exploring ends, everyone is told the best option known."""
    informed: Role = "informed"
    return (*roles, *[informed] * (users - len(roles)))


def _checked(sees: Sequence[Collection[int]]) -> Sees:
    if not isinstance(sees, Collection) or not 2 <= len(sees) <= MOST_USERS:
        raise InputError(f"sees must hold one list for each of 2 to {MOST_USERS:,} users.")
    for user, row in enumerate(sees):
        if not isinstance(row, Collection) or not all(isinstance(s, int | np.integer) and 0 <= s < user for s in row):
            raise InputError(f"sees[{user}] must list only earlier users, numbered from 0.")
    return tuple(frozenset(map(int, row)) for row in sees)
