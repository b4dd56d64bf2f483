"""Every view of the market's four pages, on seeded markets that mix all the levers, and on markets of real size."""

import re
from dataclasses import replace

import pytest

from gtrank.basics.errors import InputError
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView, MarketView, RobustnessView
from gtrank.model import edits
from gtrank.model.documents import choice_of
from gtrank.model.own_rules import add_ranker
from gtrank.model.rankers import RANKERS
from tests.markets import case, outlets, preset
from tests.pages.test_market import figures, picker, scenario_in_link
from tests.parts import captions, key_figures, texts
from tests.reference import market, random_scenario, with_tactics

VIEWS = [
    ("market", MarketView(measure="price_of_anarchy")),
    ("robustness", RobustnessView(edit=0.2)),
    *(("equilibria", EquilibriaView(view=view)) for view in ("groups", "moves", "mixed", "dynamics")),
    ("equilibria", EquilibriaView(view="dynamics", rule="no_regret")),
    *(("exposure", ExposureView(view=view)) for view in ("shares", "checks", "potential", "attention")),
]
NONSENSE = re.compile(r"\b(to|on|for|from|with|leave|offers) Stays out|\bnan\b|None|-0\.0+(?!\d)|\d{16}|(,\d{3}){5}")


def words(app):
    parts = [own.value for kind in (texts(app), captions(app), app.markdown, key_figures(app)) for own in kind]
    parts += [re.sub(r"<[^>]*>", " ", own.proto.body) for own in app.get("html") if "gt-" in own.proto.body[:40]]
    return " ".join(parts).replace("\\", "")


def check_every_view(open_page, scenario):
    for page, settings in VIEWS:
        app = open_page(page, settings, s=links.to_token(scenario))
        assert not app.error, (page, settings, app.error[0].value)
        assert texts(app)[0].value.endswith("."), (page, settings)
        assert not NONSENSE.search(words(app)), (page, settings)
        assert len(texts(app)[0].value) < 330, (page, settings)
        assert len(app.slider) <= 30


