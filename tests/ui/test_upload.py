import pytest
from streamlit.testing.v1 import AppTest

from gtrank.ui.upload import MOST_FILES


def sums():
    """A page that adds up files of one number each. A *.part needs a *.whole, and a draft clashes with a final."""
    import streamlit as st

    from gtrank.basics.errors import InputError
    from gtrank.ui import upload

    def read(files, progress):
        if any(name.endswith(".part") for name in files) and not any(name.endswith(".whole") for name in files):
            raise InputError("A part needs its whole.")
        if {"draft", "final"} <= {*files}:
            raise InputError("Keep one of the two.")
        if bad := [name for name, data in files.items() if not data.isdigit()]:
            raise InputError(f"{bad[0]} holds no number.")
        return sum(map(int, files.values()))

    merge = (lambda old, new: {**old, **new}) if st.session_state.several else None
    uploader = upload.Uploader("sums", "numbers", read, 1_000_000, merge)
    upload.expect("sums", st.session_state.get("link", {}))
    if not st.session_state.get("elsewhere"):
        found = uploader.current()
        st.title(found.content if found else "sample")
        uploader.draw("Numbers")
    st.session_state.names = upload.names("sums")


def start(several=True, **state):
    app = AppTest.from_function(sums, default_timeout=60)
    for key, value in (state | {"several": several}).items():
        app.session_state[key] = value
    return app.run()


def upload(app, files):
    chosen = [(name, data, "text/plain") for name, data in (files.items() if isinstance(files, dict) else files)]
    uploader = app.file_uploader[0]
    uploader.set_value(chosen if uploader.accept_multiple_files else chosen[0]).run()
    assert not app.exception
    return app


def listed(app):
    return [text.value for text in app.text if text.value.startswith(("In use", "Not used"))]


def total(app):
    return app.title[0].value


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_files_are_listed_outlive_another_view_and_can_be_removed():
    app = upload(start(), {"a": b"1"})
    for elsewhere in (True, False):
        app.session_state["elsewhere"] = elsewhere
        app.run()
    assert total(upload(app, {"b": b"20", "c": b"300"})) == "321"
    assert total(upload(app, {"b": b"40"})) == "341"
    assert total(press(app, "Remove")) == "340"
    assert listed(app) == ["In use: b", "In use: c"]
    assert app.session_state["names"] == {"numbers": ("b", "c")}
    assert total(press(app, "Remove all")) == "sample"
    assert app.session_state["names"] == {}


def test_a_single_file_is_replaced():
    app = upload(upload(start(several=False), {"a": b"1"}), {"b": b"20"})
    assert (total(app), listed(app)) == ("20", ["In use: b"])


def test_two_files_of_one_name_both_count():
    assert total(upload(start(), [("a", b"1"), ("a", b"20")])) == "21"


@pytest.mark.parametrize("several", [True, False])
def test_a_bad_file_changes_nothing_and_does_not_spoil_the_next(several):
    app = upload(upload(start(several), {"a": b"1"}), {"bad": b"x"})
    assert total(app) == "1"
    assert "bad holds no number" in app.error[0].value
    assert total(upload(app, {"a": b"2"})) == "2"
    assert not app.error


def test_a_second_click_on_dismiss_keeps_the_files():
    app = upload(upload(start(), {"a": b"1", "b": b"20"}), {"bad": b"x"})
    dismiss = next(button for button in app.button if button.label == "Dismiss")
    dismiss.click().run()
    dismiss.click().run()
    assert (total(app), len(app.error)) == ("21", 0)


@pytest.mark.parametrize(("others", "expected"), [({}, "20"), ({"other": b"300"}, "320")])
def test_a_refused_file_takes_over_from_the_one_it_clashed_with(others, expected):
    app = upload(upload(start(), {"draft": b"1"} | others), {"final": b"20"})
    assert "Keep one" in app.error[0].value
    assert total(press(app, "Remove")) == expected
    assert not app.error


def test_removing_a_file_does_not_let_a_bad_one_in():
    app = upload(upload(start(), {"a": b"1", "b": b"20"}), {"bad": b"x"})
    assert (total(press(app, "Remove")), listed(app)) == ("20", ["In use: b"])


def test_a_refused_file_is_used_once_its_companion_comes():
    app = upload(start(), {"a.part": b"1"})
    assert total(app) == "sample"
    assert total(upload(app, {"a.whole": b"20"})) == "21"


@pytest.mark.parametrize(
    ("files", "message"),
    [({str(n): b"x" for n in range(MOST_FILES + 1)}, "the limit is 100"), ({"a": b"x" * 1_000_001}, "limit of 1 MB")],
    ids=["count", "size"],
)
def test_too_much_is_refused_unread(files, message):
    assert message in upload(start(), files).error[0].value


def test_the_files_of_a_link_are_missed_until_they_come_or_are_given_up():
    app = start(link={"numbers": ["mine"]})
    assert "mine" in app.warning[0].value
    assert app.session_state["names"] == {"numbers": ("mine",)}
    assert upload(app, {"bad": b"x"}).warning
    assert not upload(app, {"mine": b"1"}).warning
    assert not press(start(link={"numbers": ["mine"]}), "Go on without").warning
