"""The black-box reduction and the detail-free algorithm of Mansour, Slivkins and Syrgkanis, simulated."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gtrank.basics import checks
from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import InputError
from gtrank.labs.incentives.bandits import Algorithm, Greedy, ThompsonSampling
from gtrank.labs.incentives.evidence import score
from gtrank.labs.incentives.priors import LARGEST, SMALLEST
from gtrank.labs.incentives.records import Curve, RegretRecord, SlackRecord
from gtrank.labs.incentives.schedule import Obstacle, Sampling, safe_phase_length, sampling_stage
from gtrank.solvers.budget import Progress, part_of, silent

MOST_OPTIONS = 10
MOST_CONTEXTS = 5
MOST_SAMPLES = 1_000
MOST_SPLIT_SAMPLES = 200
MOST_ROUNDS = 100_000
MOST_RUNS = 20_000
MOST_DRAWS = 200_000_000


@dataclass(frozen=True)
class Simulation:
    """Bayesian regret of an incentive-aware policy, of full transparency, and of the algorithm obeyed by force.

    `order[context, rank]` is the option of that prior rank. Each rank gets `first_samples` samples: rank 1 at once, the
    others as in `sampling`. `slack` is measured in each later phase. With an `obstacle`, only the benchmarks are run.
    """

    order: Ints
    transparent: Curve
    forced: Curve
    first_samples: int
    obstacle: Obstacle | None = None
    sampling: tuple[Sampling, ...] = ()
    phase_length: int | None = None
    regret: Curve | None = None
    slack: Curve | None = None

    @property
    def sampling_ends(self) -> list[int]:
        """The last round of the sampling of each rank. It may lie beyond the horizon."""
        lengths = [1, *(stage.length for stage in self.sampling)]
        return [self.first_samples * sum(lengths[: rank + 1]) for rank in range(len(lengths))]


class _World:
    """True means drawn from the priors, shape (runs, contexts, options), and the tallies of the rewards seen."""

    def __init__(self, priors: Floats, horizon: int, runs: int, seed: int, progress: Progress) -> None:
        self.priors, self.runs = priors, runs
        self.contexts, self.options, _ = priors.shape
        self.random = np.random.default_rng(seed)
        self.means = self.random.beta(priors[..., 0], priors[..., 1], (runs, self.contexts, self.options))
        self.gaps = self.means.max(axis=2, keepdims=True) - self.means
        self.hits, self.counts = np.zeros((2, *self.means.shape))
        self.rows = np.arange(runs * self.contexts).reshape(runs, self.contexts)
        self.regret = RegretRecord(horizon, runs, progress)
        self._strength = priors.sum(axis=2)
        self._alone = np.zeros(runs, np.intp)

    def posterior_means(self) -> Floats:
        return (self.priors[..., 0] + self.hits) / (self._strength + self.counts)

    def arrivals(self) -> Ints:
        """The context of the next user in each run."""
        return self._alone if self.contexts == 1 else self.random.integers(self.contexts, size=self.runs)

    def serve_one(self, contexts: Ints, options: Ints) -> tuple[Floats, Floats]:
        """One user in each run takes an option. Returns her reward and her regret."""
        cells = (self.rows[:, 0] + contexts) * self.options + options
        rewards = (self.random.random(self.runs) < self.means.take(cells)).astype(float)
        self.hits.ravel()[cells] += rewards
        self.counts.ravel()[cells] += 1
        return rewards, self.gaps.take(cells)

    def serve_many(self, users: int, options: Ints | int) -> tuple[Floats, Floats, Floats]:
        """Users take their context's option. Returns successes and counts (runs, contexts), and regret a user."""
        cells = self.rows * self.options + options
        shares = np.full(self.contexts, 1 / self.contexts)
        counts = self.random.multinomial(min(users, self.regret.horizon), shares, self.runs)
        hits = self.random.binomial(counts, self.means.take(cells))
        self.hits.ravel()[cells] += hits
        self.counts.ravel()[cells] += counts
        return hits.astype(float), counts.astype(float), self.gaps.take(cells).mean(axis=1)


