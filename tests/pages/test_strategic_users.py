import pytest

from gtrank.labs.strategic_users.settings import StrategicUsersSettings as Settings
from tests.parts import captions, key_figures, texts

OPENING = {
    "steer": "settles on “Music fan” and her welfare is 71.25",
    "gaming": "click count rises from 62.50 to 71.25",
    "logs": "expects 48.31 clicks per 100 items under the new rule, but she switches",
    "richer": "falls from 71.25 to 68.12",
    "trust": "She cannot: 1 of the 256",
    "ask": "no reason to game the feed",
    "choose": "She picks “Mostly music”",
}
EXTREME = {"clicks": (), "demoted": (), "offered": (), "questions": 8, "mixed_model": True, "true_model": True}


@pytest.mark.parametrize("view", OPENING)
def test_each_view_opens_on_its_example(open_page, view):
    assert OPENING[view] in texts(open_page("strategic_users", Settings(view=view)))[0].value


@pytest.mark.parametrize("view", OPENING)
def test_each_view_holds_at_the_ends_of_its_controls(open_page, view):
    app = open_page("strategic_users", Settings(view=view, likes=(7,), randomness=0.01, **EXTREME))
    assert not app.error
    assert "nan" not in texts(app)[0].value
    assert key_figures(app)


def test_the_buttons_set_her_clicks(open_page):
    app = open_page("strategic_users")
    assert key_figures(app.button(key="play_naive").click().run())[0].value == "62.50"
    assert key_figures(app.button(key="play_best").click().run())[0].value == "71.25"


def test_her_true_model_passes_the_trust_test(open_page):
    app = open_page("strategic_users", Settings(view="trust"))
    assert key_figures(app.toggle(key="true_model").set_value(True).run())[0].value == "Yes"


def test_removing_her_last_like_is_refused_and_changes_nothing(open_page):
    app = open_page("strategic_users", Settings(view="gaming", likes=(3,)))
    before = texts(app)[0].value
    app.button_group(key="likes").set_value([]).run()
    assert "at least one item" in app.error[0].value
    assert texts(app)[0].value == before


def test_another_view_says_that_her_true_taste_was_added(open_page):
    app = open_page("strategic_users", Settings(view="gaming", true_model=True))
    assert any("Changed from the example" in part.value and "Her true taste" in part.value for part in captions(app))
