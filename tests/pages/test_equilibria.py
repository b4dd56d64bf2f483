"""Equilibria on markets at the edge of the solvers' reach."""

from gtrank.files import links
from gtrank.files.market_views import EquilibriaView
from gtrank.model.edits import with_tactics
from gtrank.model.tactics import GAME
from tests.markets import large, outlets, preset
from tests.parts import captions, drawings, key_figures, texts, titles

MISTAKES = EquilibriaView(view="mistakes")


def test_past_the_reach_of_mistakes_the_page_says_what_to_reduce(open_page):
    app = open_page("equilibria", MISTAKES, s=links.to_token(outlets(3, 11)))
    assert texts(app)[0].value.endswith("with mistakes; let a page cover fewer topics.")
    assert not app.select_slider


def test_a_large_market_waits_for_the_button_once(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.analysis.market.mistakes._QUICK_CHOICES", 1)
    app = open_page("equilibria", MISTAKES, s=links.to_token(large(3, 2)))
    assert "Press Start" in texts(app)[0].value
    assert not key_figures(app)
    assert texts(app.button(key="start_work").click().run())[0].value.startswith("At a noise of 5 ")
    assert texts(app.select_slider(key="noise").set_value(0.012).run())[0].value.startswith("At a noise of 1.2 ")


def test_a_mixed_equilibrium_is_shown_where_there_is_no_lower_bound(open_page):
    scenario = with_tactics(large(7, 3, "prp", 0, reward="exposure"), [GAME])
    app = open_page("equilibria", s=links.to_token(scenario))
    assert "one mixed equilibrium" in texts(app)[0].value
    assert any("average publisher games the ranker" in title.value for title in titles(app))
    assert any(caption.value.startswith("There is no lower bound to show") for caption in captions(app))


def test_replicator_dynamics_says_that_it_needs_two_publishers(open_page):
    app = open_page(
        "equilibria", EquilibriaView(view="dynamics", rule="replicator"), s=links.to_token(preset("newsroom"))
    )
    assert texts(app)[0].value == "Replicator dynamics needs exactly two publishers, and this market has 5."
    assert not drawings(app)
