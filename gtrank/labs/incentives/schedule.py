"""How many rounds each exploring round must hide among, so that users obey.

`priors` has shape (contexts, options, 2), with each context's options in falling order of prior mean.
"""

import math
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.labs.incentives.evidence import Evidence, evidence, exploit_slack, samples_needed, score

_GRID = np.linspace(0, 1, 101)
_CUTS = np.linspace(0.02, 1, 50)
_RARE = 1e-5


@dataclass(frozen=True)
class Sampling:
    """The sampling of one prior rank: one round in `length` explores. `slack` is exact: the least of any advice."""

    length: int
    slack: float


@dataclass(frozen=True)
class Obstacle:
    """The first prior rank that nobody would try. `samples_needed` is None where no simple count cures it."""

    context: int
    rank: int
    samples_needed: int | None


def sampling_stage(
    priors: Floats, samples: int, length: int | None, *, averages: bool = False
) -> tuple[Sampling, ...] | Obstacle:
    """Ranks 2, 3, ... in turn, each at the given length or else the shortest that is obeyed.

    With G = E[(mu_new - mu_b) 1{new looks best}] and d = E mu_b - E mu_new, the advice to take the new option is obeyed
    against b exactly when (length - 1) G >= d.
    """
    contexts, options, _ = priors.shape
    means = score(priors[..., 0], priors.sum(axis=2))
    sampled = [[evidence(prior, samples, contexts, averages=averages) for prior in row[:-1]] for row in priors]
    unsampled = [[evidence(prior, 0) for prior in row] for row in priors]
    stages = []
    for rank in range(1, options):
        tables = [exploit_slack(seen[:rank] + unseen[rank:]) for seen, unseen in zip(sampled, unsampled, strict=True)]
        slack, chosen = (np.array(part) for part in zip(*tables, strict=True))
        gaps = means - means[:, [rank]]
        gains, owed = slack[:, rank], gaps > 0
        if length is None and (stuck := (owed & (gains <= 0)).any(axis=1)).any():
            context = int(stuck.argmax())
            needed = max(samples_needed(prior, means[context, rank]) for prior in priors[context, :rank])
            return Obstacle(context, rank, None if averages else math.ceil(needed / contexts))
        rounds = length or _shortest(gaps[owed], gains[owed])
        slack *= 1 - 1 / rounds
        slack[:, rank] -= gaps / rounds
        given = (chosen > 0) & (rounds > 1) | (np.arange(options) == rank)
        least = slack[given[:, :, None] & ~np.eye(options, dtype=bool)].min()
        stages.append(Sampling(rounds, round(float(least), 10) + 0.0))
    return tuple(stages)


def safe_phase_length(priors: Floats, samples: int) -> int | Obstacle:
    """A phase length that is obeyed in every phase, whatever the wrapped algorithm does.

    Honest advice to take a gains at least `gain` over b, the algorithm's loses at most `loss`, and further data only
    helps, so (length - 1) gain >= loss suffices. For two options that is 1 / length <= g / (2g + d).
    """
    contexts, options, _ = priors.shape
    lengths = []
    # Contexts that differ only in the options' names need the same length.
    for context in sorted(np.unique(priors, axis=0, return_index=True)[1]):
        seen = [evidence(prior, samples, contexts) for prior in priors[context]]
        if options == 2:
            gain = exploit_slack(seen)[0].sum(axis=1)
            loss = gain[::-1]
        else:
            gain, loss = _lasting_gain(seen), _largest_loss(priors[context])
        if (gain <= 0).any():
            return Obstacle(int(context), int((gain <= 0).argmax()), None)
        lengths.append(_shortest(loss, gain))
    return max(lengths)


def _shortest(loss: Floats, gain: Floats) -> int:
    return 1 + math.ceil(round(float((loss / np.maximum(gain, 1e-200)).max(initial=0)), 8))


def _lasting_gain(options: list[Evidence]) -> Floats:
    """For each option a, a lower bound on E[(mu_a - mu_b) 1{a looks best}] for any b and any further data.

    By Jensen's inequality E[(mu_a - max of the other means) 1{event}] is one, for any event that the first samples
    decide. For each outcome at a, take the best event of the form "every other option scores at most some cut".
    """
    from scipy.special import betainc

    inside, below = [], []
    for option in options:
        kept = option.chance > _RARE * option.chance.max()
        weight = option.chance[kept] * (option.score[kept] <= _CUTS[:, None])
        inside.append(weight.sum(axis=1))
        below.append(weight @ betainc(option.a[kept, None], option.b[kept, None], _GRID[:-1]))
    gains = []
    for index, option in enumerate(options):
        chance = np.delete(inside, index, axis=0).prod(axis=0)
        # E[max 1{event}] is the integral of a falling function, so left endpoints overstate it.
        best_other = chance - np.delete(below, index, axis=0).prod(axis=0).mean(axis=1)
        gains.append(option.chance @ (option.mean[:, None] * chance - best_other).max(axis=1, initial=0))
    return np.array(gains)


def _largest_loss(priors: Floats) -> Floats:
    """For each option a, an upper bound on E[(mu_b - mu_a)+], the integral of F_a (1 - F_b), over all b."""
    from scipy.special import betainc

    below = betainc(priors[:, :1], priors[:, 1:], _GRID)
    loss = below[:, 1:] @ (1 - below[:, :-1]).T / (len(_GRID) - 1)
    np.fill_diagonal(loss, 0)
    return loss.max(axis=1)
