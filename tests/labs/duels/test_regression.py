from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import skew
from sklearn.linear_model import LinearRegression

from gtrank.basics.errors import InputError
from gtrank.labs.duels import program, regression_duel
from gtrank.labs.duels.report import regression as report
from gtrank.labs.duels.samples import DIABETES_INPUTS, DIABETES_TARGET, Sample, diabetes, simulated_sample


def most_wins_in_fractions(x, y):
    """The most points that any line wins from least squares, by trying every cut in exact arithmetic."""
    x_mean, y_mean = Fraction(sum(x), len(x)), Fraction(sum(y), len(y))
    spread = sum((a - x_mean) ** 2 for a in x)
    slope = sum((a - x_mean) * b for a, b in zip(x, y, strict=True)) / spread if spread else 0
    residuals = [(a, b - y_mean - slope * (a - x_mean)) for a, b in zip(x, y, strict=True)]
    cuts = [a + Fraction(shift, 2) for a in x for shift in (-1, 0, 1)]
    return max(sum(side * (a - cut) * r > 0 for a, r in residuals) for cut in cuts for side in (1, -1))


def recount(duel, inputs, target):
    ours, theirs = (np.abs(line.predict(inputs) - target) for line in (duel.challenger, duel.least_squares))
    return (ours < theirs - 1e-12).sum()


@pytest.mark.parametrize(("y", "wins"), [((1, 2, 3, 12, 5, 6, 7, 8), 7), ((2, 1, 4, 3, 7, 5, 6, 12), 5)])
def test_reference_figures_with_both_solvers(y, wins):
    duel = regression_duel(range(1, 9), y, solver="exact")
    assert duel.fast_wins == duel.solver_wins == duel.most_wins == recount(duel, range(1, 9), y) == wins
    assert duel.proven_best


@given(
    st.lists(st.tuples(st.integers(-6, 6), st.integers(-9, 9)), min_size=2, max_size=14),
    st.sampled_from([(1, 0), (1e-30, 0), (1e12, 0), (1, 1e6)]),
)
def test_the_scan_is_exact_with_ties_and_in_any_unit(points, change):
    x, y = zip(*points, strict=True)
    scale, shift = change
    duel = regression_duel(np.array(x) * scale + shift, np.array(y) * scale + shift)
    assert duel.training.wins == duel.most_wins == most_wins_in_fractions(x, y)
    assert duel.training.challenger_squared_error >= duel.training.least_squares_squared_error


@pytest.mark.parametrize("seed", range(5))
def test_the_exact_solver_matches_every_cut_through_two_points(seed):
    generator = np.random.default_rng(seed)
    inputs, target = generator.normal(size=(13, 2)), generator.exponential(size=13)
    signs = np.sign(target - LinearRegression().fit(inputs, target).predict(inputs))
    design, best = np.c_[np.ones(13), inputs], 0
    for pair in map(list, combinations(range(13), 2)):
        sides = np.delete(signs * (design @ np.cross(*design[pair])), pair)
        best = max(best, 2 + (sides > 0).sum(), 2 + (sides < 0).sum())
    duel = regression_duel(inputs, target, solver="exact", seconds=60)
    assert duel.solver_wins == duel.most_wins == recount(duel, inputs, target) == best
    assert best - 1 <= duel.fast_wins <= best


def test_on_the_diabetes_data_a_solver_out_of_time_gives_a_range():
    inputs, target = diabetes().sample(DIABETES_INPUTS, DIABETES_TARGET, 0.3, 1).training_points
    duel, reference = (
        regression_duel(inputs, target, solver="exact", seconds=0.01),
        LinearRegression().fit(inputs, target),
    )
    assert duel.least_squares.slopes == pytest.approx(reference.coef_)
    assert duel.least_squares.intercept == pytest.approx(reference.intercept_)
    assert 0.6 * len(target) < duel.fast_wins <= duel.training.wins == recount(duel, inputs, target) < duel.most_wins
    assert f"wins more than {duel.most_wins}." in report.solver_note(duel)


def test_constant_and_redundant_inputs_change_nothing():
    inputs, target = simulated_sample(50, 2, 0.1, 3).training_points
    padded = regression_duel(np.c_[inputs, 1.8 * inputs + 32, np.full(50, 0.1)], target)
    assert padded.proven_best
    assert padded.training.wins == regression_duel(inputs, target).training.wins


def test_the_lead_survives_on_new_points_only_with_skewed_noise():
    def mean_scores(lopsided):
        matches = [report.play(simulated_sample(40, lopsided, 0, seed)) for seed in range(40)]
        return np.mean([(match.duel.training.score, match.held_out.score) for match in matches], axis=0)

    (even_training, even_held_out), (_, skewed_held_out) = mean_scores(0), mean_scores(2)
    assert even_training > 0.57
    assert even_held_out < 0.5
    assert skewed_held_out > 0.56


