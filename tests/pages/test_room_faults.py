"""The lecturer's page when the stored room is not as she left it."""

import pytest

from gtrank.rooms import store
from gtrank.rooms.settings import RoomView
from tests.pages.test_room import press, room_of


@pytest.mark.parametrize(
    ("view", "number", "label"),
    [("topics", 2, "Open round 4"), ("contest", 1, "Open round 4"), ("contest", 3, "Open round 3")],
)
def test_a_damaged_round_is_named_and_the_next_can_be_played(open_page, view, number, label):
    app = press(open_page("room"), "rehearse")
    code = room_of(app).code
    app.session_state["_settings_room"] = RoomView(code=code, view=view)
    press(app.run(), *["step"] * 6)

    def spoil(connection):
        connection.execute("UPDATE rounds SET result = '{' WHERE room = ? AND number = ?", (code, number))
        store.revise(connection, code)

    store.shared().database.write(spoil)
    assert label in [button.label for button in app.run().button]
    press(app, "step", "step")
    assert [error.value.startswith(f"Round {number} of this room is damaged") for error in app.error] == [True]
    assert room_of(app).round(4).found


@pytest.mark.parametrize("button", ["step", "end_rehearsal"])
def test_a_page_that_was_drawn_with_the_old_key_can_change_nothing(open_page, button):
    app = press(open_page("room"), "rehearse")
    store.shared().new_secret(room_of(app))
    assert room_of(press(app, button)).rounds == ()
    assert "or running it?" in app.title[0].value
