"""The lecturer's page, without a browser."""

import pytest

from gtrank.files import links
from gtrank.files.settings import from_token
from gtrank.location import DATA_VARIABLE, PASSPHRASE_VARIABLE
from gtrank.rooms import requests, rounds, seats, store
from gtrank.rooms.limits import DAY
from gtrank.rooms.refusals import Missing
from gtrank.rooms.settings import RoomView
from tests.markets import awkward, outlets, preset
from tests.parts import captions, key_figures, texts


def press(app, *keys):
    """The key "step" stands for the main button, whatever it does now."""
    for key in keys:
        next(button for button in app.button if button.key.startswith(key)).click().run()
        assert not app.exception
    return app


def room_of(app):
    return store.shared().room(app.session_state["_settings_room"].code)


def told(app):
    return " ".join(text.value for text in texts(app))


@pytest.mark.parametrize("scenario", [awkward(), preset("answers"), preset("recommender"), preset("endless-chase")])
def test_a_rehearsal_plays_any_market_and_leaves_its_rules_as_they_were(open_page, scenario):
    app = press(open_page("room", s=links.to_token(scenario)), "rehearse", "step", "step")
    app.slider(key="share").set_value(0.25).run()
    press(app, "step", "step")
    assert "In round 2, with answers for 25% of readers" in told(app)
    assert (len(app.error), len(key_figures(app))) == (0, 4)
    assert [one.scenario.answer.share for one in room_of(app).rounds] == [scenario.answer.share, 0.25]
    press(app, "end_rehearsal")
    assert links.from_token(app.session_state["_history"].now.token) == scenario


def test_the_host_changes_detection_and_sees_the_class_beside_its_fit(open_page):
    app = press(open_page("room", s=links.to_token(preset("arms-race"))), "rehearse", "step", "step")
    app.slider(key="detection").set_value(0.5).run()
    press(app, "step", "step")
    assert "In round 2, with 50% detection" in told(app)
    assert "The class chose " in told(app)
    assert [one.scenario.detection for one in room_of(app).rounds] == [0, 0.5]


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


def market(app):
    return app.session_state["_history"].now.scenario


def settle(app, **settings):
    app.session_state["_settings_room"] = app.session_state["_settings_room"].model_copy(update=settings)
    return app.run()


def leave(app, *keys):
    app.session_state["keeping"] = True
    app.run().session_state["keeping"] = True
    return press(app, *keys or ["leave"])


def small_print(app):
    return " ".join(caption.value for caption in captions(app))


@pytest.mark.parametrize("way", ["leave", "forget", "delete", "end_rehearsal", "deleted elsewhere"])
def test_a_rehearsals_rules_stay_behind_however_it_is_left(open_page, way):
    app = press(open_page("room"), "rehearse")
    start = room_of(app).scenario
    app.slider(key="share").set_value(0.25).run()
    press(app, "step", "step")
    if way == "deleted elsewhere":
        store.shared().delete(room_of(app))
        app.run()
    else:
        leave(app, way)
    assert room_of(press(app, "open_room")).scenario == start


def test_a_rehearsal_that_a_student_joined_ends_only_after_a_question(open_page):
    app = press(open_page("room"), "rehearse")
    room = room_of(app)
    seats.join(store.shared(), room, requests.Joining())
    assert "1 player joined" in press(app, "end_rehearsal").warning[0].value
    press(app, "keep_rehearsal", f"return_{room.code}")
    assert not app.warning
    press(app, "end_rehearsal", "erase_rehearsal")
    with pytest.raises(Missing):
        store.shared().room(room.code)


def test_a_lessons_vote_goes_to_the_real_room_and_not_a_later_rehearsal(open_page):
    app = press(open_page("room"), "open_room")
    real = room_of(app)
    press(leave(app), "rehearse").slider(key="share").set_value(0.25).run()
    rehearsal = room_of(app)
    app.switch_page("pages/lessons.py").run()
    del app.session_state["_room_rehearsal"]  # as after a reload
    assert real.code in app.button(key="to_room").label
    assert rehearsal.code in app.button(key="to_rehearsal").label
    press(app, "to_room")
    assert [len(store.shared().room(room.code).votes) for room in (real, rehearsal)] == [1, 0]
    assert market(app) == real.scenario


def test_returning_keeps_her_edits_but_not_another_rooms_rules(open_page):
    app = press(open_page("room"), "open_room", "step", "step")
    first = room_of(app).code
    leave(app).switch_page("pages/market.py").run().slider(key="demand_1").set_value(60.0).run()
    press(app.switch_page("pages/room.py").run(), f"return_{first}", "step")
    assert "Round 2 is open, with new demands." in told(app)
    press(leave(app), "open_room").slider(key="share").set_value(0.25).run()
    press(leave(press(app, "step")), f"return_{first}")
    assert market(app) == room_of(app).scenario


def test_a_chosen_ranker_is_kept_by_an_address_that_does_not_tell_it(open_page):
    app = settle(press(open_page("room"), "open_room"), view="contest")
    seals = set()
    for name in ("penalised", "bm25", "penalised"):
        app.selectbox(key="room_ranker_0").set_value(name).run()
        linked = from_token(RoomView, "".join(app.query_params["v"]))
        seals.add(linked.ranker)
        assert name not in linked.model_dump_json()
    assert len(seals) == 3
    again = open_page("room", linked)
    again.session_state["_host_keys"] = app.session_state["_host_keys"]
    again.run().slider(key="luck").set_value(0.3).run()
    press(again, "step", "step", "new_contest")
    found = [(one.setup.contest, one.setup.ranker, one.setup.randomness) for one in room_of(again).rounds]
    assert found == [(1, "penalised", 0.3), (2, "penalised", 0.3)]


def test_a_hide_is_lifted_after_later_rounds_and_contests(open_page):
    app = settle(press(open_page("room"), "open_room"), view="contest")
    player, _ = seats.join(store.shared(), room_of(app), requests.Joining())
    rounds.move(store.shared(), room_of(press(app, "step")), 1, player, {"text": "Rude."})
    press(settle(press(app, "step"), group=1), "hide_1_0", "step", "step", "new_contest")
    assert room_of(app).rounds[0].display.hidden == (0,)
    assert room_of(press(app, "lift_1_0")).rounds[0].display.hidden == ()


def test_homework_is_extended_by_days_and_a_stopped_timer_promises_nothing(open_page):
    app = press(settle(press(open_page("room"), "open_room"), seconds=7 * DAY, rounds=3), "step")
    one = room_of(app).open_round
    press(app, f"more_time_{DAY}")
    assert room_of(app).open_round.deadline - one.deadline == pytest.approx(DAY, abs=60)
    assert not press(app, *[f"more_time_{7 * DAY}"] * 4).error
    assert "2 more rounds will follow" in small_print(app)
    assert "will follow" not in small_print(press(app, "stop_timer"))