def test_the_simulation_has_the_skew_and_outliers_it_is_asked_for():
    clean, spoilt = simulated_sample(500, 1.5, 0, 0), simulated_sample(500, 1.5, 0.2, 0)
    noise = (clean.target - 2 - 0.8 * clean.inputs[:, 0]) / 1.5
    assert (noise.mean(), noise.std(), skew(noise)) == pytest.approx((0, 1, 1.5), rel=0.15, abs=0.06)
    assert (spoilt.target > clean.target).mean() == pytest.approx(0.2, abs=0.03)
    assert np.array_equal(simulated_sample(20, 1.5, 0, 0).held_out_points[1], clean.held_out_points[1])


@pytest.mark.parametrize(
    ("held_out", "words"),
    [
        ([0.0] * 30, "wins 100.0%, a lead that is unlikely to be chance"),
        ([20.0] * 30, "wins 0.0%, so its lead was luck"),
        ([0.0, 20.0] * 15, "wins 50.0%, too little evidence to say which line is ahead"),
    ],
)
def test_the_sentence_follows_the_held_out_score(held_out, words):
    x, y = [*range(1, 9), *[5] * 30], [1, 2, 3, 12, 5, 6, 7, 8, *held_out]
    sentence = report.sentence(report.play(Sample(np.c_[x], np.array(y), 8, ("x",), "y")))
    assert "on 7 of the 8 points" in sentence
    assert words in sentence


def test_the_table_puts_each_lines_wins_beside_its_error():
    x, y = np.r_[1:9, 2, 6], np.array([1, 2, 3, 12, 5, 6, 7, 8, 20, 0.0])
    match = report.play(Sample(x[:, None], y, 8, ("x",), "y"))
    table = report.scores_table(match)
    theirs, ours = (np.polyval(np.polyfit(x[:8], y[:8], 1), x) - y) ** 2, (match.duel.challenger.predict(x) - y) ** 2
    assert table["Won"] == (1 / 8, 7 / 8, 0.5, 0.5)
    assert table["Squared error"] == pytest.approx(
        [theirs[:8].mean(), ours[:8].mean(), theirs[8:].mean(), ours[8:].mean()]
    )


def test_a_perfect_fit_cannot_be_beaten():
    x = np.linspace(0, 1, 12)
    match = report.play(Sample(x[:, None], 0.1 + 0.3 * x, 8, ("x",), "y"), seconds=1)
    assert "fits every training point exactly" in report.sentence(match)
    assert report.error_change(match.duel.training) == "the same"
    assert report.scatter_chart(match).columns["Winner"] == ["Tie"] * 8


@pytest.mark.parametrize(
    ("inputs", "target", "options", "cause"),
    [
        ([1, 2, 3], [1, 2], {}, "3 rows of inputs but 2"),
        ([1], [1], {}, "2 to 50,000 points"),
        ([1, 2], [1, float("inf")], {}, "finite"),
        ([1, 2], [1, 1e200], {}, "larger unit"),
        ([[1, 2], [3]], [1, 2], {}, "equally long rows"),
        (np.ones((3, 51)), [1, 2, 3], {}, "1 to 50 inputs"),
        ([1, 2], [1, 2], {"solver": "best"}, "solver must be"),
        ([1, 2], [1, 2], {"seconds": 0}, "time limit"),
        (range(2001), range(2001), {"solver": "exact"}, "at most 2,000"),
    ],
)
def test_bad_points_are_refused(inputs, target, options, cause):
    with pytest.raises(InputError, match=cause):
        regression_duel(inputs, target, **options)


def test_the_magnified_line_is_explained_with_the_factor_it_is_drawn_at():
    x = np.linspace(0, 10, 60)
    match = report.play(Sample(x[:, None], x + np.random.default_rng(1).exponential(size=60), 50, ("x",), "y"))
    theirs, ours, magnified = report.scatter_chart(match).figure.layers[-3:]
    times = round((magnified.y[0] - theirs.y[0]) / (ours.y[0] - theirs.y[0]))
    assert f"{times:,} times" in magnified.name
    assert f"{times:,} times as wide" in report.magnification_note(match)


def test_the_exact_solver_ends_when_its_progress_callback_raises(monkeypatch):
    children, start = [], program.subprocess.Popen
    monkeypatch.setattr(program.subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])

    def leave(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        report.play(diabetes().sample(DIABETES_INPUTS, DIABETES_TARGET, 0.3, 1), 600, leave)
    assert children[-1].poll() not in (None, 0)
