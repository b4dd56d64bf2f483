from typing import get_args

import pytest

from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.files import links, settings
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed
from tests.markets import asked, outlets, preset
from tests.parts import captions, texts
from tests.reference import market

MINE = changed(market([3, 2], [[0.9, 0.6], [0.8, 0.3], [0.4, 0.5]]), ("title",), "Mine")
VIEWS = get_args(PolicyView.model_fields["view"].annotation)
pytestmark = pytest.mark.usefixtures("coarse_policy")


def in_link(app):
    """What a visitor who is sent the link would be asking."""
    view, after = (app.query_params[key] for key in "vs")
    view, after = (value if isinstance(value, str) else value[0] for value in (view, after))
    return settings.from_token(PolicyView, view).inquiry(links.from_token(after))


def go_to(app, view):
    return app.button_group(key="view").set_value(view).run()


@pytest.mark.parametrize("key", [key for key in QUESTIONS if key != "randomise"])
def test_each_example_answers_in_every_view(open_page, key):
    app = open_page("policy").button(key=f"example_{key}").click().run()
    example = asked(preset(QUESTIONS[key].example), key).after
    assert (app.title[0].value, in_link(app).after) == (QUESTIONS[key].title, example)
    for view in VIEWS[1:]:
        assert not go_to(app, view).exception
        assert not app.error
        assert texts(app)[0].value.endswith(".")
        assert "same rules" not in texts(app)[0].value


def test_her_market_outlasts_any_number_of_examples_and_questions(open_page):
    app = open_page("policy", s=links.to_token(MINE)).button(key="own_answers").click().run()
    assert (in_link(app).after.market, in_link(app).after.answer.share) == (MINE.market, 0.4)
    go_to(app, "question").button(key="example_prominence").click().run()
    app.slider(key="demand_0").set_value(10).run()
    go_to(app, "question").button(key="example_pay").click().run()
    app.button(key="back_to_mine").click().run()
    found = in_link(app)
    assert (found.after.market, found.after.title, found.question.key) == (MINE.market, "Mine", "pay")
    assert (found.after.answer.share, found.after.reward, found.before.reward) == (0, "contribution", "satisfaction")


def test_a_lever_that_she_set_herself_stays_on_for_the_next_question(open_page):
    hers = changed(MINE, ("answer", "share"), 0.25)
    app = open_page("policy", s=links.to_token(hers)).button(key="own_answers").click().run()
    assert in_link(app).after == hers
    go_to(app, "question").button(key="own_randomise").click().run()
    assert in_link(app).before.answer == in_link(app).after.answer == hers.answer


def test_a_market_with_no_gaming_gets_some_for_that_question_alone(open_page):
    app = open_page("policy", s=links.to_token(MINE)).button(key="own_detection").click().run()
    found = in_link(app)
    assert ([t.appeal for t in found.before.tactics], found.before.detection, found.after.detection) == ([0.4], 0, 0.5)
    assert any("had no gaming" in own.value and "no price on detection" in own.value for own in captions(app))
    after = in_link(go_to(app, "question").button(key="own_pay").click().run()).after
    assert (after.market, after.detection) == (MINE.market, 0)


def test_a_link_that_asks_about_gaming_where_there_is_none_offers_some(open_page):
    app = open_page("policy", PolicyView(view="curve", question="detection"), s=links.to_token(MINE))
    assert texts(app)[0].value == "The detection of gaming changes nothing, since nobody can game the ranker."
    assert in_link(go_to(app, "compare").button(key="try_rival").click().run()).after.has_appeal


def test_the_boost_goes_with_the_choice_of_publisher(open_page):
    app = open_page("policy").button(key="example_own-brand").click().run()
    next(box for box in app.selectbox if box.key.startswith("favoured")).set_value(2).run()
    assert [own.boost for own in in_link(app).after.publishers] == [0, 0, 0.3, 0, 0]
    assert not any(own.boost for own in in_link(app).before.publishers)


def test_an_edit_of_one_side_leaves_the_other_and_the_sidebar_edits_both(open_page):
    app = open_page("policy").button(key="example_answers").click().run()

    def in_the_fold(kind, key, value):
        app.session_state["every_rule"] = True
        getattr(app.run(), kind)(key=key).set_value(value)
        app.session_state["every_rule"] = True
        return in_link(app.run())

    found = in_the_fold("slider", "before_share", 0.4)
    assert found.before == found.after
    app.slider(key="policy_credit").set_value(0.5).run()
    assert "with sources paid for 50% of answers than with sources unpaid" in texts(app)[0].value
    assert "from 40.3% to 69.0%" in texts(app)[0].value
    found = in_the_fold("slider", "after_positions", 1)
    assert (len(found.before.attention), len(found.after.attention)) == (3, 1)
    found = in_link(app.selectbox(key="reward").set_value("exposure").run())
    assert found.before.reward == found.after.reward == "exposure"


def test_taking_the_advice_changes_only_after(open_page):
    view = PolicyView(view="design", question="answers", moved=("reward", "credit"))
    app = open_page("policy", view, s=links.to_token(preset("answers")))
    advice, before = texts(app)[0].value, in_link(app).before
    app.button(key="use_advice").click().run()
    assert (texts(app)[0].value, in_link(app).before) == (advice, before)
    assert in_link(app).after != preset("answers")


def test_the_same_rules_twice_offer_a_change_and_never_a_disabled_slider(open_page):
    app = open_page("policy", PolicyView(view="compare"), s=links.to_token(preset("newsroom", "prp")))
    assert app.slider(key="randomness").disabled
    assert "slider" not in " ".join(own.value for own in (*texts(app.main), *captions(app.main)) if "Move" in own.value)
    assert "68.5% to 86.9%" in texts(app.button(key="try_rival").click().run())[0].value
    (caution,) = (own.value for own in texts(app) if own.value.startswith("This finding depends on investment"))
    assert "from 97.5% to 96.9%" in caution


def test_a_released_link_to_a_brief_under_the_prp_still_gives_a_brief(open_page):
    assert (
        "(20% randomness) than with best result first" in texts(open_page("policy", PolicyView(view="brief")))[0].value
    )


@pytest.mark.parametrize("view", ["curve", "map", "study", "design", "brief"])
def test_a_link_to_a_large_market_starts_no_slow_work(open_page, view):
    token = links.to_token(asked(outlets(seed=5), "answers").after)
    assert texts(open_page("policy", PolicyView(view=view, question="answers"), s=token))[0].value.startswith(
        "Press Start"
    )
