import pytest

import gtrank
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.curves import with_edit
from gtrank.analysis.market.outcome import movers, outcome_of
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.design import Floors, candidates, design, frontier, scan, scan_all, score
from gtrank.analysis.policy.regions import chart_regions
from gtrank.analysis.policy.study import Plan, study
from gtrank.model.edits import changed, inputs
from gtrank.model.scenario import Ranking
from tests.markets import large, preset, restless
from tests.reference import Slow, market


@pytest.fixture(scope="module")
def newsroom_scans():
    return scan_all(preset("newsroom"))


def worst(scenario):
    return min(Slow(scenario).equilibria().values())


def test_the_waterfall_splits_the_change():
    old, new = preset("newsroom", "prp"), preset("newsroom", "softmax", 0.2)
    effect = compare(headline(old), headline(new)).effect
    assert effect.change == pytest.approx(worst(new) - worst(old))
    assert effect.immediate == pytest.approx(Slow(new).value(effect.before.profile)[1] - worst(old))
    assert effect.immediate + effect.adaptation == pytest.approx(effect.change)
    assert sum(d * c for d, c in zip((0.4, 0.35, 0.25), effect.readers, strict=True)) == pytest.approx(effect.change)


def test_a_mixed_baseline_is_replayed_as_a_lottery():
    effect = compare(headline(preset("endless-chase")), headline(preset("endless-chase", "shapley"))).effect
    assert (effect.before.welfare, effect.unadapted.welfare, effect.after.welfare) == pytest.approx(
        (13 / 18, 11 / 18, 17 / 24)
    )


@pytest.mark.parametrize("bystanders", [0, 4])
def test_a_switch_is_located_to_a_thousandth(bystanders):
    """Under the lottery the survey's example flips at r = 2e. Bystanders make the scan start from a coarser grid."""
    e = 0.0617
    (switch,) = scan(market([1, 1 - e], [[1, 1], [1 - e, e], *[[0, 0]] * bystanders]), "lottery").switches
    assert (switch.before.randomness, switch.after.randomness, switch.movers) == (0.123, 0.124, (0, 1))


def test_a_switch_names_both_identical_publishers_when_one_takes_the_others_place():
    twins = market([1, 1, 1], [[0.5] * 3] * 2)
    start, swapped, shifted = (outcome_of(twins, profile) for profile in ((0, 1), (1, 0), (1, 2)))
    assert movers(start, swapped, [(0, 1)]) == ()
    assert movers(start, shifted, [(0, 1)]) == (0, 1)  # naming only the first would put both on one topic


def test_the_advice_is_the_middle_of_a_good_range(newsroom_scans):
    found = design(newsroom_scans, Floors())
    low, high = found.good_range
    assert found.peak.outcome.welfare == pytest.approx(0.875)
    assert found.advice.ranking.randomness == pytest.approx((low + high) / 2, abs=0.0051)
    assert high - low > 0.02
    assert worst(preset("newsroom").model_copy(update={"ranker": found.advice.ranking})) >= 0.87


@pytest.mark.parametrize("floors", [Floors(robustness=0.99), Floors(fairness=0.99), Floors(0.8, 0.9, 0.8)])
def test_floors_are_met_by_the_best_that_meets_them(newsroom_scans, floors):
    found = design(newsroom_scans, floors)
    met = [
        c.outcome
        for c in candidates(newsroom_scans)
        if all(score(c.outcome, k) >= v - 1e-9 for k, v in vars(floors).items())
    ]
    assert found.advice.outcome in met
    assert found.peak.outcome.welfare == pytest.approx(max(outcome.welfare for outcome in met))


def test_impossible_floors_and_a_prp_that_is_already_best(newsroom_scans):
    assert design(newsroom_scans, Floors(1, 1, 1)).advice is None
    assert design(scan_all(preset("backfire")), Floors()).advice.ranking == Ranking()


def test_nothing_beats_the_frontier(newsroom_scans):
    settings = candidates(newsroom_scans)[::7]
    front = [(c.outcome.welfare, c.outcome.robustness) for c in frontier(settings, "robustness")]
    for outcome in (c.outcome for c in settings):
        assert any(w >= outcome.welfare - 1e-8 and r >= outcome.robustness - 1e-8 for w, r in front)
        assert not any(w < outcome.welfare - 1e-8 and r < outcome.robustness - 1e-8 for w, r in front)


def test_each_cell_of_the_map_is_that_market_solved():
    scenario = preset("two-authors")
    varied = inputs(scenario)[1]
    found = chart_regions(scenario, varied)
    for row, column in ((0, 0), (9, 0), (9, 10), (20, 50)):
        cell = changed(scenario, varied.path, found.values[row]).with_ranker(randomness=column / 50)
        assert found.cells[row][column].worst_welfare == pytest.approx(worst(cell))
    assert found.examples[found.region[9][0]].choices == ("A", "B")
    assert found.examples[found.region[9][10]].choices == ("B", "A")


def test_a_study_repeats_and_its_cases_are_real():
    plan = Plan(preset("newsroom", randomness=0.2), Ranking(), 60, 0.1, seed=3)
    found = study(plan)
    assert found == study(plan)
    for trial in (found.nearby, found.unrelated):
        assert sum(share.count for share in trial.shares.values()) == 60
        assert trial.shares["better"].count == sum(change >= 0.0005 for change in trial.changes)
        for case in (trial.worst, trial.best):
            assert case.change == pytest.approx(worst(case.scenario) - worst(case.scenario.with_ranker("prp")))
    given, drawn = ([entry.value for entry in inputs(s)[3:]] for s in (plan.scenario, found.nearby.best.scenario))
    assert drawn == pytest.approx(given, rel=0.101)


def test_the_input_that_matters_most():
    """A lottery on one topic loses r (best - worst) / 2, so the strong writer's quality drives the loss."""
    label, correlation = study(Plan(market([1], [[0.8], [0.1]], "lottery", 0.5), Ranking(), 80)).nearby.driver
    assert (label, correlation < -0.9) == ("Quality of P0 on T0", True)


def test_markets_without_a_certain_answer_are_set_apart():
    trial = study(Plan(restless().with_ranker("shapley"), Ranking(), 10, 0.01)).nearby
    assert (trial.shares["undecided"].count, trial.mean) == (10, None)


def test_a_larger_edit_is_measured_on_the_same_equilibria():
    point = with_edit(gtrank.sweep(preset("newsroom"), [0]), 0.1).points[0]
    assert (point.worst.welfare, point.worst.robustness) == pytest.approx((0.685, 0.6))


@pytest.mark.parametrize("levels", [[], [1.5], [float("nan")]])
def test_a_sweep_refuses_bad_levels(levels):
    with pytest.raises(gtrank.InputError, match="each from 0 to 1"):
        gtrank.sweep(large(2, 2), levels)
