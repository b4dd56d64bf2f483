from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gtrank.basics.errors import InputError
from gtrank.basics.estimates import estimate
from gtrank.labs.clicks import generated_dataset, learn, read_dataset
from gtrank.labs.clicks.learning import Learning
from gtrank.labs.clicks.report import charts, sentences
from gtrank.labs.clicks.safeguards import Gate, Monitor, longest_step, wins_needed
from gtrank.labs.clicks.users import chances


@cache
def guarded(**safeguards):
    return learn(generated_dataset(), ["navigational", "misleading"], start="production", **safeguards)


def plain_run(data, user, count, random):
    """The published algorithm, one document at a time. Returns the weights and the mean quality shown."""
    weights, (click, stop), total = np.zeros(data.features.shape[1]), chances(user, data.top_grade), 0
    for query in random.integers(len(data.sizes), size=count):
        rows = data.starts[query] + random.permutation(data.sizes[query])
        direction = random.normal(size=len(weights))
        direction /= np.linalg.norm(direction)
        lists = [rows[np.argsort(-data.features[rows] @ w, kind="stable")] for w in (weights, weights + direction)]
        shown, team, reading, lead = [], 0, True, 0
        for place in range(min(10, len(rows))):
            team = 1 - team if place % 2 else int(random.random() < 0.5)
            shown.append(row := next(row for row in lists[team] if row not in shown))
            total += data.gains[row] / np.log2(place + 2)
            if reading and random.random() < click[data.grades[row]]:
                lead += 2 * team - 1
                reading = random.random() >= stop[data.grades[row]]
        weights += 0.01 * direction * (lead > 0)
    return weights, total / count


@pytest.mark.parametrize("user", ["navigational", "misleading"])
def test_agrees_with_a_plain_implementation(ragged, user):
    random = np.random.default_rng(0)
    weights, shown = zip(*(plain_run(ragged, user, 60, random) for _ in range(100)), strict=True)
    result = learn(ragged, [user], queries=60, repeats=40)[user]
    assert result.final.mean == pytest.approx(ragged.quality(np.array(weights), np.arange(24)).mean(), abs=0.02)
    assert result.experience.mean == pytest.approx(np.mean(shown), abs=0.015)


def test_held_out_queries_teach_nothing():
    # Each query has a feature of its own, so learning on four says nothing about the fifth.
    text = "".join(f"2 qid:{query} {query}:1\n0 qid:{query}\n" for query in range(1, 6))
    result = learn(read_dataset(text.encode(), "a.txt"), ["perfect"], queries=100, repeats=40)["perfect"]
    coin_toss = (1 + 1 / np.log2(3)) / 2
    assert result.learned[:, 0] == pytest.approx(coin_toss)
    assert result.final.mean == pytest.approx(coin_toss, abs=0.04)


def test_a_result_depends_on_its_seed_and_not_on_the_other_users(ragged):
    alone, among, other = (
        learn(ragged, users, queries=40, seed=seed)["perfect"].shown
        for users, seed in ((["perfect"], 1), (["misleading", "perfect"], 1), (["perfect"], 2))
    )
    assert alone == pytest.approx(among)
    assert alone != pytest.approx(other)


def test_safeguards_that_never_bind_change_nothing():
    options = {"start": "production", "queries": 60, "exploration": 0.2}
    free = learn(generated_dataset(), **options)
    loose = learn(generated_dataset(), correlation_floor=0, monitor_tolerance=1, **options)
    assert sentences.effects(loose, free)["Lists, misled"].paired.interval == (0, 0)
    assert free["perfect"].learned[:, 0] == pytest.approx(free["perfect"].production)


def test_the_bound_shows_better_lists_at_first_but_does_not_stop_drift():
    free, bounded = guarded(), guarded(correlation_floor=0.8)
    assert estimate((bounded["navigational"].shown - free["navigational"].shown)[:, :5].mean(axis=1)).sign(0.01) == 1
    assert bounded["misleading"].final.mean < 0.4 < 0.6 < bounded["misleading"].production.mean()


def test_the_gate_slows_good_and_bad_learning_alike():
    for result in guarded(gate_comparisons=10).values():
        assert result.final.mean == pytest.approx(result.production.mean(), abs=0.05)


def test_the_monitor_stops_misleading_clicks_and_still_learns():
    free, watched = guarded(), guarded(monitor_tolerance=0.02)
    assert free["misleading"].final.mean < 0.35 < 0.6 < watched["misleading"].final.mean
    assert watched["navigational"].final.mean == pytest.approx(free["navigational"].final.mean, abs=0.01)


