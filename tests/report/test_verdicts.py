"""A verdict says no more than is known, and hides no harm."""

from dataclasses import replace

import pytest

import gtrank
from gtrank.analysis.market.compare import closures, compare
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.assessment import advised, assemble, checked, most_closed
from gtrank.analysis.policy.tipping import trace
from gtrank.files.policy_view import PolicyView
from gtrank.model import edits
from gtrank.model.levers import CREDIT, FIDELITY, SHARE, boost
from gtrank.report.policy import advice_text, policy_pictures, policy_text
from gtrank.report.policy.verdict import sides_in_words, verdict
from gtrank.solvers.budget import PAGE_EFFORT
from gtrank.solvers.result import Certainty
from tests.markets import CASES, asked, case, preset
from tests.reference import Slow


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 6)


def compared(inquiry):
    return compare(headline(inquiry.before, PAGE_EFFORT), headline(inquiry.after, PAGE_EFFORT))


def verdict_on(inquiry):
    return verdict(compared(inquiry), checked(inquiry.before, inquiry.after, 0.1, 0), inquiry.minimums)


def test_advice_closes_no_more_than_after_and_states_its_harms():
    inquiry = asked(case("advice-closes-outlets"), "answers", moved=("credit", "ranker", "randomness"))
    found = compared(inquiry)
    careful, bold = (
        advised(inquiry, found.baseline, most_closed(replace(inquiry, may_close_more=may), found))
        for may in (False, True)
    )
    assert (sum(careful.pick.outcome.out), sum(bold.pick.outcome.out)) == (0, 13)
    assert careful.pick.outcome.welfare >= headline(CREDIT.apply(inquiry.after, 1)).worst.welfare
    assert "; it closes none of the 20 publishers and costs Outlet" in advice_text.headline(careful, inquiry.before)
    assert "Traffic falls most for" in " ".join(advice_text.reasons(careful))
    assert "Satisfaction would be 97.0% with" in advice_text.reasons(careful)[-1]
    assert advice_text.reasons(careful)[-1].endswith("but that closes 13 publishers, more than After.")
    assert "it closes 13 of the 20 publishers (Outlet" in advice_text.headline(bold, inquiry.before)


def test_harms_name_who_closes_and_who_loses_most():
    inquiry = asked(preset("own-brand"), "own-brand")
    effect, names = compared(inquiry).effect, inquiry.after.publisher_names
    assert [names[i] for i in closures(effect.before, effect.after)] == ["GadgetLab"]
    loser = min(range(len(names)), key=effect.traffic.__getitem__)
    assert "; the change closes 1 of the 5 publishers (GadgetLab)" in policy_text.headline(compared(inquiry))
    assert policy_text.losses(inquiry.after, effect.before, effect.after)[0].startswith(
        f"Traffic falls most for {names[loser]} "
        f"({effect.before.exposure[loser]:.1%} to {effect.after.exposure[loser]:.1%})"
    )


def test_the_advice_is_a_row_of_the_options(coarse_policy):
    found = assemble(asked(preset("newsroom")))
    table = policy_pictures.options(found.options, found.inquiry.after, found.advice).columns
    (row,) = (k for k, label in enumerate(table["Option"]) if advice_text.label(found.advice) in label)
    assert table["Welfare"][row] == pytest.approx(min(Slow(found.advice.pick.scenario).equilibria().values()))


def test_a_partial_search_is_not_graded_as_holding_and_points_to_an_exact_one():
    inquiry = asked(case("direction-16x20"), "pay")
    said = verdict_on(inquiry)
    assert "depends" in said.grade
    assert "the same in all" not in " ".join(said.reasons)
    wide = (gtrank.extremes(edits.as_qualities(side, 20, 1.0)) for side in (inquiry.before, inquiry.after))
    assert "the answer is exact: {:.1%} to {:.1%}".format(*(side.worst_welfare for side in wide)) in said.hints[-1]


def test_one_partial_search_among_the_checks_keeps_a_finding_from_holding():
    inquiry = asked(preset("own-brand"), "own-brand")
    found, checks = compared(inquiry), checked(inquiry.before, inquiry.after, 0.01, 0)
    first, *others = (variant for variant in checks.variants if variant.complete)
    whole = replace(checks, variants=(first, *others))
    cut = replace(checks, variants=(replace(first, after=replace(first.after, certainty=Certainty.ANY)), *others))
    assert verdict(found, whole, inquiry.minimums).grade.startswith("The finding usually holds:")
    for partial in (cut, checks):  # with gaming, only one mixed equilibrium is known
        grade = verdict(found, partial, inquiry.minimums).grade
        assert grade.startswith("The finding is not fully confirmed")
        assert grade.endswith("the test is incomplete under 1 other assumption.")
    assert "only a partial result if publishers can game" in " ".join(verdict(found, checks, inquiry.minimums).reasons)


def test_a_change_within_the_spread_of_a_partial_search_is_too_close_to_call():
    found = compared(asked(case("order-20x30")))
    assert policy_text.finding(found).startswith("It is too close to call:")
    assert "too close to call" in policy_pictures.of_comparison(found)["waterfall"].title
    assert not compare(found.baseline, headline(found.policy.scenario.with_ranker("shapley"), 0.1)).is_too_close


def test_a_start_in_which_most_have_no_readers_leads():
    market = SHARE.apply(edits.as_qualities(gtrank.load(CASES / "faults/most-outlets-unread.csv"), 10, 1.0), 0.3)
    best = [max(column) for column in zip(*(publisher.quality for publisher in market.publishers), strict=True)]
    assert sum(all(q < top for q, top in zip(p.quality, best, strict=True)) for p in market.publishers) == 13
    finding = policy_text.headline(compared(asked(market, "answers")))
    assert finding.startswith("Before is far from a working market: 13 of its 20 publishers have no readers")


@pytest.mark.parametrize("question", ["randomise", "own-brand", "prominence", "answers", "pay"])
def test_every_example_starts_from_a_working_market(question):
    example = preset(PolicyView(question=question).asked.example)
    assert not policy_text.far_from_working(compared(asked(example, question)))


@pytest.mark.parametrize(
    ("lever", "shared"),
    [
        (CREDIT, "a boost of +0.10 for Buzzline, answers for 40% of readers (90% fidelity)"),
        (SHARE, "a boost of +0.10 for Buzzline, answers (90% fidelity, no credit to sources)"),
        (FIDELITY, "a boost of +0.10 for Buzzline, answers for 40% of readers (no credit to sources)"),
    ],
)
def test_both_sides_list_every_rule_that_is_on(lever, shared):
    before = preset("answers")
    before = boost(before.publisher_names.index("Buzzline")).apply(before, 0.1)
    told = sides_in_words(replace(asked(before, "answers"), before=before, after=lever.apply(before, 0.5)))
    assert told["On both sides"] == f"best result first, a list of 3, {shared} and costs for every publisher"


def test_an_exact_tie_is_one_tipping_point():
    inquiry = asked(preset("own-brand"), "own-brand")
    curve = trace(inquiry.after, inquiry.axis, None)
    (tip,) = (tip for tip in curve.tips if 0.19 < tip.low.value < 0.21)
    ends = [min(Slow(inquiry.axis.apply(inquiry.after, value)).equilibria().values()) for value in (0.199, 0.201)]
    assert (tip.ends, tip.is_entry_or_exit) == ((0.199, 0.201), True)
    assert tip.jump == pytest.approx(ends[1] - ends[0])