@pytest.mark.parametrize("seed", range(8))
def test_every_view_of_a_random_market(open_page, seed):
    kind = ("single", "several", "any", "catalogue")[seed % 4]
    scenario = random_scenario(seed, kind, publishers=2 + seed // 4, topics=3, levers=True)
    check_every_view(open_page, with_tactics(scenario, seed) if seed < 4 else scenario)


def test_every_view_of_a_wide_market(open_page):
    check_every_view(open_page, outlets(13, 13, attention=[2, 1], ranker={"name": "prp"}, answer={"share": 0.3}))


def test_levers_that_are_on_show_beside_the_result(open_page):
    assert "Also in force" not in words(open_page("market"))
    app = open_page("market", s=links.to_token(case("answers-40-credit-50")))
    assert "answers for 40% of readers (90% fidelity, 50% credit to sources) and costs for every" in words(app)
    assert "includes what readers lose by closures" in words(app)
    assert (figures(app)[0], figures(app)[5], figures(app)[8]) == ("69.0%", "0 of 5", "20.0%")
    assert "GadgetLab then left the market" in words(open_page("market", s=links.to_token(preset("own-brand"))))


def test_nobody_is_told_to_move_a_disabled_slider(open_page):
    for page in ("market", "robustness", "exposure"):
        app = open_page(page, s=links.to_token(preset("newsroom", "prp")))
        assert app.slider(key="randomness").disabled
        assert "Choose another ranker or edit" in words(app)
        assert "Move the" not in words(app)


def test_costs_are_edited_as_one_number_or_one_a_topic(open_page):
    app = open_page("market")

    def run(element):
        app.session_state["costs"] = True
        element.run()
        return [publisher.cost for publisher in scenario_in_link(app).publishers]

    run(app)
    assert run(app.text_input(key="cost_0").set_value("0.1")) == [0.1, 0, 0, 0, 0]
    run(app.toggle(key="costs_0").set_value(True))
    assert run(app.text_input(key="cost_0_2").set_value("0.4"))[0] == (0.1, 0.1, 0.4)
    assert run(app.button(key="same_costs").click()) == [(0.1, 0.1, 0.4)] * 5
    assert run(app.toggle(key="costs_0").set_value(False))[0] == 0.2


def test_her_focus_comes_back_after_any_number_of_topics(open_page):
    hers = market([1, 2, 3], [[0.5, 0.6, 0.7]], documents={"max_topics": 2, "focus": 0.6})
    app = open_page("market", s=links.to_token(hers)).selectbox(key="documents").set_value("any").run()
    assert scenario_in_link(app.selectbox(key="documents").set_value("several").run()) == hers


def test_the_sliders_stay_when_several_topics_become_any(open_page):
    app = open_page("market", s=links.to_token(market([1, 2], [[0.5, 0.6]], documents={"max_topics": 2})))
    app.slider(key="focus").set_value(1.0).run()
    assert (app.selectbox(key="documents").value, app.slider(key="focus").disabled) == ("any", False)
    for kind in ("several", "any", "single", "catalogue", "any"):
        app.selectbox(key="documents").set_value(kind).run()
        assert scenario_in_link(app).kind == kind


def test_any_number_of_topics_and_back_is_the_same_market(open_page):
    app = open_page("market", s=links.to_token(preset("newsroom")))
    for kind in ("any", "single"):
        app.selectbox(key="documents").set_value(kind).run()
    assert scenario_in_link(app) == preset("newsroom")


def test_a_page_among_a_billion_is_picked_by_its_topics(open_page):
    scenario = edits.changed(outlets(3, 30, attention=[1]), ("publishers", 1, "cost"), 0)
    app = open_page("equilibria", EquilibriaView(view="moves"), s=links.to_token(scenario))

    def cover(topics):
        next(own for own in app.button_group if "topics" in own.key).set_value(topics).run()
        return app.session_state["_settings_equilibria"].arrangement

    assert cover(list(range(1, 30)))[0] == choice_of(scenario, 0, range(1, 30))
    assert "all topics but T0" in words(app)
    assert cover([])[0] == 2**30 - 1
    picker(app, "arrangement_of").set_value(1).run()
    cover([])
    assert "cannot stay out" in app.error[0].value


def test_a_publisher_that_is_searched_for_leads_the_pictures(open_page):
    app = open_page("exposure", s=links.to_token(outlets(attention=[1])))
    picker(app, "find").set_value(24).run()
    bars = next(own.proto.body for own in app.get("html") if 'class="gt gt-bars"' in own.proto.body)
    assert re.search(r'gt-label">(\w+)', bars)[1] == "P24"
    assert bars.partition("<details")[0].count("gt-label") == 8
    assert any(own.value.startswith("P24 ") for own in texts(app))


def picky(scores, randomness):
    if len(scores) == 2 and scores.min() < 0.6:
        raise ValueError("too low")
    return scores / scores.sum()


def test_an_own_rule_that_fails_leaves_the_other_rankers_checked(open_page, rankers):
    add_ranker(picky)
    app = open_page("exposure", ExposureView(view="checks"), s=links.to_token(preset("newsroom")))
    assert not app.error
    assert "The rule picky raised ValueError (too low)" in words(app)
    assert "Requirement" in words(app)


def test_a_built_in_ranker_that_refuses_a_market_leaves_the_others_checked(open_page, monkeypatch):
    def refuse(relevance, randomness):
        raise InputError("Too many orders.")

    monkeypatch.setitem(RANKERS, "lottery", replace(RANKERS["lottery"], shares=refuse))
    token = links.to_token(market([3, 1], [[0.31, 0.7], [0.6, 0.2]], "softmax", 0.3))
    app = open_page("exposure", ExposureView(view="checks"), s=token)
    assert not app.error
    assert "Too many orders. It is left out." in words(app)
