"""Sentences, pictures and text of markets with levers, against the slow reference and the known cases."""

import itertools
import re
from dataclasses import replace
from unittest.mock import ANY

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market import axioms, play
from gtrank.analysis.market.change import Shown, change_between
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.curves import overview, with_edit
from gtrank.analysis.market.ranges import without_pure
from gtrank.analysis.market.solution import headline
from gtrank.analysis.market.traffic import answer_part, bands, spending, traffic
from gtrank.analysis.policy.tipping import trace
from gtrank.basics.wording import how_many
from gtrank.model import edits, levers
from gtrank.model.documents import choice_names, choice_of
from gtrank.model.payoffs import Rules
from gtrank.model.scenario import Ranking
from gtrank.report import plain_text
from gtrank.report.drawing.colours import colour
from gtrank.report.drawing.markup import drawn
from gtrank.report.drawing.plot import Band, Line, Rule
from gtrank.report.market import choices, curves, fairness, market_text
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.change_text import explanation
from gtrank.report.market.measures import Baseline, labelled_change, reading
from gtrank.report.policy import policy_charts
from gtrank.solvers.budget import Budget
from gtrank.solvers.result import Certainty
from tests.markets import case, large, outlets, preset, restless
from tests.reference import Slow, market, random_scenario, with_levers

KINDS = ("single", "several", "any", "catalogue")


def worst(scenario):
    return Shown.worst_of(headline(scenario))


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("own-brand-0", "own-brand-30", "Compared with no boost for House Brand, House Brand moved to Electronics"),
        ("own-brand-0", "own-brand-30", "GadgetLab then left the market: on Electronics it would earn"),
        ("prominence-0", "prominence-5", "Public Radio entered with"),
        ("answers-0", "answers-40", "Compared with no answers, "),
        ("answers-40", "answers-40-credit-50", "Compared with no credit to sources, "),
    ],
)
def test_who_enters_or_leaves(before, after, words):
    assert words in explanation(worst(case(after)), worst(case(before)), None)


