import math

import pytest

import gtrank
from gtrank.analysis.market.compare import compare, rules_key
from gtrank.analysis.market.curves import with_edit
from gtrank.analysis.market.outcome import movers, outcome_of
from gtrank.analysis.market.ranges import measured
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.assumptions import variants
from gtrank.analysis.policy.axes import REWARD, axes
from gtrank.analysis.policy.regions import chart_regions
from gtrank.analysis.policy.study import StudyPlan, study
from gtrank.analysis.policy.tipping import trace
from gtrank.analysis.policy.worst import worst_along
from gtrank.model.edits import as_qualities, changed, inputs
from gtrank.model.levers import CREDIT, RANDOMNESS, SHARE, boost
from tests.markets import asked, large, preset, restless
from tests.reference import KINDS, Slow, market, random_scenario


def worst(scenario):
    return min(Slow(scenario).equilibria().values())


def against_the_prp(scenario, *more):
    return StudyPlan(scenario, scenario.with_ranker("prp"), *more)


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


@pytest.mark.parametrize(
    ("key", "question", "before", "tested", "after", "leavers"),
    [
        ("own-brand", "own-brand", 0.646, 0.646, 0.551, ["GadgetLab"]),
        ("prominence", "prominence", 0.584, 0.584, 0.649, []),
        ("answers", "answers", 0.543, 0.572, 0.403, ["Buzzline", "Town Crier"]),
        ("contribution", "pay", 0.543, 0.543, 0.627, []),
    ],
)
def test_each_example_tells_its_story(key, question, before, tested, after, leavers):
    inquiry = asked(preset(key), question)
    effect = compare(headline(inquiry.before), headline(inquiry.after)).effect
    assert inquiry.after == preset(key)
    assert [end.welfare for end in vars(effect).values()] == pytest.approx([before, tested, after], abs=0.0006)
    assert [name for name, out in zip(inquiry.after.publisher_names, effect.after.out, strict=True) if out] == leavers


@pytest.mark.parametrize("bystanders", [0, 4])
def test_a_tipping_point_is_located_to_a_thousandth(bystanders):
    """Under the lottery the survey's example flips at r = 2e."""
    e = 0.0617
    scenario = market([1, 1 - e], [[1, 1], [1 - e, e], *[[0, 0]] * bystanders], "lottery")
    (tip,) = trace(scenario, RANDOMNESS, None).tips
    assert (tip.ends, tip.movers) == ((0.123, 0.124), (0, 1))


def test_a_publisher_leaves_where_its_clicks_no_longer_cover_its_cost():
    """Town Crier earns 0.25 * 0.8 * 4/7 of the readers who still click, against a cost of 0.07."""
    tips = trace(preset("answers"), SHARE, None).tips
    (tip,) = (tip for tip in tips if 3 in tip.movers)
    assert tip.low.value <= 1 - 0.07 / (0.25 * 0.8 * 4 / 7) < tip.high.value == pytest.approx(tip.low.value + 0.001)
    assert tip.is_entry_or_exit


