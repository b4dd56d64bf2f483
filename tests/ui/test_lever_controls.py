from streamlit.testing.v1 import AppTest


def two_sets_of_rules():
    import streamlit as st

    from gtrank.ui import levers, show
    from tests.markets import preset

    show.complaints()
    for side in ("before_", "after_"):

        def edit(change, side=side):
            st.session_state[side] = change(st.session_state[side])

        levers.every_rule(st.session_state.setdefault(side, preset("own-brand")), side, edit)


def keyed(elements, prefix):
    return next(element for element in elements if element.key.startswith(prefix))


def test_each_set_of_controls_edits_its_own_scenario():
    app = AppTest.from_function(two_sets_of_rules, default_timeout=60).run()
    after = app.session_state["after_"]
    assert (keyed(app.slider, "before_boost").value, app.slider(key="before_credit").disabled) == (0.3, True)
    app.slider(key="before_share").set_value(0.4)
    keyed(app.slider, "before_boost").set_value(0.0).run()
    keyed(app.selectbox, "before_boosted").set_value(2).run()
    keyed(app.slider, "before_boost").set_value(-0.2).run()
    app.selectbox(key="before_attention").set_value("aol").run()
    app.slider(key="before_positions").set_value(2).run()
    before = app.session_state["before_"]
    assert (before.answer.share, before.attention) == (0.4, (42.3, 11.9))
    assert {i: own.boost for i, own in enumerate(before.publishers) if own.boost} == {2: -0.2}
    assert app.session_state["after_"] == after


def test_typed_attention_is_read_or_refused_by_name():
    app = AppTest.from_function(two_sets_of_rules, default_timeout=60).run()
    for typed, meant in (
        ("5,5; 2,2", (5.5, 2.2)),
        ("0,5 0,3", (0.5, 0.3)),
        ("1; 0,5", (1, 0.5)),
        ("4,2", (4, 2)),
        ("5%,3%,2%", (5, 3, 2)),
        ("50%, 30% 20%", (50, 30, 20)),
    ):
        app.text_input(key="after_weights").set_value(typed).run()
        assert app.session_state["after_"].attention == meant
    assert app.selectbox(key="after_attention").value == "own"
    for typed, cause in (
        ("1, 2", "rises"),
        ("a, b", "must be numbers"),
        ("", "needs a weight"),
        ("4,2, 1", "two ways"),
    ):
        app.text_input(key="after_weights").set_value(typed).run()
        assert (cause in app.error[0].value, app.session_state["after_"].attention) == (True, (50, 30, 20))
