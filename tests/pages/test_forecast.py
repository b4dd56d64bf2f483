"""The Forecast page: its views, its remedies, and what stays private and is kept."""

from typing import get_args

import numpy as np
import pytest

from gtrank.content.catalogue import forecast_sample
from gtrank.files.forecast_file import Saved
from gtrank.model.forecast.rules import Change, Plan, Remedy
from gtrank.ui.forecast.state import ForecastView, Held
from tests.forecast.reference import random_table
from tests.forecast.test_analysis import TWO
from tests.frames import assert_shown, frame_at, offer
from tests.pages.test_storage import tab, turn_to  # noqa: F401
from tests.parts import key_figures, texts

HERS = Saved(table=TWO, plan=Plan(change=Change(answer_share=0.2), remedies=(Remedy(name="Secret", flatten=0.1),)))


def plan(app):
    return app.session_state["_settings_forecast"].plan


def by_link(app, saved, at=1):
    app.session_state["frame-forecast-link"] = {"link": {"token": Held(saved).token, "at": at}}
    assert not app.run().exception
    return app


def view(app, name):
    assert not app.button_group(key="view").set_value(name).run().exception
    return app


def widget(elements, start):
    return next(element for element in elements if element.key.startswith(start))


def without_money(table):
    rows = [{"name": row.name, "visits": row.visits, "advantage": row.advantage} for row in table.outlets]
    return type(table)(topics=table.topics, outlets=rows)


@pytest.mark.parametrize(
    "saved",
    [
        forecast_sample(),
        Saved(table=without_money(random_table(np.random.default_rng(0), 70, 1, advantages=True)), plan=HERS.plan),
        Saved(table=type(TWO)(topics=["All"], outlets=TWO.outlets[:1])),
    ],
)
def test_every_view_answers_and_the_address_stays_empty(open_page, saved):
    app = by_link(open_page("forecast"), saved)
    for name in get_args(ForecastView.model_fields["view"].annotation):
        assert texts(view(app, name))[0].value.endswith(".")
        assert not app.error
        assert not app.query_params


def test_frames_are_the_page_at_each_value(open_page):
    app = open_page("forecast")
    assert key_figures(app)[0].value == "10 of 20"
    for name, start, value in (
        ("change", "answer_share", 0.45),
        ("change", "advantage", 2.5),
        ("remedies", "remedy_0_answer", 0.8),
        ("remedies", "remedy_1_prominence", 3.0),
    ):
        slider = widget(view(app, name).slider, start)
        frame = frame_at(offer(app, slider.key).plan, value)
        assert_shown(frame, slider.set_value(value).run())
    assert plan(app).change.prominence == (("Metro Daily", 2.5),)
    assert plan(widget(app.slider, "advantage").set_value(1.0).run()).change.prominence == ()


@pytest.mark.parametrize(("name", "start"), [("change", "advantage"), ("remedies", "remedy_0_prominence")])
def test_an_advantage_keeps_its_scale_when_it_is_let_go(open_page, name, start):
    large = {"prominence": (("Town Crier", 8),)}
    saved = Saved(table=TWO, plan=Plan(change=Change(**large), remedies=(Remedy(name="Lift", **large),)))
    app = view(by_link(open_page("forecast"), saved), name)
    for value in (3.0, 0.1, 10.0):
        slider = widget(widget(app.slider, start).set_value(value).run().slider, start)
        assert (slider.min, slider.value, slider.max) == (0.1, value, 10)


def test_remedies_are_added_aimed_named_removed_and_brought_back(open_page):
    app = view(open_page("forecast"), "remedies")
    app.button(key="add_remedy").click().run()
    widget(app.multiselect, "remedy_3_support").set_value(["Specialist"]).run()
    app.text_input(key="remedy_3_support_amount").set_value("€45k").run()
    app.text_input(key="remedy_3_name").set_value("Pay for answers").run()
    assert "Two remedies have the name" in app.error[0].value
    mine = Remedy(name="New remedy", support=(("Specialist", 45000),))
    assert plan(app).remedies[3] == mine
    first = plan(app).remedies[0]
    assert plan(app.button(key="remedy_0_remove").click().run()).remedies[2] == mine
    assert plan(app.button(key="bring_back").click().run()).remedies[2:] == (mine, first)
    view(app, "least").button(key="add_answer_credit").click().run()
    assert (plan(app).remedies[4].name, app.button(key="add_remedy").disabled) == ("Least credit", True)


def test_her_table_and_remedies_outlast_a_reload_on_another_page(open_page, tab):  # noqa: F811
    app = by_link(open_page("forecast"), HERS)
    app.slider(key="answer_share").set_value(0.25).run()
    turn_to(app, "glossary")
    app = turn_to(tab.load("glossary"), "forecast")
    assert "If AI answers take 25% of visits, Town Crier" in texts(app)[0].value
    assert plan(app).remedies == HERS.plan.remedies
    assert plan(app.button(key="sample").click().run()) == forecast_sample().plan
    app = tab.load("forecast")
    assert plan(app.button(key="earlier_table").click().run()).change.answer_share == 0.25
    assert app.session_state["_forecasts"]["present"].saved.table == TWO


def test_a_damaged_link_loses_nothing(open_page):
    app = by_link(open_page("forecast"), HERS)
    app.session_state["frame-forecast-link"] = {"link": {"token": Held(forecast_sample()).token[:-40], "at": 2}}
    assert "cut short" in app.run().error[0].value
    assert plan(app) == HERS.plan
