"""Bandit algorithms for rewards of 0 or 1, each playing many independent runs at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from gtrank.basics.arrays import Floats, Ints


class Bandit(ABC):
    """The base of an algorithm that the reduction can wrap: define `choose`, and extend `learn` to keep more state.

    `priors` has shape (contexts, options, 2). Options are numbered by prior rank within each context. The other
    arguments and the choices have one entry a run.
    """

    def __init__(self, priors: Floats, runs: int, random: np.random.Generator) -> None:
        self.priors = priors
        self.random = random
        self._rows = np.arange(runs) * len(priors)
        self._hits, self._counts = np.zeros((2, runs * len(priors), priors.shape[1]))

    @abstractmethod
    def choose(self, contexts: Ints) -> Ints:
        """The option to try in each run."""

    def learn(self, contexts: Ints, options: Ints, rewards: Floats) -> None:
        cells = (self._rows + contexts) * self._hits.shape[1] + options
        self._hits.ravel()[cells] += rewards
        self._counts.ravel()[cells] += 1

    def tallies(self, contexts: Ints) -> tuple[Floats, Floats]:
        """Successes and tries in each run's context, shape (runs, options)."""
        rows = self._rows + contexts
        return self._hits.take(rows, axis=0), self._counts.take(rows, axis=0)

    def posterior(self, contexts: Ints) -> tuple[Floats, Floats]:
        """The Beta posteriors (a, b) in each run's context, shape (runs, options)."""
        hits, counts = self.tallies(contexts)
        priors = self.priors.take(contexts, axis=0)
        return priors[..., 0] + hits, priors[..., 1] + (counts - hits)


Algorithm = Callable[[Floats, int, np.random.Generator], Bandit]


class Greedy(Bandit):
    """The highest posterior mean: what users do when every review is public."""

    def choose(self, contexts: Ints) -> Ints:
        a, b = self.posterior(contexts)
        return (a / (a + b)).argmax(axis=1)


class ThompsonSampling(Bandit):
    """Draw a mean for each option from its posterior, and take the highest."""

    def choose(self, contexts: Ints) -> Ints:
        return self.random.beta(*self.posterior(contexts)).argmax(axis=1)


class UCB(Bandit):
    """UCB1: each option once, then the highest average + sqrt(2 ln t / n), with t and n counted in the context."""

    def choose(self, contexts: Ints) -> Ints:
        hits, counts = self.tallies(contexts)
        tries = np.maximum(counts, 1)
        bonus = np.sqrt(2 * np.log(np.maximum(counts.sum(axis=1, keepdims=True), 1)) / tries)
        return np.where(counts > 0, hits / tries + bonus, np.inf).argmax(axis=1)
