"""Dueling bandit gradient descent (Yue and Joachims, 2009), with all runs and users advanced together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import InputError, validated
from gtrank.basics.estimates import Estimate, estimate
from gtrank.files.settings import Settings
from gtrank.labs.clicks.dataset import DISCOUNT, FOLDS, SCREEN, Dataset
from gtrank.labs.clicks.safeguards import LABELLED_QUERIES, Gate, Monitor, longest_step, sample_pairs
from gtrank.labs.clicks.team_draft import team_draft, turns
from gtrank.labs.clicks.users import USERS, User, browse, chances
from gtrank.solvers.budget import Progress

CHECKPOINTS = 20
Start = Literal["zero", "production"]
Seed = Annotated[int, Field(ge=0, le=9999)]


class LearningPlan(Settings):
    """The options of `learn`. A safeguard that is None is off."""

    users: tuple[User, ...] = Field(min_length=1, max_length=len(USERS))
    queries: int = Field(1000, ge=CHECKPOINTS, le=100_000)
    exploration: float = Field(1.0, ge=0.001, le=100)
    learning_rate: float = Field(0.01, ge=0, le=1)
    start: Start = "zero"
    repeats: int = Field(5, ge=2, le=50)
    seed: Seed = 1
    correlation_floor: float | None = Field(None, ge=0, le=1)
    gate_comparisons: int | None = Field(None, ge=5, le=1000)
    monitor_tolerance: float | None = Field(None, ge=0, le=1)
    monitor_every: int = Field(50, ge=1)

    def seconds(self, data: Dataset) -> float:
        """Roughly the processor time that this takes on the data: a fit to timings, the same on every machine."""
        documents, features = data.matrix.shape
        size = documents / len(data.sizes)
        ranking = 1.5 + 0.02 * data.sizes.max() + 4e-4 * size * features + 0.02 * features
        scored = CHECKPOINTS / self.queries * len(data.sizes) / FOLDS
        scored += (self.monitor_tolerance is not None) * LABELLED_QUERIES / self.monitor_every
        bound = (self.correlation_floor is not None) * (5 + 0.05 * features)
        run = 4 + len(self.users) * (ranking + bound + scored * size * (0.12 + 5e-4 * features))
        run += 150 * (not isinstance(data.matrix, np.ndarray))
        return float(1e-6 * self.queries * (150 + self.repeats * FOLDS * run))


@dataclass(frozen=True, eq=False)
class Learning:
    """What one kind of user teaches, in nDCG@10. Each row is one repeat: the mean of its five folds.

    `learned` (repeats x 21) is the ranker on held-out queries after each count of `queries`, and `production`
    (repeats) is the production ranker there. `shown` (repeats x 20) is the lists that users saw between two counts,
    and `production_shown` (repeats) is what the production ranker would have shown on the same queries.
    """

    queries: Ints
    learned: Floats
    shown: Floats
    production: Floats
    production_shown: Floats

    @property
    def finals(self) -> Floats:
        return self.learned[:, -1]

    @property
    def experiences(self) -> Floats:
        return np.asarray(np.average(self.shown, axis=1, weights=np.diff(self.queries)))

    @property
    def final(self) -> Estimate:
        """The ranker at the end."""
        return estimate(self.finals)

    @property
    def experience(self) -> Estimate:
        """The lists that users saw, over the whole run."""
        return estimate(self.experiences)


Outcomes = Mapping[User, Learning]


def learn(
    data: Dataset, users: Sequence[User] = tuple(USERS), *, progress: Progress | None = None, **options: object
) -> dict[User, Learning]:
    """Learn a score `w.x` from each kind of user. `options` are the fields of `LearningPlan`.

    On each query w is interleaved with `w + exploration * u`, for a random unit vector u. When that candidate gets
    more clicks, `w += learning_rate * u`. One seed gives the same folds, queries and luck whatever the users and
    safeguards, so results can be compared repeat by repeat.
    """
    if not isinstance(data, Dataset):
        raise InputError("The data must come from read_dataset or generated_dataset.")
    plan = validated(LearningPlan, {"users": users, **options})
    if plan.correlation_floor is not None and plan.start == "zero":
        raise InputError('A correlation floor needs a ranking to stay close to; set start to "production".')
    runs = _Runs(data, plan)
    marks = np.linspace(0, plan.queries, CHECKPOINTS + 1).round().astype(np.intp)
    learned, shown = [runs.held_out()], []
    for count in np.diff(marks):
        total = np.zeros_like(learned[0])
        for _ in range(count):
            total += runs.serve()
            if progress and runs.served % 5 == 0:
                progress(runs.served / plan.queries)
        shown.append(total / count)
        learned.append(runs.held_out())

    def by_repeat(values: Floats) -> Floats:
        return np.asarray(values.reshape(plan.repeats, FOLDS, *values.shape[1:]).mean(axis=1))

    curves = by_repeat(np.stack(learned, axis=-1)), by_repeat(np.stack(shown, axis=-1))
    references = by_repeat(runs.production), by_repeat(runs.production_shown)
    return {user: Learning(marks, curves[0][:, i], curves[1][:, i], *references) for i, user in enumerate(plan.users)}


def random_directions(random: np.random.Generator, *shape: int) -> Floats:
    """Uniform unit vectors along the last axis."""
    draws = random.normal(size=shape)
    return np.asarray(draws / np.linalg.norm(draws, axis=-1, keepdims=True))


def top_documents(data: Dataset, queries: Ints, weights: Floats, random: np.random.Generator) -> Ints:
    """The top ten of each query's rankers, as places in the query; those past its size are empty. Ties fall at random.

    `weights` is queries x rankers x features, and the result queries x rankers x 10.
    """
    scores = data.scores(queries, weights)
    scores += 1e-11 * random.random((len(queries), 1, scores.shape[-1]))
    return scores.argsort(axis=-1)[..., : -SCREEN - 1 : -1]


class _Runs:
    """One learner for each run (a fold of a repeat) and kind of user. Arrays are runs x users x ..."""

    def __init__(self, data: Dataset, plan: LearningPlan) -> None:
        self.data, self.plan, self.served = data, plan, 0
        setup, self.random = np.random.default_rng(plan.seed).spawn(2)
        self.tests, trainings = [], []
        for _ in range(plan.repeats):
            shuffled = setup.permutation(len(data.sizes))
            for fold in range(FOLDS):
                self.tests.append(shuffled[fold::FOLDS])
                trainings.append(np.delete(shuffled, np.s_[fold::FOLDS]))
        self.stream = np.array([setup.choice(training, plan.queries) for training in trainings])
        weights, qualities = zip(*map(data.production, trainings), strict=True)
        self.production = np.array([each[test].mean() for each, test in zip(qualities, self.tests, strict=True)])
        self.production_shown = np.take_along_axis(np.array(qualities), self.stream, axis=1).mean(axis=1)

        self.weights = np.repeat(np.array(weights)[:, None], len(plan.users), axis=1) * (plan.start == "production")
        self.directions = np.zeros_like(self.weights)
        self.vacant = np.ones(self.weights.shape[:2], dtype=bool)
        self.click, self.stop = np.stack([chances(user, data.top_grade) for user in plan.users], axis=1)
        self.gate = Gate(plan.gate_comparisons, self.vacant.shape)
        self.monitor = None
        if plan.monitor_tolerance is not None:
            labelled = [setup.permutation(training)[:LABELLED_QUERIES] for training in trainings]
            self.monitor = Monitor(data, labelled, self.weights, plan.monitor_tolerance)
        if plan.correlation_floor is not None:
            (sampler,) = setup.spawn(1)
            self.pairs = np.array([sample_pairs(data, sampler) for _ in range(plan.repeats)])

    def held_out(self) -> Floats:
        return self.data.qualities(self.weights, self.tests)

    def serve(self) -> Floats:
        """Answer one query in every run and learn from its clicks. Returns the nDCG@10 of the lists shown."""
        runs, _, features = self.weights.shape
        np.copyto(self.directions, random_directions(self.random, runs, 1, features), where=self.vacant[..., None])
        reach = self._reach()
        lead, quality = self._compare(self.weights + np.minimum(self.plan.exploration, reach) * self.directions)
        self.vacant, passed = self.gate.judge(lead)
        self.weights += passed[..., None] * np.minimum(self.plan.learning_rate, reach) * self.directions
        self.served += 1
        if self.monitor and self.served % self.plan.monitor_every == 0:
            fallen = self.monitor.check(self.weights)
            self.gate.restart(fallen)
            self.vacant |= fallen
        return quality

    def _reach(self) -> Floats | float:
        """How far the minimum correlation lets a ranker move along its direction."""
        if self.plan.correlation_floor is None:
            return np.inf
        shape = (self.plan.repeats, -1, self.weights.shape[-1])
        weights, directions = self.weights.reshape(shape), self.directions.reshape(shape)
        steps = longest_step(weights, directions, self.pairs, self.plan.correlation_floor)
        return steps.reshape(*self.vacant.shape, 1)

    def _compare(self, candidates: Floats) -> tuple[Ints, Floats]:
        """Each candidate's lead in clicks over its current ranker, and the quality of the interleaved list."""
        data, queries = self.data, self.stream[:, self.served]
        runs, users, features = self.weights.shape
        rankers = np.concatenate([self.weights, candidates], axis=-1).reshape(runs, 2 * users, features)
        rankings = top_documents(data, queries, rankers, self.random).reshape(-1, 2, SCREEN)
        teams = turns(self.random.integers(2, size=(runs, 1, SCREEN // 2)))
        shown = team_draft(rankings, teams.repeat(users, axis=1).reshape(-1, SCREEN)).reshape(runs, users, SCREEN)
        filled = shown < data.sizes[queries, None, None]
        rows = data.starts[queries, None, None] + shown * filled
        entry = np.arange(users)[:, None], np.where(filled, data.grades[rows], -1)
        _, clicks = browse(self.click[entry], self.stop[entry], self.random.random((2, runs, 1, SCREEN)))
        return (clicks * (2 * teams - 1)).sum(axis=-1), (data.gains[rows] * filled) @ DISCOUNT