@pytest.mark.parametrize("seed", range(9))
def test_a_curve_along_any_lever_is_each_market_solved(seed):
    scenario = random_scenario(seed, KINDS[seed % 3], publishers=3, levers=True)
    axis = [*axes(scenario).values()][seed]
    before = outcome_of(scenario, (0, 0, 0))
    curve = trace(scenario, axis, before)
    for level in curve.levels[:: max(len(curve.levels) // 3, 1)]:
        slow = Slow(axis.apply(curve.scenario, level.value))
        assert level.unadapted == pytest.approx(slow.value(before.profile)[1])
        if welfare := slow.equilibria().values():
            assert (level.found.basis, level.found.worst_welfare) == ("pure", pytest.approx(min(welfare)))
        else:
            assert level.found.basis in ("mixed", "floor")


def test_a_slow_market_reports_progress_between_measuring_two_levels(monkeypatch):
    events, scenario, levels = [], large(8, 2), [0.1, 0.4, 0.7]
    monkeypatch.setattr("gtrank.analysis.policy.worst.measured", lambda *given: events.append("m") or measured(*given))
    found = worst_along(scenario, levels, 1.0, "outcome", lambda done: events.append("."))
    assert [bool(reports) for reports in "".join(events).split("m")] == [True, True, True, False]
    expected = [worst(scenario.with_ranker(randomness=level)) for level in levels]
    assert [worst.outcome.welfare for worst in found] == pytest.approx(expected)


def test_a_curve_has_no_hole_where_publishers_never_settle():
    two = trace(preset("endless-chase"), RANDOMNESS, None).levels[0].found
    assert (two.basis, two.complete, two.worst_welfare) == ("mixed", True, pytest.approx(13 / 18))
    three = trace(restless(), RANDOMNESS, None)
    assert {level.found.basis for level in three.levels} == {"pure", "mixed"}
    assert any(not tip.movers for tip in three.tips)


def test_a_switch_names_both_identical_publishers_when_one_takes_the_others_place():
    twins = market([1, 1, 1], [[0.5] * 3] * 2)
    start, swapped, shifted = (outcome_of(twins, profile) for profile in ((0, 1), (1, 0), (1, 2)))
    assert movers(start, swapped, [(0, 1)]) == ()
    assert movers(start, shifted, [(0, 1)]) == (0, 1)  # naming only the first would put both on one topic


def test_each_cell_of_the_map_is_that_market_solved():
    scenario = preset("two-authors")
    varied = inputs(scenario)[1]
    found = chart_regions(scenario, RANDOMNESS, varied)
    for row, column in ((0, 0), (9, 0), (9, 8), (20, 40)):
        cell = changed(scenario, varied.path, found.rows[row]).with_ranker(randomness=column / 40)
        assert found.cells[row][column].worst_welfare == pytest.approx(worst(cell))
    assert found.examples[found.region[9][0]].choices == ("A", "B")
    assert found.examples[found.region[9][8]].choices == ("B", "A")


def test_a_map_of_two_levers():
    found = chart_regions(preset("answers"), CREDIT, REWARD)
    for row, reward in enumerate(REWARD.options):
        cell = CREDIT.apply(changed(preset("answers"), ("reward",), reward), 0.5)
        assert found.cells[row][found.columns.index(0.5)].worst_welfare == pytest.approx(worst(cell))


def test_a_study_repeats_and_its_cases_are_real():
    plan = against_the_prp(preset("newsroom", randomness=0.2), 60, 0.1, 3)
    found = study(plan)
    assert found == study(plan)
    for trial in (found.nearby, found.unrelated):
        assert sum(share.count for share in trial.shares.values()) == 60
        assert trial.shares["better"].count == sum(change >= 0.0005 for change in trial.changes)
        for case in (trial.worst, trial.best):
            assert case.change == pytest.approx(worst(case.scenario) - worst(case.scenario.with_ranker("prp")))
    given, drawn = ([entry.value for entry in inputs(s)[3:]] for s in (plan.scenario, found.nearby.best.scenario))
    assert drawn == pytest.approx(given, rel=0.101)


def test_nearby_markets_vary_the_costs_and_keep_each_sides_rules():
    inquiry = asked(preset("own-brand"), "own-brand")
    case = study(StudyPlan(inquiry.after, inquiry.before, 10)).nearby.worst
    given, drawn = ([own.cost for own in side.publishers] for side in (inquiry.after, case.scenario))
    assert given != drawn == pytest.approx(given, rel=0.1001)
    assert case.change == pytest.approx(worst(case.scenario) - worst(boost(0).apply(case.scenario, 0)))
    assert gtrank.Scenario.from_dict(case.scenario.to_dict()) == case.scenario


def test_the_input_that_matters_most():
    """A lottery on one topic loses r (best - worst) / 2, so the strong writer's quality drives the loss."""
    label, correlation = study(against_the_prp(market([1], [[0.8], [0.1]], "lottery", 0.5), 80)).nearby.driver
    assert (label, correlation < -0.9) == ("Quality of P0 on T0", True)


def test_markets_without_a_known_equilibrium_are_set_apart():
    trial = study(against_the_prp(restless().with_ranker("shapley"), 10, 0.01)).nearby
    assert (trial.shares["undecided"].count, trial.mean) == (10, None)


def test_a_partial_search_counts_and_is_said_to_be_partial():
    trial = study(against_the_prp(large(8, 5, documents={"max_topics": 2}), 2)).nearby
    assert trial.partial == sum(not math.isnan(change) for change in trial.changes) > 0


def test_the_newsrooms_gain_is_a_loss_with_two_topics_a_page():
    inquiry = asked(preset("newsroom"))
    (two,) = (own for own in variants(inquiry.before, inquiry.after) if "two topics" in own.assumption)
    assert two.ends == pytest.approx((0.895, 0.885), abs=0.0005)
    assert two.ends[1] == pytest.approx(worst(as_qualities(inquiry.after, 2, 1.0)))


def test_the_proposal_is_never_varied_as_an_assumption():
    before = preset("answers")
    after = changed(changed(before, ("reward",), "exposure"), ("attention",), [1])
    after = changed(after, ("answer", "fidelity"), 0.5)
    assert rules_key(before) != rules_key(after)
    told = " ".join(own.assumption for own in variants(before, after))
    assert "costs" in told
    assert not {"want", "look", "attention", "answers"} & {*told.split()}


def test_a_larger_edit_is_measured_on_the_same_equilibria():
    point = with_edit(gtrank.sweep(preset("newsroom"), [0]), 0.1).points[0]
    assert (point.worst.welfare, point.worst.robustness) == pytest.approx((0.685, 0.6))


@pytest.mark.parametrize("levels", [[], [1.5], [float("nan")]])
def test_a_sweep_refuses_bad_levels(levels):
    with pytest.raises(gtrank.InputError, match="each from 0 to 1"):
        gtrank.sweep(large(2, 2), levels)
