"""Elements that are sent again unbuilt, against a page that builds them all."""

import re

from streamlit.testing.v1 import AppTest

from gtrank.ui.workarounds import reuse


def counting(built, heard):
    import streamlit as st

    from gtrank.ui.workarounds import reuse

    def slider(*arguments, **options):
        built.append(options["key"])
        st.slider(*arguments, **options)

    reuse.begin()
    run = st.session_state["run"] = st.session_state.get("run", 0) + 1
    command = st.session_state.setdefault("command", slider)
    if st.session_state.get("has_title"):
        st.title("Which shifts the rest")
    reuse.draw(command, "Steady", 0, 9, key="steady", on_change=lambda: heard.append(run))
    reuse.draw(command, f"Run {run}", 0, 9, key="changing")


def test_a_widget_is_built_when_its_arguments_value_or_place_change_and_keeps_its_value_and_newest_callback():
    built, heard = [], []
    app = AppTest.from_function(counting, args=(built, heard), default_timeout=60).run().run()

    def is_built():
        built.clear()
        app.run()
        assert "changing" in built
        return "steady" in built

    assert not is_built()
    app.slider("steady").set_value(4)
    assert (is_built(), is_built(), heard, app.session_state["steady"]) == (True, False, [3], 4)
    app.session_state["has_title"] = True
    assert (is_built(), is_built(), [slider.value for slider in app.slider]) == (True, False, [4, 0])


def everything(app):
    """Less the names that are drawn by lot."""
    shown = [str(node.proto) for node in app if getattr(node, "proto", None) and node.type != "bidi_component"]
    return [re.sub(r'(deferred_file_id: |name&#34;: &#34;|value: ")[\w"-]{16,}', "", text) for text in shown]


def test_the_market_page_is_the_same_as_without_reuse(open_page, monkeypatch):
    def pages():
        app = open_page("market")
        for act in (
            lambda: app.slider("randomness").set_value(0.2),
            lambda: app.slider("demand_0").set_value(5),
            lambda: app.slider("quality_0_1").set_value(0.1),
            lambda: app.session_state.__setitem__("costs", True),
            lambda: app.button("undo").click(),
            lambda: app.selectbox("ranker").set_value("lottery"),
            lambda: app.toggle("has_tactics").set_value(True),
            lambda: app.selectbox("preset").set_value("own-brand"),
            lambda: app.switch_page("pages/robustness.py"),
            lambda: None,
        ):
            act()
            yield everything(app.run())

    with_reuse = list(pages())
    monkeypatch.setattr(reuse, "draw", lambda command, *arguments, **options: command(*arguments, **options))
    assert with_reuse == list(pages())
    assert min(map(len, with_reuse)) > 80
