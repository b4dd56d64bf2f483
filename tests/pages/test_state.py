"""What the shared market keeps through edits, links and late requests."""

from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView
from gtrank.model.edits import changed
from tests.markets import large, preset
from tests.pages.test_market import figures, picker, scenario_in_link
from tests.parts import texts


def test_a_link_starts_with_nothing_to_undo_and_redo_follows_undo(open_page):
    app = open_page("market", s=links.to_token(preset("backfire")))
    assert (app.button(key="undo").disabled, app.button(key="redo").disabled) == (True, True)
    app.slider(key="randomness").set_value(0.1).run()
    app.button(key="undo").click().run()
    assert scenario_in_link(app) == preset("backfire")
    app.button(key="redo").click().run()
    assert (app.slider(key="randomness").value, app.button(key="redo").disabled) == (0.1, True)


def test_a_click_sent_before_the_sliders_were_redrawn_does_not_write_them_back(open_page):
    app = open_page("market")
    app.slider(key="demand_0").set_value(50.0).run()
    app.slider(key="randomness").set_value(0.3).run()
    stamp = app.text_input(key="frame-drawn-at").value
    app.button(key="undo").click().run()
    app.slider(key="randomness").set_value(0.3)
    app.text_input(key="frame-drawn-at").set_value(stamp)
    app.button(key="undo").click().run()
    assert (scenario_in_link(app), app.slider(key="randomness").value) == (preset("newsroom"), 0)
    app.slider(key="randomness").set_value(0.3).run()
    assert scenario_in_link(app).ranker.randomness == 0.3


def test_an_edited_preset_is_known_by_its_link_and_not_by_its_title(open_page):
    app = open_page("market")
    app.slider(key="demand_0").set_value(50.0).run()
    assert scenario_in_link(app).title == "Newsroom, with changed inputs"
    reloaded = open_page("market", **app.query_params)
    reloaded.button(key="reset").click().run()
    assert scenario_in_link(reloaded) == preset("newsroom")
    namesake = changed(preset("backfire"), ("title",), "Newsroom")
    app = open_page("market", s=links.to_token(namesake))
    app.slider(key="demand_0").set_value(50.0).run()
    assert (app.selectbox(key="preset").value, scenario_in_link(app).title) == ("own", "Newsroom")
    app.button(key="reset").click().run()
    assert scenario_in_link(app) == namesake


def test_a_longer_search_travels_in_the_link(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.ui.results.EFFORTS", (0.002, 1.0, 2.0))
    app = open_page("market", s=links.to_token(large(10, 6, "shapley", spread=0.01)))
    short = figures(app)
    app.button(key="search_longer").click().run()
    assert figures(open_page("market", **app.query_params)) == figures(app) != short


def test_exposure_follows_a_newly_picked_equilibrium(open_page):
    token = links.to_token(preset("two-authors", "lottery", 0.2))
    app = open_page("exposure", ExposureView(arrangement=(1, 1)), s=token)
    assert texts(app)[0].value.startswith("In your arrangement")
    app.query_params.clear()
    app.switch_page("pages/equilibria.py").run()
    picker(app, "equilibrium").set_value(2).run()
    app.switch_page("pages/exposure.py").run()
    assert figures(app)[1] == "94.7%"


def test_a_picker_stays_on_its_publisher_when_another_is_removed(open_page):
    app = open_page("equilibria", EquilibriaView(view="moves", mover=3))
    app.session_state["names"] = True
    app.run()
    app.session_state["names"] = True
    app.button(key="remove_publishers_0").click().run()
    assert picker(app, "mover").options[picker(app, "mover").index] == "Town Crier"
