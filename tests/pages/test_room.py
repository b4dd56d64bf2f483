"""The lecturer's page, without a browser."""

import pytest

from gtrank.files import links
from gtrank.location import DATA_VARIABLE, PASSPHRASE_VARIABLE
from gtrank.rooms import store
from gtrank.rooms.settings import RoomView
from tests.markets import awkward, outlets, preset


def press(app, *keys):
    """The key "step" stands for the main button, whatever it does now."""
    for key in keys:
        next(button for button in app.button if button.key.startswith(key)).click().run()
        assert not app.exception
    return app


def room_of(app):
    return store.shared().room(app.session_state["_settings_room"].code)


def told(app):
    return " ".join(text.value for text in app.text)


@pytest.mark.parametrize("scenario", [awkward(), preset("answers"), preset("recommender"), preset("endless-chase")])
def test_a_rehearsal_plays_any_market_and_leaves_its_rules_as_they_were(open_page, scenario):
    app = press(open_page("room", s=links.to_token(scenario)), "rehearse", "step", "step")
    app.slider(key="share").set_value(0.25).run()
    press(app, "step", "step")
    assert "In round 2, with answers for 25% of readers" in told(app)
    assert (len(app.error), len(app.metric)) == (0, 4)
    assert [one.scenario.answer.share for one in room_of(app).rounds] == [scenario.answer.share, 0.25]
    press(app, "end_rehearsal")
    assert links.from_token(app.session_state["_history"].now.token) == scenario


def test_a_room_keeps_its_market_when_the_other_pages_take_another(open_page):
    app = press(open_page("room"), "open_room", "step", "step")
    app.switch_page("pages/market.py").run().slider(key="demand_1").set_value(60.0).run()
    press(app.switch_page("pages/room.py").run(), "step")
    assert "Round 2 is open, with new demands." in told(app)
    app.switch_page("pages/market.py").run().selectbox(key="preset").set_value("two-authors").run()
    press(app.switch_page("pages/room.py").run(), "step", "step", "rooms_market")
    assert room_of(app).rounds[2].scenario == room_of(app).rounds[1].scenario
    assert app.slider(key="randomness")


def test_a_market_that_cannot_be_played_says_why(open_page):
    app = open_page("room", s=links.to_token(outlets(4, 10)))
    assert "more choices than a phone can list" in app.error[0].value
    assert app.button(key="open_room").disabled


def test_a_passphrase_is_asked_for(open_page, monkeypatch):
    monkeypatch.setenv(PASSPHRASE_VARIABLE, "sesame")
    app = press(open_page("room"), "open_room")
    assert "passphrase" in app.error[0].value
    app.text_input(key="passphrase").set_value("sesame")
    assert room_of(press(app, "open_room"))


def test_an_unusable_folder_is_named(open_page, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path / "file" / "data"))
    assert "cannot use its data folder" in press(open_page("room"), "open_room").error[0].value


def test_a_typed_vote_keeps_its_tally_until_it_is_shown(open_page):
    app = press(open_page("room"), "rehearse")
    app.session_state["_settings_room"] = RoomView(code=room_of(app).code, view="vote", options="Yes")
    assert "Type a question" in press(app.run(), "step").error[0].value
    app.text_input(key="question").set_value("Is *this* $fair$?").run()
    assert "2 to 10 options" in press(app, "step").error[0].value
    app.text_area(key="options").set_value("Yes\n\nNo\nIt depends").run()
    assert "20 answers. The tally is hidden." in told(press(app, "step", "step"))
    assert "of 20 voters" in told(press(app, "step"))
    assert room_of(app).votes[0].setup.options == ("Yes", "No", "It depends")