@given(st.integers(0, 10_000), st.floats(0, 1))
def test_the_longest_step_is_where_kendalls_tau_meets_the_floor(seed, floor):
    random = np.random.default_rng(seed)
    features, (weights, direction) = random.random((12, 4)), random.normal(size=(2, 4))
    pairs = np.array([first - second for first, second in combinations(features, 2)]).T
    (step,) = longest_step(weights[None], direction[None], pairs, floor)

    def tau(delta):
        return stats.kendalltau(features @ weights, features @ (weights + delta * direction)).statistic

    assert tau(min(step, 1e9)) >= floor - 1e-9
    assert step == np.inf or tau(step * 1.0001) < floor


def test_the_sign_test():
    assert (wins_needed(10), wins_needed(20)) == (9, 15)
    for count in range(5, 41):
        passes, fails = (stats.binomtest(wins_needed(count) - less, count, alternative="greater") for less in (0, 1))
        assert passes.pvalue <= 0.05 < fails.pvalue


def test_the_gate_waits_for_decisive_comparisons():
    gate = Gate(10, (3,))
    leads = np.array([[1] * 9 + [0, -2], [3] * 8 + [0, -1, -1], [1] * 9 + [0, 0]]).T
    *before, (ended, passed) = [gate.judge(lead) for lead in leads]
    assert not np.any(before)
    assert (ended.tolist(), passed.tolist()) == ([True, True, False], [True, False, False])


def test_the_monitor_restores_the_best_weights_not_the_first(ragged):
    weights = np.array([[[0.0, 1, 0]]])
    monitor = Monitor(ragged, [np.arange(24)], weights, 0.02)
    for now, after in [([1, 0, 0], [1, 0, 0]), ([2, 0, 0], [2, 0, 0]), ([0, 0, 1], [1, 0, 0])]:
        weights[:] = now
        assert monitor.check(weights).item() == (now != after)
        assert weights[0, 0].tolist() == after


def test_the_interval_is_students():
    values = np.array([0.2, 0.5, 0.4, 0.9])
    found = estimate(values)
    assert found.mean + found.margin == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval().high)


def test_sentences_say_better_worse_or_no_difference():
    free, gated, honest = guarded(), guarded(gate_comparisons=10), "navigational"
    assert "better than the old" in sentences.learning_answer(free[honest], honest)
    assert "worse than the old" in sentences.learning_answer(free["misleading"], "misleading")
    assert "not clearly different from the old ranker (0.63). Meanwhile users saw worse" in sentences.learning_answer(
        gated[honest], honest
    )
    for first, second, saves, costs in [
        (gated, free, "limits the harm", "slows learning"),
        (free, gated, "adds to the harm", "helps learning"),
        (free, free, "no clear difference", "no clear cost"),
    ]:
        answer = sentences.safeguards_answer(first, second, honest, ("gate",))
        assert saves in answer
        assert costs in answer


@pytest.mark.parametrize(
    "options",
    [
        {"users": ["lazy"]},
        {"users": []},
        {"queries": 3},
        {"exploration": float("nan")},
        {"gate_comparisons": 4},
        {"correlation_floor": 0.8},
        {"delta": 1},
        {"data": "a.txt"},
    ],
)
def test_bad_options_are_refused(ragged, options):
    with pytest.raises(InputError):
        learn(**{"data": ragged} | options)


@pytest.mark.parametrize(
    ("lists", "words"),
    [
        ([0.3, 0.4, 0.45, 0.9, 0.4, 0.9], "though clearly worse for the first 150 queries."),
        ([0.3, 0.9, 0.9, 0.9, 0.9, 0.9], "though clearly worse for the first 50 queries."),
        ([0.5, 0.4, 0.9, 0.9, 0.9, 0.9], "better lists on average."),
    ],
)
def test_the_sentence_says_how_long_the_lists_were_worse(lists, words):
    old = np.full(3, 0.5)
    result = Learning(np.arange(0, 301, 50), np.full((3, 7), 0.9), np.tile(lists, (3, 1)), old, old)
    assert sentences.learning_answer(result, "informational").endswith(words)


def level(quality):
    """Runs that stay at one quality."""
    flat = np.full((3, 3), quality) + np.array([[-1e-4], [0], [1e-4]])
    result = Learning(np.arange(3), flat, flat[:, 1:], flat[:, 0], flat[:, 0])
    return {"perfect": result, "misleading": result}


def test_a_small_effect_is_drawn_apart_and_its_figures_agree():
    free, kept = level(0.4556), level(0.4414)
    assert "ends at 0.441 out of 1, against 0.456" in sentences.safeguards_answer(kept, free, "perfect", ("gate",))
    assert sentences.effects(kept, free)["Ranker, misled"].note("unguarded") == "-0.015 against 0.456 unguarded"
    assert charts.effect_table({("gate",): kept}, free)[0]["Ranker, misled"][0].startswith("-0.015 ±")
    assert charts.guarded_chart(kept, free, shown=False, any_on=True).figure.up.ends == (0.4, 0.5)
