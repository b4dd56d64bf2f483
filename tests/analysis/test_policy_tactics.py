"""Policy with publishers who invest, game the ranker and err."""

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy import added_tactics
from gtrank.analysis.policy.assessment import assemble
from gtrank.analysis.policy.assumptions import ERRING, GAMING, INVESTING, variants
from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.samples import draw, game_at, market_at
from gtrank.analysis.policy.study import StudyPlan, study
from gtrank.analysis.policy.tipping import trace
from gtrank.analysis.policy.worst import worst_in_each
from gtrank.files.policy_view import PolicyView
from gtrank.model import edits
from gtrank.model.levers import DETECTION
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from gtrank.report.policy import axis_text, policy_text, study_text, tactic_use
from gtrank.report.policy.brief import brief
from tests.briefs import page_one
from tests.markets import asked, large, outlets, preset
from tests.policy_workbooks import reopened
from tests.reference import KINDS, Slow, market, random_scenario, with_tactics
from tests.test_cli import run

SMALL = market([3, 2], [[0.9, 0.6], [0.8, 0.3]])


def tried(inquiry):
    return {variant.assumption: variant for variant in variants(inquiry.before, inquiry.after)}


def test_the_newsrooms_gain_survives_mistakes_but_not_investment():
    found = tried(asked(preset("newsroom")))
    assert found[INVESTING].ends == pytest.approx((0.975, 0.969), abs=0.0005)
    assert found[ERRING].ends == pytest.approx((0.689, 0.817), abs=0.0005)
    assert [found[name].gap for name in (INVESTING, GAMING, ERRING)] == [None, "one mixed", None]


def test_an_added_tactic_costs_the_same_part_of_an_even_share():
    markets = preset("newsroom"), outlets(is_any=False), outlets()
    assert [added_tactics.investment(own).cost for own in markets] == pytest.approx([0.02, 0.004, 0.004 / 14], rel=0.01)


def test_an_added_tactic_is_open_to_a_publisher_that_has_only_some():
    limited = edits.changed(edits.with_tactics(SMALL, [GAME]), ("publishers", 0, "tactics"), [])
    added = added_tactics.with_added(limited, INVEST)
    assert [added.ways(publisher)[1:] for publisher in added.publishers] == [(INVEST,), (GAME, INVEST)]


def test_a_market_that_has_a_tactic_is_tried_without_it_unless_detection_is_the_proposal():
    both = edits.with_tactics(SMALL, [INVEST, GAME])
    inquiry = asked(both)
    found = tried(inquiry)
    assert not {INVESTING, GAMING} & found.keys()
    honest = (edits.with_tactics(side, [INVEST]) for side in (inquiry.before, inquiry.after))
    expected = [min(Slow(side).equilibria().values()) for side in honest]
    assert found["publishers cannot game the ranking"].ends == pytest.approx(expected)
    assert [name for name in tried(asked(both, "detection")) if "gam" in name] == ["gaming is 50% more convincing"]


def test_a_check_that_is_out_of_reach_is_said_to_be_so():
    full = edits.with_tactics(SMALL, [CUT_CORNERS, INVEST, Tactic(name="Invest more", quality=0.2, cost=0.1)])
    found = tried(asked(full))[GAMING]
    assert (found.gap, found.complete) == ("out of reach", False)
    assert study_text.under_other_assumptions([found], "better") == f"There is no result if {GAMING}."
    assert tried(asked(large(25, 2)))[ERRING].gap == "out of reach"
    with pytest.raises(gtrank.InputError, match="3 tactics, which is the most"):
        asked(full, "detection")


