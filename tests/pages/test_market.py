import gtrank
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, GlossaryView
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed
from tests.markets import large, preset
from tests.parts import drawing, key_figures, texts


def figures(app):
    return [metric.value for metric in key_figures(app)]


def scenario_in_link(app):
    token = app.query_params["s"]
    return links.from_token(token if isinstance(token, str) else token[0])


def picker(app, key):
    return next(box for box in app.selectbox if box.key.startswith(key))


def test_the_opening_market_and_its_slider(open_page):
    app = open_page("market")
    assert figures(app) == ["68.5%", "1.28", "80.0%", "36.9%"]
    app.slider(key="randomness").set_value(0.2).run()
    assert figures(app) == ["86.9%", "1.01", "92.4%", "11.8%"]
    assert key_figures(app)[0].delta == "+18.4 points from best result first"
    assert scenario_in_link(app) == preset("newsroom", randomness=0.2)


def test_visitors_share_the_charts_of_one_market_and_no_others(open_page, monkeypatch):
    def charts(app):
        return [text for text in map(drawing, app.main) if text]

    hers = changed(preset("newsroom"), ("publishers", 0, "name"), "Her Paper")
    first = open_page("market", s=links.to_token(hers))
    with monkeypatch.context() as patch:
        patch.setattr("gtrank.ui.show.Drawn.__init__", None)
        second = open_page("market", s=links.to_token(hers))
    assert charts(second) == charts(first)
    assert [node.type for node in second.main] == [node.type for node in first.main]  # or the browser would remount
    other = open_page("market", s=links.to_token(changed(hers, ("publishers", 0, "name"), "His Paper")))
    assert [("Her Paper" in text, "His Paper" in text) for text in map(str, map(charts, (first, other)))] == [
        (True, False),
        (False, True),
    ]


def test_edits_undo_reset_and_presets(open_page):
    app = open_page("market")
    app.slider(key="demand_1").set_value(60.0).run()
    app.slider(key="quality_0_1").set_value(1.0).run()
    assert (figures(app)[1], scenario_in_link(app).publishers[0].quality) == ("1.00", (0.95, 1, 0.7))
    app.button(key="undo").click().run()
    assert (app.slider(key="demand_1").value, app.slider(key="quality_0_1").value) == (60, 0.9)
    app.button(key="reset").click().run()
    assert scenario_in_link(app) == preset("newsroom")
    app.selectbox(key="preset").set_value("backfire").run()
    assert (figures(app)[1], app.slider(key="randomness").value) == ("1.63", 0.8)


def test_a_bad_edit_is_named_and_changes_nothing(open_page):
    app = open_page("market", s=links.to_token(preset("two-authors")))
    app.slider(key="demand_0").set_value(0.0).run()
    app.slider(key="demand_1").set_value(0.0).run()
    assert "Every topic has demand 0" in app.error[0].value
    assert app.slider(key="demand_1").value == 90


def test_a_damaged_link_leaves_the_opening_market(open_page):
    app = open_page("market", s="abc")
    assert ("damaged" in app.error[0].value, figures(app)[1]) == (True, "1.28")


def test_a_chosen_equilibrium_carries_to_other_pages_until_it_is_none(open_page):
    app = open_page("equilibria", EquilibriaView(), s=links.to_token(preset("two-authors", "lottery", 0.2)))
    picker(app, "equilibrium").set_value(2).run()
    app.switch_page("pages/market.py").run()
    assert figures(app)[:2] == ["94.7%", "1.82"]
    assert figures(open_page("market", **app.query_params))[0] == "94.7%"
    app.slider(key="randomness").set_value(0.1).run()
    assert (figures(app)[0], "e" in app.query_params) == ("57.4%", False)


def test_a_partial_search_says_at_least_and_can_go_on(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.ui.results.EFFORTS", (0.002, 1.0, 2.0))
    app = open_page("market", s=links.to_token(large(10, 6, "shapley", spread=0.01)))
    assert figures(app)[1].startswith("at least")
    app.button(key="search_longer").click().run()
    assert not figures(app)[1].startswith("at least")


def test_the_advice_and_a_studys_case_load_with_one_click(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 30)
    app = open_page("policy", PolicyView(view="design"))
    app.button(key="use_advice").click().run()
    assert app.slider(key="randomness").value > 0
    app = open_page("policy", PolicyView(view="study"), s=links.to_token(preset("newsroom", randomness=0.2)))
    app.button(key="load_worst_nearby").click().run()
    assert "worse off" in texts(app)[0].value
    app.button(key="undo").click().run()
    assert scenario_in_link(app) == preset("newsroom", randomness=0.2)


def test_the_glossary_searches_every_subject(open_page):
    app = open_page("glossary", GlossaryView(search="regret"))
    assert {"The market", "Incentives to explore"} <= {header.value for header in app.header}


def test_the_controls_are_drawn_before_any_solving(open_page, monkeypatch):
    def stop(*arguments, **options):
        raise gtrank.InputError("Solving has begun.")

    monkeypatch.setattr("gtrank.analysis.market.ranges.equilibria", stop)
    app = open_page("market", s=links.to_token(large(11, 7, spread=0.02)))
    assert "Solving has begun" in app.error[0].value
    assert {"randomness", "demand_0", "quality_0_0"} <= {slider.key for slider in app.slider}
