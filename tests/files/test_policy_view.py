import pytest

from gtrank import InputError
from gtrank.analysis.market.compare import rules_key
from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.questions import QUESTIONS, raised_by
from gtrank.files import settings, tokens
from gtrank.files.policy_view import PolicyView
from gtrank.model import edits
from gtrank.model.identity import Shift
from gtrank.model.levers import under_rules_of
from gtrank.model.scenario import Ranking
from tests.markets import asked, preset
from tests.reference import KINDS, random_scenario


def test_a_released_link_still_changes_only_the_ranker():
    old = {"view": "compare", "baseline": {"name": "lottery", "randomness": 0.3}}
    view = settings.from_token(PolicyView, tokens.pack({"format": 1, "settings": old}))
    after = edits.changed(preset("newsroom", randomness=0.2), ("reward",), "exposure")
    assert view.inquiry(after).before == after.under(Ranking(name="lottery", randomness=0.3))


@pytest.mark.parametrize("seed", range(20))
def test_before_can_hold_any_rules_and_travels_in_the_link(seed):
    after, other = (random_scenario(own, KINDS[seed % 3], publishers=3, levers=True) for own in (seed, seed + 100))
    before = under_rules_of(after, other)
    view = PolicyView(question=[*QUESTIONS][seed % 5]).holding(before, after)
    assert settings.from_token(PolicyView, settings.to_token(view)).inquiry(after).before == before


def test_before_survives_renames_removals_and_undo():
    start = preset("own-brand")
    view = PolicyView(
        question="own-brand",
        favoured=3,
        before=Before(boosts=(("GadgetLab", 0.2),)),
        axis="boost-4",
        moved=("boost-1",),
    )
    renamed = edits.changed(start, ("publishers", 2, "name"), "Gizmo")
    fewer = edits.remove_publisher(renamed, 1)
    fewest = edits.remove_publisher(fewer, 1)
    view = view.following(Shift(start, renamed)).following(Shift(renamed, fewer))
    inquiry = view.inquiry(fewer)
    assert [own.boost for own in inquiry.before.publishers] == [0.3, 0.2, 0, 0]
    assert (inquiry.favoured, inquiry.axis.key, [axis.key for axis in inquiry.moved]) == (2, "boost-3", ["boost-2"])
    view = view.following(Shift(fewer, fewest))
    assert [own.boost for own in view.inquiry(fewest).before.publishers] == [0.3, 0, 0]
    assert view.following(Shift(fewest, fewer)).inquiry(fewer).before == inquiry.before


@pytest.mark.parametrize("key", QUESTIONS)
def test_a_question_switches_on_its_own_lever_and_no_other(key):
    own = preset("pollsters")
    inquiry = asked(own, key)
    assert inquiry.question.withdrawn(inquiry.after, inquiry.favoured).market == own.market
    assert rules_key(inquiry.before) == rules_key(own) != rules_key(inquiry.after)
    assert QUESTIONS[raised_by(inquiry.after)].lever == inquiry.question.lever
    assert inquiry.after in inquiry.question.options(inquiry.after, inquiry.favoured)


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        ({"attention": [1, 2]}, "must never rise"),
        ({"attention": []}, "attention"),
        ({"boosts": [["A", 2]]}, "at most 1"),
    ],
)
def test_bad_rules_in_a_link_are_refused_by_name(before, cause):
    with pytest.raises(InputError, match=cause):
        settings.from_token(PolicyView, tokens.pack({"format": 1, "settings": {"before": before}}))


def test_what_a_link_names_and_the_market_lacks_gives_way_to_the_question():
    view = PolicyView(question="prominence", favoured=99, axis="boost-99", moved=("nothing",))
    inquiry = view.inquiry(preset("prominence"))
    assert (inquiry.favoured, inquiry.axis.key, inquiry.moved) == (0, "boost-0", (inquiry.axis,))


def test_a_market_of_format_1_raises_only_the_question_of_randomness():
    assert {raised_by(preset(key, "prp")) for key in ("newsroom", "backfire", "endless-chase")} == {"randomise"}