@pytest.mark.parametrize("seed", range(6))
def test_nearby_markets_vary_the_tactics_and_are_solved_under_each_sides_detection(seed):
    setting = with_tactics(random_scenario(seed, KINDS[seed % 3], publishers=3, topics=2, levers=True), seed, 1)
    rows = draw(setting, "nearby", 2, 0.1, seed)
    found = worst_in_each(setting, [game_at(DETECTION.apply(setting, 0.7), row) for row in rows], 0.2)
    for worst, near in zip(found, (market_at(setting, row) for row in rows), strict=True):
        given, drawn = ([own.tactics[0].quality, own.tactics[0].appeal, own.tactics[0].cost] for own in (setting, near))
        assert drawn == pytest.approx(given, rel=0.1001)
        assert drawn != given or not any(given)
        pure = min(Slow(near).equilibria().values(), default=None)
        assert (worst.worst_welfare if worst.basis == "pure" else None) == pytest.approx(pure)


def test_a_study_of_the_arms_race_has_a_result_where_nobody_settles():
    inquiry = asked(preset("arms-race"), "detection")
    found = study(StudyPlan(inquiry.after, inquiry.before, 2, 0.01, has_unrelated=False))
    nearby = (market_at(inquiry.before, row) for row in draw(inquiry.after, "nearby", 2, 0.01, 0))
    assert found.rows()["before"].tolist() == pytest.approx([headline(own).mixed.worst_welfare for own in nearby])
    assert (found.nearby.partial, found.nearby.shares["better"].count) == (2, 2)


def test_the_curve_finds_where_the_race_ends():
    inquiry = asked(preset("arms-race"), "detection")
    curve = trace(inquiry.after, DETECTION, None)
    tip = curve.tips[0]
    assert [bool(Slow(DETECTION.apply(inquiry.after, end)).equilibria()) for end in tip.ends] == [False, True]
    assert tip.is_pinned
    assert axis_text.what_tips(curve.scenario, tip).startswith("Publishers begin to settle")


def test_the_brief_says_who_games_that_pay_ends_it_too_and_that_detection_has_no_price(coarse_policy):
    found = assemble(asked(preset("arms-race"), "detection"))
    effect, first = found.comparison.effect, " ".join(page_one(brief(found, PolicyView())).split())
    gaming = [sum(strategy[1::2]) for strategy in effect.before.strategies]
    columns = tactic_use.by_publisher(found.inquiry.after, effect).columns
    assert columns["Chance of Game the ranker before"] == pytest.approx(gaming)
    assert columns["Effort that does not reach readers before"] == pytest.approx([0.01 * chance for chance in gaming])
    assert f"“Game the ranker” goes from {np.mean(gaming):.0%} to 0%" in first
    assert effect.after.welfare == found.options[-1].policy.worst.welfare == pytest.approx(0.7925)
    assert "what readers would miss without them ends the gaming too" in first
    assert "no price on detection" in first
    assert "would show a gain of 0.1 points" in policy_text.mechanism(effect)  # from 71.44% to 71.46%
    assert "holds up" not in first


def test_detection_changes_nothing_without_gaming_and_before_can_hold_none():
    sides = (headline(DETECTION.apply(edits.with_tactics(SMALL, [INVEST]), level)) for level in (0, 1))
    assert compare(*sides).is_vacuous
    assert Before(detection=0.0).over(Before(detection=0.5)).detection == 0


def test_the_command_adds_gaming_only_for_its_question(tmp_path, coarse_policy):
    (tmp_path / "m.csv").write_text("Name,A,B\nDemand,3,2\nAda,0.9,0.6\nBen,0.8,0.3\n")
    command = "brief", tmp_path / "m.csv", "-o", tmp_path / "b.xlsx"
    assert "no gaming to detect" in run(*command, "--axis", "detection").output
    flags = "--detection", 0.8, "--before", "detection=0", "--axis", "detection", "--move", "detection"
    assert "gets “Assumed gaming”" in run(*command, *flags, "--move", "reward").output
    found, _ = reopened((tmp_path / "b.xlsx").read_bytes())
    assert (found.question.key, found.before.detection, found.after.detection) == ("detection", 0, 0.8)
    assert ([axis.key for axis in found.moved], found.before.has_appeal) == (["detection", "reward"], True)
