"""Exploration when users affect one another, after Mansour, Slivkins, Syrgkanis and Wu.

The recommender knows a signal s of the state and advises the joint choice a with chance x[s, a]. The advice is obeyed
when x is a Bayes correlated equilibrium, which is a set of linear constraints.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gtrank.basics import checks
from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.basics.errors import InputError
from gtrank.labs.incentives.priors import LARGEST, Pair

MOST_CELLS = 1_024
TOLERANCE = 1e-7


@dataclass(frozen=True)
class Stage:
    """What obeyed advice can do with some knowledge. Joint choices are numbered as in `numpy.ndindex`.

    States with the same entry in `signal` look alike to the recommender. `largest_chance` is the most often that each
    joint choice can be advised, over all states. `explorable` and the welfare-maximising `policy` have shape
    (states, joint choices).
    """

    signal: Ints
    largest_chance: Floats
    explorable: Bools
    policy: Floats
    welfare: float


@dataclass(frozen=True)
class JointExploration:
    """The stages until nothing more can be learned, and two benchmarks in which the state is known from the start.

    `published` is the best welfare when users know the state too; `forced` is the best when they must obey.
    """

    stages: tuple[Stage, ...]
    published: float
    forced: float


def explore_jointly(payoffs: ArrayLike, prior: ArrayLike | None = None) -> JointExploration:
    """Explore every joint choice that obeyed advice can reach, refine the signal by the payoffs seen, and repeat.

    `payoffs` has shape (states, choices of user 1, ..., choices of user n, n). `prior` weighs the states.
    Without it they are equally likely.
    """
    complaint = "payoffs must be numbers of shape (states, choices of user 1, ..., choices of user n, n)."
    table = checks.finite_array(payoffs, complaint, largest=LARGEST)
    if table.ndim < 3 or table.shape[-1] != table.ndim - 2 or table.size == 0:
        raise InputError(complaint)
    states, joint_choices = len(table), math.prod(table.shape[1:-1])
    if states * joint_choices > MOST_CELLS:
        raise InputError(f"States times joint choices must be at most {MOST_CELLS:,}, not {states * joint_choices:,}.")
    complaint = f"prior must hold {states} positive weights, one for each state."
    weights = np.ones(states) if prior is None else checks.finite_array(prior, complaint, largest=LARGEST)
    if weights.shape != (states,) or weights.min() <= 0:
        raise InputError(complaint)
    weights = weights / weights.sum()

    outcomes = table.reshape(states, joint_choices, -1)
    welfare, obedience = outcomes.sum(axis=2), _obedience(table)
    stages, signal = [], np.zeros(states, np.intp)
    while True:
        stages.append(_stage(signal, weights, welfare, obedience))
        seen = (outcomes * stages[-1].explorable[..., None]).reshape(states, -1)
        refined = np.unique(np.column_stack([signal, seen]), axis=0, return_inverse=True)[1].ravel()
        if refined.max() == signal.max():
            break
        signal = refined
    public = [(_best(welfare[[state]], obedience[:, [state]]) * welfare[state]).sum() for state in range(states)]
    return JointExploration(tuple(stages), float(weights @ public), float(weights @ welfare.max(axis=1)))


def crowding_game(first: Pair, second: Pair, crowding: Pair, handicap: float) -> Floats:
    """Two users each pick one of two places, whose qualities are each one of two values. Shape (4, 2, 2, 2).

    A place pays its quality, less its `crowding` when shared. The second place pays the second user `handicap` less.
    """
    payoffs = np.empty((4, 2, 2, 2))
    for state, quality in enumerate(itertools.product(first, second)):
        for choice in itertools.product(range(2), repeat=2):
            for user, place in enumerate(choice):
                cost = crowding[place] * (choice[0] == choice[1]) + handicap * (user == place == 1)
                payoffs[(state, *choice, user)] = quality[place] - cost
    return payoffs


def _obedience(payoffs: Floats) -> Floats:
    """For each (user, told, other), what obeying gains: shape (constraints, states, joint choices)."""
    rows = []
    for user in range(payoffs.shape[-1]):
        by_action = np.moveaxis(payoffs[..., user], user + 1, 0)
        for told, other in itertools.permutations(range(len(by_action)), 2):
            gain = np.zeros_like(by_action)
            gain[told] = by_action[told] - by_action[other]
            rows.append(np.moveaxis(gain, 0, user + 1).ravel())
    gains = np.reshape(rows, (len(rows), len(payoffs), payoffs[0, ..., 0].size))
    return gains / (np.abs(gains).max(initial=0) or 1)


def _stage(signal: Ints, weights: Floats, welfare: Floats, obedience: Floats) -> Stage:
    pooling = (signal == np.arange(signal.max() + 1)[:, None]) * weights
    welfare, obedience, chance = pooling @ welfare, pooling @ obedience, pooling.sum(axis=1)
    policy = _best(welfare, obedience)
    widest = [_best(np.outer(chance, target), obedience) for target in np.eye(welfare.shape[1])]
    explorable = np.max([policy, *widest], axis=0) > TOLERANCE
    # A mixture of obeyed policies is obeyed, so keep asking for any weight on what has not been reached.
    while (reached := (_best(1.0 * ~explorable, obedience) > TOLERANCE) & ~explorable).any():
        explorable |= reached
    largest = np.array([chance @ advice[:, joint] for joint, advice in enumerate(widest)])
    return Stage(signal, largest.round(12), explorable[signal], policy[signal], float((policy * welfare).sum()))


def _best(objective: Floats, obedience: Floats) -> Floats:
    """The obeyed x, shape (signals, joint choices), with the largest sum of objective * x."""
    from scipy.optimize import linprog

    signals, joint_choices = objective.shape
    result = linprog(
        -objective.ravel(),
        A_ub=-obedience.reshape(len(obedience), objective.size),
        b_ub=np.zeros(len(obedience)),
        A_eq=np.kron(np.eye(signals), np.ones(joint_choices)),
        b_eq=np.ones(signals),
        options={"maxiter": 100_000},  # the simplex method can cycle for ever
    )
    if not result.success:
        raise InputError("The payoffs or the prior differ too much in scale to solve; round them and try again.")
    return result.x.reshape(objective.shape).clip(0, 1) + 0.0
