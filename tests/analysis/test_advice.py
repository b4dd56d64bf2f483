from dataclasses import replace

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.allowance import LARGE, MEDIUM, QUICK, allowance
from gtrank.analysis.policy.assessment import advised, checked
from gtrank.analysis.policy.axes import RANKER
from gtrank.analysis.policy.design import design, frontier, score
from gtrank.analysis.policy.samples import draw, market_at
from gtrank.model.levers import CREDIT, RANDOMNESS, SHARE, boost
from gtrank.report.policy import advice_text
from tests.markets import asked, large, outlets, preset, restless
from tests.reference import Slow


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 40)


def advice_on(*arguments, **settings):
    inquiry = asked(*arguments, **settings)
    found = advised(inquiry, headline(inquiry.before), len(inquiry.after.publishers))
    return found, advice_text.headline(found, inquiry.before)


def worst(scenario):
    return min(Slow(scenario).equilibria().values())


def test_the_newsrooms_advice_is_not_the_knife_edge():
    """Softmax is best at about 0.13 on the exact numbers, where readers lose in most nearby markets."""
    found, sentence = advice_on(preset("newsroom"), moved=("randomness",))
    assert found.pick.scenario.ranker.randomness >= 0.25
    assert found.test.nearby.shares["better"].share > 0.5
    worst_rerun = -100 * min(found.test.nearby.changes)
    assert f"(by {worst_rerun:.1f} points at most), but would harm them if publishers can invest" in sentence


def test_a_large_gain_with_frequent_small_losses_beats_a_small_gain_with_few():
    """Threshold at 0.05 seldom loses, but changes nothing on the given numbers and gains about half as much."""
    found, _ = advice_on(preset("newsroom"))
    pick, plan = found.finalists[0], found.test.plan
    assert (found.kind, pick.risk > 0.2, pick.candidate.outcome.welfare > 0.86) == ("safe", True, True)
    rows = draw(plan.baseline, "choosing", pick.markets, 0.1, 0)

    def scored(setting):
        sides = (
            [gtrank.extremes(market_at(side, row)).worst_welfare for side in (plan.baseline, setting)] for row in rows
        )
        return np.mean([min(new - old, 3 * (new - old)) for old, new in sides])

    assert pick.score == pytest.approx(scored(plan.scenario))
    assert pick.score > scored(plan.baseline.with_ranker("threshold", 0.05)) + 0.02


@pytest.mark.parametrize(
    ("changes", "kind"),
    [([0.2, -0.01] * 20, "safe"), ([0.1] * 35 + [-0.2] * 5, "risky"), ([0.02] * 38 + [-0.2] * 2, "keep")],
)
def test_advice_is_judged_by_the_size_of_its_losses(changes, kind):
    found, _ = advice_on(preset("contribution"), "pay")
    trial = replace(found.test.nearby, changes=tuple(changes))
    assert replace(found, test=replace(found.test, nearby=trial)).kind == kind


def test_advice_is_chosen_on_some_markets_and_tested_on_others():
    found, sentence = advice_on(preset("answers"), "answers")
    plan, pick = found.test.plan, found.finalists[0]
    assert (found.kind, CREDIT.value(plan.scenario)) == ("safe", 0.95)  # on so few markets, full credit adds nothing
    assert "sources paid for 95% of answers" in sentence
    chosen_on, fresh = (draw(plan.scenario, family, 40, 0.1, 0) for family in ("choosing", "nearby"))
    assert not np.isclose(chosen_on, fresh).all(axis=1).any()

    def change(row):
        return worst(market_at(plan.scenario, row)) - worst(market_at(plan.baseline, row))

    assert found.test.nearby.changes[:2] == pytest.approx([change(row) for row in fresh[:2]])
    assert pick.markets == 40
    assert pick.mean != found.test.nearby.mean


def test_the_study_of_the_advice_is_the_advices_own_test():
    found, _ = advice_on(preset("contribution"), "pay")
    assert checked(found.test.plan.baseline, found.pick.scenario, 0.1, 0).study.nearby == found.test.nearby


def test_before_stays_when_nothing_beats_it_unless_it_misses_a_floor():
    assert advice_on(preset("backfire"))[1].startswith("Stay with best result first")
    found, sentence = advice_on(preset("backfire"), fairness=1.0)
    assert (found.kind, found.pick.outcome.exposure_gap) == ("forced", pytest.approx(0, abs=1e-9))
    assert sentence.startswith("Before misses your minimums")


@pytest.mark.parametrize("minimums", [{"robustness": 0.99}, {"consistency": 0.8, "robustness": 0.9, "fairness": 0.8}])
def test_every_finalist_meets_the_floors(minimums):
    found, _ = advice_on(preset("newsroom"), **minimums)
    assert found.finalists
    assert all(score(f.candidate.outcome, k) >= v - 1e-9 for f in found.finalists for k, v in minimums.items())


def test_floors_that_nothing_meets_and_markets_that_never_settle():
    assert "lower one" in advice_on(preset("newsroom"), consistency=1, robustness=1, fairness=1)[1]
    found, _ = advice_on(restless(), uncertainty=0.01, moved=("randomness",))
    assert (found.kind, {own.mean for own in found.finalists}) == ("untested", {None})
    assert advice_text.why(found).endswith("chosen on the numbers as given alone.")


def test_the_design_moves_only_what_is_ticked():
    after = preset("answers")
    whole = design(after, after, (SHARE, RANKER), replace(QUICK, settings=10_000))
    sample = design(after, after, (SHARE, CREDIT, boost(3)), replace(QUICK, settings=20))
    assert (whole.is_whole, sample.is_whole, sample.tried) == (True, False, 20)
    for own in (candidate.scenario for candidate in sample.candidates):
        assert boost(3).apply(CREDIT.apply(SHARE.apply(own, 0.4), 0), 0) == after
    assert sample == design(after, SHARE.apply(after, 0.9), sample.moved, replace(QUICK, settings=20))


def test_nothing_beats_the_frontier():
    settings = design(preset("newsroom"), preset("newsroom"), (RANKER, RANDOMNESS), QUICK).candidates
    front = [(c.outcome.welfare, c.outcome.robustness) for c in frontier(settings, "robustness")]
    for outcome in (c.outcome for c in settings):
        assert any(w >= outcome.welfare - 1e-8 and r >= outcome.robustness - 1e-8 for w, r in front)
        assert not any(w < outcome.welfare - 1e-8 and r < outcome.robustness - 1e-8 for w, r in front)


def test_the_allowance_follows_the_work_of_one_search():
    markets = preset("pollsters"), outlets(), large(documents={"max_topics": 4})
    assert [allowance(own) for own in markets] == [QUICK, MEDIUM, LARGE]