@pytest.mark.parametrize("seed", range(60))
def test_the_account_of_a_change_of_levers_holds_by_brute_force(seed):
    plain = random_scenario(seed, KINDS[seed % 4], publishers=2 + seed % 2, topics=2 + seed % 3 // 2)
    old, new = with_levers(plain, seed), with_levers(plain, seed + 1000)
    before, solution, slow = worst(old), headline(new), Slow(new)
    after = Shown.worst_of(solution)
    text = f"{explanation(after, before, None)} {plain_text.solution_text(solution, '')}"
    assert not re.search(r"\b(to|on|for|with|leave|offers) Stays out|None|-0\.0+(?!\d)", text)
    if after.outcome.strategies:
        return
    now = after.outcome.profile
    for mover in change_between(before, after).movers:
        assert mover.earns == pytest.approx(slow.value(now)[0][mover.publisher])
        assert (mover.leaves, mover.enters) == (mover.taken == "Stays out", mover.left == "Stays out")
        if mover.leaves and mover.would_earn is not None:
            i, back = mover.publisher, list(choice_names(new)[mover.publisher]).index(mover.left)
            assert mover.would_earn == pytest.approx(slow.value((*now[:i], back, *now[i + 1 :]))[0][i])
            assert mover.would_earn <= 1e-9
    flow = traffic(new, now)
    top = flow.relevance.max(axis=0) @ flow.demand
    assert answer_part(new, after.outcome) == pytest.approx(new.answer.share * new.answer.fidelity * top)
    if new.reward == "exposure":
        assert spending(new, after.outcome) == pytest.approx(np.array(after.outcome.exposure) - slow.value(now)[0])
    for topic, column in enumerate(flow.relevance.T):
        split = bands(column, Rules.of(new).slots)
        totals = [sum(band.each for band in split if i in band.members) for i in range(len(now))]
        assert totals == pytest.approx(flow.fair_shares[:, topic])


@pytest.mark.parametrize("seed", range(16))
def test_the_potential_rises_by_the_movers_gain_and_the_exports_hold_the_levers(seed):
    scenario = random_scenario(seed, KINDS[seed % 4], publishers=2, topics=3, levers=True)
    fair = play.with_potential(scenario)
    run, slow = play.run(fair, (0, 0), "best_response"), Slow(fair)
    assert run.settled
    for k, (a, b) in enumerate(itertools.pairwise(step.profile for step in run.steps)):
        i = int(a[0] == b[0])
        assert run.potential[k + 1] - run.potential[k] == pytest.approx(slow.value(b)[0][i] - slow.value(a)[0][i])
    slow, lines = Slow(scenario), gtrank.to_nfg(scenario).splitlines()
    expected = [slow.value(p)[0] for p in sorted(slow.profiles(), key=lambda p: p[::-1])]
    assert np.loadtxt(lines[3:], ndmin=2) == pytest.approx(np.array(expected), abs=1e-11)
    assert lines[1].count("Stays out") == sum(own.may_leave for own in scenario.publishers)
    tables = np.array(gtrank.to_nashpy(scenario).payoff_matrices)
    assert tables.T.reshape(-1, 2) == pytest.approx(np.array(expected))


@pytest.mark.parametrize(
    ("scenario", "sentence"),
    [
        (
            edits.changed(
                market([1, 1, 1, 1], [[0.9] * 4], documents={"max_topics": 4, "focus": 1}),
                ("publishers", 0, "cost"),
                [0, 0, 1, 0],
            ),
            "P0 does not cover T2, so that topic goes uncovered",
        ),
        (
            edits.changed(market([1], [[0.9], [0.5]]), ("publishers", 1, "boost"), 0.5),
            "its boosts, shows a weaker page",
        ),
        (edits.changed(market([1], [[0.9]]), ("publishers", 0, "cost"), 2), "No publisher can make a profit"),
        (market([1], [[0.9], [0.5]], "lottery", 1, attention=[2, 1]), "puts a weaker page above a better one"),
        (market([1], [[0.9]], answer={"share": 1, "fidelity": 0}), "an answer that is worth nothing"),
        (case("any-topics-25-by-14"), "Outlet 19 stays out, so the list for Topic 14 is thinner"),
    ],
)
def test_the_story(scenario, sentence):
    solution = headline(scenario)
    assert sentence in market_text.story(solution, solution.worst)


def test_an_optimum_that_is_only_the_best_found_is_a_bound_everywhere():
    solution = replace(headline(case("answers-40")), optimum_exact=False)
    text = plain_text.solution_text(solution, "")
    assert "when it could be at least" in text
    assert "against a best possible of at least" in text
    found = reading("price_of_anarchy", solution, solution.worst, Baseline.of(solution))
    assert (found.value[:8], found.change) == ("at least", None)
    assert "Best found" in drawn(beside_the_best(solution, solution.worst).figure)


def test_proved_extremes_are_not_called_bounds_when_only_the_count_is_partial():
    whole = headline(preset("equal-quality"))
    solution = replace(whole, pure=replace(whole.pure, certainty=Certainty.ENDS))
    text = plain_text.solution_text(solution, "")
    assert "In the worst of at least 7 stable outcomes" in text
    assert "Worse ones may exist" not in text
    assert reading("price_of_anarchy", solution, solution.worst) == reading("price_of_anarchy", whole, whole.worst)


def test_the_best_possible_is_drawn_without_boosts():
    solution = headline(case("own-brand-40"))
    html = drawn(beside_the_best(solution, solution.worst).figure)
    assert f"Best possible: </span><b>{solution.optimum:.1%}" in html
    assert "Staying out: PriceScout" in html


def test_a_change_from_other_rules_uses_their_own_optimum():
    before, after = headline(case("answers-0")), headline(case("answers-40"))
    found = reading("price_of_anarchy", after, after.worst, Baseline.of(before))
    change = round(after.pure.price_of_anarchy, 2) - round(before.pure.price_of_anarchy, 2)
    assert found.change == f"{change:+.2f}"
    welfare = reading("welfare", after, after.worst, Baseline.of(before))
    assert labelled_change(welfare, after, after.worst, Baseline.of(before)) == f"{welfare.change} from no answers"


def test_a_boost_fails_the_checks_and_is_named():
    audit = axioms.audit(levers.boost(0).apply(market([1], [[0.5], [0.5]], "shapley"), 0.2))
    assert audit.holds["equals"] is False
    assert "boost +0.20" in fairness.counter_examples(audit)[0][1]


def test_a_curve_marks_every_tipping_point_wherever_after_stands_or_says_how_many():
    scenario = preset("answers")
    curve = trace(scenario, levers.SHARE, None)
    for share in (0.4, 0.75):
        sides = (headline(levers.SHARE.apply(scenario, own)) for own in (0, share))
        layers = policy_charts.curve_chart(curve, compare(*sides)).figure.layers
        assert sorted(layer.x for layer in layers if isinstance(layer, Rule)) == pytest.approx(
            [tip.low.value for tip in curve.tips], abs=0.001
        )
    assert policy_charts.uprights(replace(curve, tips=curve.tips * 2))[1] == "the main 12 of 16 tipping points"


def test_of_two_measures_a_band_that_shows_has_its_place_in_the_legend():
    curve = overview(market([1, 1], [[1, 0.8], [0.8, 1]], "softmax", 0.3, reward="exposure"))
    layers = curves.against_randomness(curve, ["welfare", "robustness"], 0, [None, None]).figure.layers
    bands = [layer for layer in layers if isinstance(layer, Band)]
    shows = [band.high != pytest.approx(band.low, abs=5e-4) for band in bands]
    assert any(shows)
    assert [band.in_legend for band in bands] == shows


def test_the_endless_chase_has_no_holes():
    scenario = preset("endless-chase")
    curve = overview(scenario)
    assert all(point.worst or point.mixed for point in curve.points)
    assert curve.points[0].mixed.welfare == pytest.approx(gtrank.solve(scenario).mixed.worst_welfare)
    assert curve.to_dict()["points"][0]["unsettled"]["kind"] == "mixed"
    assert "dotted, there is no stable outcome" in curves.caveat(curve)
    both = curves.against_randomness(curve, ["robustness", "consistency"], 0, [None, None])
    dotted = {line.name: line.y[0] for line in both.figure.legend if isinstance(line, Line) and line.dash == "dot"}
    mixed = curve.points[0].mixed
    assert dotted == {"Robustness, mixed": mixed.robustness, "Consistency, mixed": mixed.consistency}
    assert "gap" not in curves.caveat(curve)
    assert "Mixed equilibrium" in [
        t.name for t in curves.against_randomness(curve, ["welfare"], 0, [None]).figure.legend
    ]
    assert with_edit(curve, 0.5).points[0].mixed.robustness < curve.points[0].mixed.robustness
    assert "0 (mixed)" in plain_text.sweep_text(curve, "")


def test_the_floor_stands_in_where_no_mixed_equilibrium_is_found():
    found = without_pure(restless(), Budget(1e-9))
    assert found.outcome is None
    assert 0 < found.worst_welfare <= gtrank.solve(restless()).mixed.worst_welfare


def test_a_market_without_a_table_gets_a_loose_floor_or_a_reason_for_the_gap():
    scenario = large(8, 6, "lottery", documents={"max_topics": 2})
    curve = gtrank.sweep(scenario, [0.4], effort=0.001, mixed=True)
    assert curve.to_dict()["points"][0]["unsettled"] == {"kind": "floor", "welfare": ANY, "complete": False}
    assert "proven lower bound" in curves.caveat(curve)
    assert curves.caveat(curve, ["robustness"]).startswith("Where the line has a gap")
    assert "Lower bound" in [t.name for t in curves.against_randomness(curve, ["welfare"], 0, [None]).figure.legend]
    assert curves.bounds(curve, "price_of_anarchy") == [None]
    assert "0 (lower bound)" in plain_text.sweep_text(curve, "")
    bare = gtrank.sweep(edits.changed(scenario, ("publishers", 0, "boost"), 0.001), [0.4], effort=0.001, mixed=True)
    assert "though one may exist. A mixed equilibrium always exists, but a short search found none" in curves.caveat(
        bare
    )


def test_settings_and_counts_keep_their_figures():
    assert "at least 94.6% of" in market_text.randomness_example(Ranking(name="threshold", randomness=0.054))
    assert [how_many(*own) for own in ((1234,), (456 * 10**190,), (999 * 10**400, True))] == [
        "1,234",
        "about 4.6 × 10¹⁹²",
        "at least 9.9 × 10⁴⁰²",
    ]
    assert len({colour(index) for index in range(50)}) == 50


def test_pages_on_many_topics_have_short_names():
    scenario = outlets(2, 14)
    few, most, every = (choice_of(scenario, 0, own) for own in ((0, 1), range(2, 14), range(14)))
    names = [choices.page(scenario, 0, choice) for choice in (few, most, every)]
    assert names == ["T0 + T1", "all topics but T0 and T1", "all 14 topics"]
    assert choices.move(scenario, 0, few, most) == "adds T2, T3 and 10 more topics, and drops T0 and T1"
