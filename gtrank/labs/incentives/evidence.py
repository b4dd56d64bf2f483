"""What samples of an option with a Beta prior can show, and what following the best-looking option is then worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.labs.incentives.priors import Pair


@dataclass(frozen=True)
class Evidence:
    """Every outcome of sampling one option: its chance, the Beta posterior (a, b), and the score it is ranked by."""

    chance: Floats
    a: Floats
    b: Floats
    score: Floats

    @property
    def mean(self) -> Floats:
        return self.a / (self.a + self.b)


def score(hits: Floats | float, total: Floats | float) -> Floats:
    """hits / total, rounded so that equal fractions tie."""
    return np.round(np.asarray(hits / total, dtype=float), 12)


def evidence(prior: Pair, samples: int, contexts: int = 1, *, averages: bool = False) -> Evidence:
    """The outcomes in one context of `samples * contexts` samples, each of which falls in a random context.

    Successes are beta-binomial. The score is the posterior mean, or the sample average when `averages` is set.
    """
    from scipy.special import betaln

    def log_choose(n: Floats | int, k: Floats) -> Floats:
        return -np.log(n + 1) - betaln(n - k + 1, k + 1)

    if contexts == 1:
        count, hits, log_chance = np.full(samples + 1, float(samples)), np.arange(samples + 1.0), np.zeros(1)
    else:
        total = samples * contexts
        count, hits = np.array(np.tril_indices(total + 1), dtype=float)
        log_chance = log_choose(total, count) + (total - count) * math.log(contexts - 1) - total * math.log(contexts)
    a, b = prior[0] + hits, prior[1] + (count - hits)
    chance = np.exp(log_chance + log_choose(count, hits) + betaln(a, b) - betaln(*prior))
    return Evidence(chance / chance.sum(), a, b, score(hits, count) if averages and samples else score(a, a + b))


def exploit_slack(options: Sequence[Evidence]) -> tuple[Floats, Floats]:
    """E[(mu_a - mu_b) 1{a scores highest}], shape (a, b), and P(a scores highest). The earlier option wins a tie."""
    size = len(options)
    slack, chosen = np.zeros((size, size)), np.zeros(size)
    for told, option in enumerate(options):
        beaten, beaten_mean = np.ones((2, size, len(option.chance)))
        for index, rival in enumerate(options):
            if index != told:
                order = np.argsort(rival.score)
                below = np.searchsorted(rival.score[order], option.score, "left" if index < told else "right")
                beaten[index] = np.append(0, rival.chance[order].cumsum())[below]
                beaten_mean[index] = np.append(0, (rival.chance * rival.mean)[order].cumsum())[below]
        chosen[told] = option.chance @ beaten.prod(axis=0)
        for index in set(range(size)) - {told}:
            rest = np.delete(beaten, index, axis=0).prod(axis=0)
            slack[told, index] = (option.chance * rest) @ (option.mean * beaten[index] - beaten_mean[index])
    return slack, chosen


def samples_needed(prior: Pair, rival_mean: float) -> int:
    """The fewest samples after which the posterior mean can fall below `rival_mean`: a / (a + b + k) < rival_mean."""
    return max(0, math.floor(round(prior[0] / rival_mean - sum(prior), 9)) + 1)
