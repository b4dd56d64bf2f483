"""Switching and editing tactics loses nothing."""

import pytest

from gtrank.basics.errors import InputError
from gtrank.files import links
from gtrank.files.market_views import ExposureView
from gtrank.model import edits
from gtrank.model.documents import choice_of
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from gtrank.ui import spare_tactics
from gtrank.ui.spare_tactics import Spares
from tests.markets import large, outlets, preset
from tests.pages.test_market import scenario_in_link


def test_edits_outlast_the_switch_undo_reset_and_a_link(open_page):
    def step(widget):
        app.session_state["tactics_fold"] = True
        return scenario_in_link(widget.run())

    app = open_page("market", s=links.to_token(preset("effort")))
    step(app)
    step(app.text_input(key="tactic_name_0").set_value("Reporting"))
    step(app.text_input(key="tactic_cost_0").set_value("-0,01"))
    edited = step(next(pills for pills in app.pills if pills.label == "Open to").set_value([0, 2, 3]))
    assert edited.tactics == (Tactic(name="Reporting", quality=0.2, cost=-0.01),)
    assert [publisher.tactics for publisher in edited.publishers] == [None, (), None, None]
    assert step(app.toggle(key="has_tactics").set_value(False)).format == 2
    step(app.button(key="reset").click())
    step(app.button(key="undo").click())
    other = open_page("market", **app.query_params)
    assert scenario_in_link(other.toggle(key="has_tactics").set_value(True).run()) == edited


def test_a_name_that_the_switch_itself_sends_is_kept(open_page):
    app = open_page("market", s=links.to_token(preset("effort")))
    app.session_state["tactics_fold"] = True
    app.run().toggle(key="has_tactics").set_value(False)
    assert scenario_in_link(app.text_input(key="tactic_name_0").set_value("Reporting").run()).tactics == ()
    assert scenario_in_link(app.toggle(key="has_tactics").set_value(True).run()).tactics[0].name == "Reporting"


def test_a_page_on_any_topics_is_tried_with_a_way_for_each(open_page):
    scenario = edits.with_tactics(outlets(2, 4, costs=0), [INVEST, GAME])
    page = choice_of(scenario, 0, [0, 1], {0: 1, 1: 1})
    app = open_page("exposure", ExposureView(view="potential", start=(page, 0)), s=links.to_token(scenario))
    next(pills for pills in app.pills if pills.label.endswith("games the ranker")).set_value([1, 3]).run()
    assert [pills.value for pills in app.main.pills] == [[0, 1, 3], [0], [1, 3]]


def test_a_market_past_a_limit_stays_as_it_was():
    with pytest.raises(InputError, match=r"^The tactics stay as they were\. With up to 3 of 12 topics"):
        spare_tactics.switched(large(2, 12, documents={"max_topics": 3}), Spares(), [0, 2])


def test_a_spare_tactic_keeps_its_place_its_detection_and_its_publishers():
    start = edits.all_changed(preset("arms-race"), {("detection",): 0.3, ("publishers", 2, "tactics"): []})
    off, spares = spare_tactics.switched(start, Spares(), [])
    fewer = edits.remove_publisher(off, 0)
    on, spares = spare_tactics.switched(fewer, spares.following(off, fewer), [0, 1, 2])
    assert (on.tactics, on.detection, spares) == ((INVEST, CUT_CORNERS, GAME), 0.3, Spares())
    assert [publisher.tactics for publisher in on.publishers] == [None, ("Invest", "Cut corners"), None]


def test_a_tactic_cannot_take_the_name_of_a_spare_one():
    gaming = spare_tactics.entries(preset("arms-race"), Spares())[2]
    renamed = gaming.model_copy(update={"tactic": GAME.model_copy(update={"name": "invest"})})
    with pytest.raises(InputError, match="Another tactic is called"):
        spare_tactics.edited(preset("arms-race"), Spares(), renamed)


def test_the_grid_keeps_tactics_with_their_publishers():
    old = edits.all_changed(preset("arms-race"), {("detection",): 0.3, ("publishers", 2, "tactics"): []})
    typed = edits.remove_publisher(edits.with_tactics(old, ()), 0)
    assert spare_tactics.with_tactics_of(old, typed) == edits.remove_publisher(old, 0)
