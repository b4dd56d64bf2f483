"""What a simulation keeps: regret as it builds up, and the slack of each phase."""

from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.estimates import margin, margins
from gtrank.solvers.budget import Progress


@dataclass(frozen=True)
class Curve:
    """A mean over runs at some rounds, with the half-width of its 95% interval."""

    rounds: Ints
    mean: Floats
    margin: Floats


class RegretRecord:
    """Each run's regret, summarised at about a hundred rounds up to the horizon."""

    def __init__(self, horizon: int, runs: int, progress: Progress) -> None:
        self.now = 0
        self.horizon = horizon
        self._marks = np.unique(np.linspace(0, horizon, 101).astype(np.intp))
        self._total = np.zeros(runs)
        self._rows = [self._total]
        self._progress = progress

    @property
    def finished(self) -> bool:
        return self.now == self.horizon

    def spend(self, rounds: int, regret: Floats) -> None:
        """Pass some rounds, each with this expected regret in each run. Rounds past the horizon do not count."""
        end = min(self.now + rounds, self.horizon)
        while len(self._rows) < len(self._marks) and (mark := self._marks[len(self._rows)]) <= end:
            self._rows.append(self._total + (mark - self.now) * regret)
            self._progress(mark / self.horizon)
        self._total = self._total + (end - self.now) * regret
        self.now = end

    def curve(self) -> Curve:
        rows = np.array(self._rows)
        return Curve(self._marks, rows.mean(axis=1), margins(rows.T))


class SlackRecord:
    """For each phase, the least E[(mu_a - mu_b) 1{told a} | context] over contexts, advice given and alternatives."""

    def __init__(self, contexts: int, options: int) -> None:
        self._contexts = np.arange(contexts)[:, None]
        self._distinct = ~np.eye(options, dtype=bool)
        self._rows: list[tuple[int, float, float]] = []

    def measure(self, start: int, contexts: Ints, advice: Floats, means: Floats) -> None:
        """`advice` holds the chance of each recommendation and `means` the posterior means, shape (runs, options).

        Posterior means stand in for the true ones: the expectation is the same and the noise is less.
        """
        member = (contexts == self._contexts).astype(float)
        runs = member.sum(axis=1)
        weights = member[:, None, :] * advice.T
        totals = weights @ means
        mean = (np.einsum("caa->ca", totals)[..., None] - totals) / np.maximum(runs, 1)[:, None, None]
        given = weights.any(axis=2)[..., None] & self._distinct
        context, told, other = np.unravel_index(np.where(given, mean, np.inf).argmin(), mean.shape)
        values = (advice[:, told] * (means[:, told] - means[:, other]))[contexts == context]
        self._rows.append((start + 1, values.mean(), margin(values) if len(values) > 1 else 1.0))

    def curve(self) -> Curve:
        rounds, mean, half = np.array(self._rows).reshape(-1, 3).T
        return Curve(rounds.astype(np.intp), mean, half)
