import numpy as np
import pytest
from scipy.stats import beta, betabinom

from gtrank.basics.errors import InputError
from gtrank.labs.incentives import UCB, Bandit, ThompsonSampling, black_box_reduction, detail_free

PRIORS = [(3, 2), (1, 1)]
GRID = (np.arange(20_000) + 0.5) / 20_000
BEST = (1 - beta.cdf(GRID, 3, 2) * GRID).mean()  # E max(mu1, mu2)


class Contrary(Bandit):
    def choose(self, contexts):
        a, b = self.posterior(contexts)
        return (a / (a + b)).argmin(axis=1)


class Second(Bandit):
    def choose(self, contexts):
        return np.ones_like(contexts)


def agrees(curve, index, exact):
    return abs(curve.mean[index] - exact) <= 2 * curve.margin[index] + 1e-9


def both_sampled(samples):
    """Chance, E[mu2 - mu1] and option 2's lead in sample average, for every pair of results."""
    s = np.arange(samples + 1)
    chance = np.outer(betabinom.pmf(s, samples, 3, 2), betabinom.pmf(s, samples, 1, 1))
    return chance, (1 + s) / (2 + samples) - (3 + s[:, None]) / (5 + samples), (s - s[:, None]) / samples


def test_regret_in_the_worked_example():
    result = black_box_reduction(PRIORS, horizon=5_000, runs=500)
    assert agrees(result.transparent, -1, 151)
    assert agrees(result.forced, -1, 9.6)
    assert result.regret.mean[-1] < 2 * result.forced.mean[-1]
    assert (result.slack.mean - result.slack.margin).min() > 0


def test_public_reviews_match_the_exact_recursion():
    states, regret = {(3, 2, 1, 1): 1.0}, 0.0
    for _ in range(20):
        following = {}
        for state, chance in states.items():
            pick = 2 * (state[2] / sum(state[2:]) > state[0] / sum(state[:2]))
            mean = state[pick] / sum(state[pick : pick + 2])
            regret += chance * (BEST - mean)
            for place, weight in ((pick, mean), (pick + 1, 1 - mean)):
                after = tuple(n + (i == place) for i, n in enumerate(state))
                following[after] = following.get(after, 0) + chance * weight
        states = following
    assert agrees(black_box_reduction(PRIORS, horizon=20, runs=20_000).transparent, -1, regret)


def test_the_sampling_stage_matches_its_exact_regret():
    result = black_box_reduction(PRIORS, horizon=35, runs=20_000)
    gain = 0.1 * 3 / 14  # g, from g / (g + d) = 3 / 17
    assert result.sampling_ends == [5, 35]
    assert result.slack.rounds.size == 0
    assert agrees(result.regret, -1, 35 * BEST - 5 * 0.6 - 5 * 0.5 - 25 * (0.6 + gain))


def test_measured_slack_matches_the_exact_one():
    # Phases of one round leave only the first samples as data.
    result = black_box_reduction(PRIORS, Second, horizon=12, phase_length=1, runs=20_000)
    assert result.sampling[0].slack == pytest.approx(-0.1)
    assert agrees(result.slack, 0, -0.1)
    assert agrees(result.forced, -1, 12 * (BEST - 0.5))


@pytest.mark.parametrize("algorithm", [ThompsonSampling, UCB, Contrary, Second])
@pytest.mark.parametrize("priors", [PRIORS, [PRIORS, PRIORS[::-1]], [(1, 1), (3, 2), (1, 1)]])
def test_any_algorithm_is_obeyed_once_wrapped(algorithm, priors):
    result = black_box_reduction(priors, algorithm, horizon=250, runs=400)
    assert min(stage.slack for stage in result.sampling) >= 0
    assert result.slack.mean.min() > 0


@pytest.mark.parametrize("algorithm", [ThompsonSampling, UCB])
def test_five_options_and_contexts_are_learned(algorithm):
    row = [(3, 2), *[(1, 1)] * 4]
    result = black_box_reduction([row, row[::-1]], algorithm, horizon=3_000, runs=100)
    assert result.order[:, 0].tolist() == [0, 4]
    assert np.diff(result.regret.mean)[-1] < np.diff(result.transparent.mean)[-1] / 2
    assert np.diff(result.forced.mean)[-1] < np.diff(result.forced.mean)[0] / 3


@pytest.mark.parametrize(("samples", "slack"), [(10, -0.084), (100, 0.064)])
def test_the_race_is_obeyed_only_when_it_starts_late(samples, slack):
    chance, gap, lead = both_sampled(samples)
    exact = (chance * gap * (lead >= -np.sqrt(np.log(1_000) / samples))).sum()
    assert exact == pytest.approx(slack, abs=5e-4)
    result = detail_free(PRIORS, samples=samples, horizon=1_000, runs=1_500)
    assert agrees(result.slack, 0, exact)
    assert result.slack.margin[0] < 0.02


def test_the_race_drops_a_clear_loser():
    result = detail_free([(900, 100), (100, 900)], samples=50, horizon=200, phase_length=1, runs=50)
    assert result.regret.mean[-1] == pytest.approx(50 * 0.8, rel=0.02)


def test_hopeless_priors_leave_only_the_benchmarks():
    result = black_box_reduction([(1, 9), (45, 5)], horizon=50, runs=10)
    assert result.regret is None
    assert result.order[0, result.obstacle.rank] == 0
    assert result.obstacle.samples_needed == 401


def test_a_seed_repeats_and_progress_ends_at_one():
    done = []
    first, again, other = (black_box_reduction(PRIORS, horizon=99, seed=s, progress=done.append) for s in (1, 1, 2))
    assert first.regret.mean.tolist() == again.regret.mean.tolist() != other.regret.mean.tolist()
    assert done[-1] == max(done) == 1


def test_an_algorithm_that_picks_no_option_is_refused():
    class Lost(Bandit):
        def choose(self, contexts):
            return contexts + 2

    with pytest.raises(InputError, match="from 0 to 1"):
        black_box_reduction(PRIORS, Lost, horizon=10)