def black_box_reduction(
    priors: ArrayLike,
    algorithm: Algorithm = ThompsonSampling,
    *,
    samples: int = 5,
    horizon: int = 2_000,
    phase_length: int | None = None,
    runs: int = 400,
    seed: int = 0,
    progress: Progress | None = None,
) -> Simulation:
    """Sample the options in prior order, then give one random round of each phase to `algorithm`.

    `priors` holds one Beta (a, b) pair an option, or one such list for each of several equally common contexts.
    `samples` is the average number of first samples an option and context. Every stage uses `phase_length` when it is
    given, and otherwise a length that users are proved to obey.
    """
    if not callable(algorithm):
        raise InputError("algorithm must be a subclass of Bandit, such as ThompsonSampling or UCB.")
    priors, order, world = _prepare(priors, samples, horizon, phase_length, runs, seed, progress)
    benchmarks = order, _alone(world(0), Greedy), _alone(world(1), algorithm), samples * len(priors)
    sampling = sampling_stage(priors, samples, phase_length)
    if isinstance(sampling, Obstacle):
        return Simulation(*benchmarks, sampling)
    length = phase_length or safe_phase_length(priors, samples)
    if isinstance(length, Obstacle):
        return Simulation(*benchmarks, length)
    town = world(2)
    _sample(town, samples * len(priors), sampling, averages=False)
    slack = _wrap(town, algorithm, length)
    return Simulation(*benchmarks, None, sampling, length, town.regret.curve(), slack)


def detail_free(
    priors: ArrayLike,
    *,
    samples: int = 100,
    horizon: int = 2_000,
    phase_length: int | None = None,
    runs: int = 400,
    seed: int = 0,
    progress: Progress | None = None,
) -> Simulation:
    """Sample the options using averages in place of posteriors, then race them. The benchmark is Thompson sampling.

    An option drops out once its average of n samples trails the leader's by more than sqrt(ln horizon / n).
    `phase_length` applies to the sampling stage. Users obey the race only when `samples` is large enough.
    """
    priors, order, world = _prepare(priors, samples, horizon, phase_length, runs, seed, progress)
    if len(priors) > 1:
        raise InputError("The detail-free algorithm takes one context: give one (a, b) pair an option.")
    benchmarks = order, _alone(world(0), Greedy), _alone(world(1), ThompsonSampling), samples
    sampling = sampling_stage(priors, samples, phase_length, averages=True)
    if isinstance(sampling, Obstacle):
        return Simulation(*benchmarks, sampling)
    town = world(2)
    slack = _race(town, _sample(town, samples, sampling, averages=True)[:, 0], samples)
    return Simulation(*benchmarks, None, sampling, town.options, town.regret.curve(), slack)


