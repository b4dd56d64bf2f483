"""Hidden exploration, after Mansour, Slivkins and Syrgkanis: a little exploring among much honest advice."""

from dataclasses import dataclass

from gtrank.basics import checks
from gtrank.labs.incentives.evidence import evidence, exploit_slack, samples_needed, score
from gtrank.labs.incentives.priors import Pair, beta_prior

MOST_SAMPLES = 100_000
TOLERANCE = 1e-12


@dataclass(frozen=True)
class HiddenExploration:
    """After k samples of option 1, a user is sent to option 2 with some chance, or else to the better-looking one.

    `gain` is g = E[max(0, E[mu2 - mu1 | samples])], `gap` is d = E mu1 - E mu2, and `honest` is the chance that option
    2 looks better. `samples_needed` is the smallest k at which it can.
    """

    gain: float
    gap: float
    honest: float
    samples_needed: int

    @property
    def largest_rate(self) -> float:
        """g / (g + d), or 1 when option 2 is no worse beforehand."""
        return 1.0 if self.gap <= 0 else self.gain / (self.gain + self.gap)

    @property
    def largest_arbitrary_rate(self) -> float:
        """g / (2g + d): the bound when the exploring branch may do anything with the samples.

        When option 2 is the better one beforehand, the advice to take option 1 binds instead: (g + d) / (2g + d).
        """
        spread = 2 * self.gain + self.gap
        return max(0.0, self.gain + min(self.gap, 0)) / spread if spread > 0 else 1.0

    def slack(self, rate: float) -> float:
        """E[(mu2 - mu1) 1{told option 2}] = (1 - rate) g - rate d."""
        rate = checks.number("rate", rate, 0, 1)
        return (1 - rate) * self.gain - rate * self.gap

    def told(self, rate: float) -> float:
        """The chance of being told option 2."""
        rate = checks.number("rate", rate, 0, 1)
        return rate + (1 - rate) * self.honest

    def worth(self, rate: float) -> float | None:
        """E[mu2 - mu1 | told option 2], or None when nobody is told so."""
        told = self.told(rate)
        return self.slack(rate) / told if told else None

    def obeyed(self, rate: float) -> bool:
        return (self.worth(rate) or 0.0) >= -TOLERANCE


def hidden_exploration(prior1: Pair, prior2: Pair, samples: int) -> HiddenExploration:
    """The incentives after `samples` rewards of 0 or 1 from option 1. Priors are independent Beta (a, b) pairs."""
    first, second = beta_prior("prior1", prior1), beta_prior("prior2", prior2)
    samples = checks.whole("samples", samples, 0, MOST_SAMPLES)
    slack, chosen = exploit_slack([evidence(first, samples), evidence(second, 0)])
    means = first[0] / sum(first), second[0] / sum(second)
    gap = 0.0 if score(means[0], 1) == score(means[1], 1) else means[0] - means[1]
    return HiddenExploration(float(slack[1, 0]), gap, float(chosen[1]), samples_needed(first, means[1]))


def largest_exploration_rate(prior1: Pair, prior2: Pair, samples: int) -> float:
    """The largest chance of exploring option 2 that users still obey, after `samples` samples of option 1.

    Priors are Beta (a, b) pairs. The bound is exact: 0 when no result could favour option 2, and 1 when it is already
    at least as promising as option 1.
    """
    return hidden_exploration(prior1, prior2, samples).largest_rate