def _prepare(
    priors: ArrayLike, samples: int, horizon: int, length: int | None, runs: int, seed: int, progress: Progress | None
) -> tuple[Floats, Ints, Callable[[int], _World]]:
    """Check the arguments. Returns the priors by rank, the ranking, and a maker of three worlds with the same means."""
    complaint = (
        f"priors must hold a Beta (a, b) pair of positive numbers for each of 2 to {MOST_OPTIONS} options, "
        f"or one such list for each of up to {MOST_CONTEXTS} contexts."
    )
    table = checks.finite_array(priors, complaint, largest=LARGEST)
    table = table[None] if table.ndim == 2 else table
    if table.ndim != 3 or table.shape[2] != 2 or (table < SMALLEST).any():
        raise InputError(complaint)
    if not (1 <= len(table) <= MOST_CONTEXTS and 2 <= table.shape[1] <= MOST_OPTIONS):
        raise InputError(complaint)
    checks.whole("samples", samples, 1, MOST_SAMPLES if len(table) == 1 else MOST_SPLIT_SAMPLES // len(table))
    checks.whole("horizon", horizon, 2, MOST_ROUNDS)
    checks.whole("runs", runs, 2, min(MOST_RUNS, MOST_DRAWS // horizon))
    checks.whole("seed", seed, 0, checks.LARGEST_SEED)
    if length is not None:
        checks.whole("phase_length", length, 1, MOST_ROUNDS)
    order = np.argsort(-score(table[..., 0], table.sum(axis=2)), axis=1, kind="stable")
    ranked = np.take_along_axis(table, order[..., None], axis=1)

    def world(part: int) -> _World:
        return _World(ranked, horizon, runs, seed, part_of(progress or silent, part / 3, 1 / 3))

    return ranked, order, world


def _alone(world: _World, algorithm: Algorithm) -> Curve:
    bandit = algorithm(world.priors, world.runs, world.random)
    while not world.regret.finished:
        contexts = world.arrivals()
        options = _checked(bandit.choose(contexts), world)
        rewards, regret = world.serve_one(contexts, options)
        bandit.learn(contexts, options, rewards)
        world.regret.spend(1, regret)
    return world.regret.curve()


def _checked(choice: ArrayLike, world: _World) -> Ints:
    options = np.asarray(choice)
    is_one_a_run = options.shape == (world.runs,) and options.dtype.kind == "i"
    if not is_one_a_run or options.min() < 0 or options.max() >= world.options:
        raise InputError(f"The algorithm must choose one whole number from 0 to {world.options - 1} for each run.")
    return options


def _sample(world: _World, samples: int, stages: tuple[Sampling, ...], *, averages: bool) -> Floats:
    """The sampling stage. Returns the successes in each option's first samples, shape (runs, contexts, options).

    Honest advice in this stage rests on those samples alone, which is what makes its slack exact.
    """
    a, strength = world.priors[..., 0], world.priors.sum(axis=2)
    scores = np.broadcast_to(score(a, strength), world.means.shape).copy()
    first_hits = np.zeros_like(scores)
    for rank, length in enumerate([1, *(stage.length for stage in stages)]):
        honest = world.serve_many(samples * (length - 1), scores.argmax(axis=2))[2]
        hits, counts, exploring = world.serve_many(samples, rank)
        world.regret.spend(samples * length, honest + (exploring - honest) * (1 / length))
        first_hits[..., rank] = hits
        scores[..., rank] = score(hits, samples) if averages else score(a[:, rank] + hits, strength[:, rank] + counts)
    return first_hits


def _wrap(world: _World, algorithm: Algorithm, length: int) -> Curve:
    """Phases in which one round goes to the algorithm, which sees only its own rounds. Returns their slack."""
    bandit = algorithm(world.priors, world.runs, world.random)
    slack = SlackRecord(world.contexts, world.options)
    rate, runs, indicator = 1 / length, np.arange(world.runs), np.eye(world.options)
    while not world.regret.finished:
        means = world.posterior_means()
        best, contexts = means.argmax(axis=2), world.arrivals()
        options = _checked(bandit.choose(contexts), world)
        advice = (1 - rate) * indicator.take(best[runs, contexts], axis=0) + rate * indicator.take(options, axis=0)
        slack.measure(world.regret.now, contexts, advice, means[runs, contexts])
        rewards, exploring = world.serve_one(contexts, options)
        bandit.learn(contexts, options, rewards)
        world.regret.spend(length, (1 - rate) * world.serve_many(length - 1, best)[2] + rate * exploring)
    return slack.curve()


def _race(world: _World, hits: Floats, samples: int) -> Curve:
    """Phases of one round an option, in prior order; a dropped option's round goes to the leader."""
    # Users know which round of a phase they are in, so each round is measured as a context of its own.
    slack = SlackRecord(world.options, world.options)
    turns, runs, indicator = np.arange(world.options), np.arange(world.runs), np.eye(world.options)
    a, strength = world.priors[0, :, 0], world.priors[0].sum(axis=1)
    counts, racing = np.full(hits.shape, float(samples)), np.ones(hits.shape, bool)
    while not world.regret.finished:
        averages = np.where(racing, hits / samples, -np.inf)
        leader = averages.argmax(axis=1)
        racing = averages[runs, leader, None] - averages <= math.sqrt(math.log(world.regret.horizon) / samples)
        told = np.where(racing.T, turns[:, None], leader)
        means = np.tile((a + hits) / (strength + counts), (world.options, 1))
        slack.measure(world.regret.now, turns.repeat(world.runs), indicator.take(told.ravel(), axis=0), means)
        for options in told:
            world.regret.spend(1, world.gaps[runs, 0, options])
        hits = hits + racing * (world.random.random(hits.shape) < world.means[:, 0])
        counts += racing
        samples += 1
    return slack.curve()
