"""A table of visits, uploaded on Forecast and on the pages that do not read it."""

import pytest
from streamlit.testing.v1 import AppTest

from gtrank.content.catalogue import forecast_sample
from gtrank.files.forecast_file import write_forecast
from gtrank.labs.contest.settings import ContestSettings
from gtrank.model.forecast.rules import Plan, Remedy
from tests.pages.uploads import upload

VISITS = b"Outlet,Sport,Health,Turnover,Costs\nAda,1200,340k,1.2m,900k\nBo,,5000,340k,300k\n"
AID = Remedy(name="Aid", support=(("Bo", 50_000),))


def _importer_alone():
    import streamlit as st

    from gtrank.ui.forecast import importing, state

    if plan := st.session_state.pop("plan", None):
        state.form().update(plan=plan)
    importing.controls()
    importing.report()
    st.session_state.update(saved=state.saved(), earlier=state.held().get("earlier"))


@pytest.fixture
def app():
    return upload(AppTest.from_function(_importer_alone).run(), "visits.csv", VISITS)


def saved(app):
    assert not app.exception
    return app.session_state["saved"]


def ask(app, *remedies):
    app.session_state["plan"] = Plan(remedies=remedies)
    app.run()


def choose(app, label, column):
    next(box for box in app.selectbox if box.label == label).set_value(column).run()


def test_a_bad_file_loses_nothing(app):
    ask(app, AID)
    before = saved(app)
    assert (before.table.title, before.table.outlets[0].revenue) == ("visits", 1_200_000)
    upload(app, "bad.csv", VISITS.replace(b"5000", b"-5000"))
    assert "C3" in app.error[0].value
    assert saved(app) == before


def test_a_misreading_costs_no_remedy(app):
    ask(app, AID)
    first = saved(app)
    upload(app, "next.csv", VISITS.replace(b"Turnover,Costs", b"In,Out"))
    assert (len(saved(app).table.topics), saved(app).plan.remedies) == (4, ())
    ask(app, credit := Remedy(name="Credit", answer_credit=0.5))
    choose(app, "Revenue", "column D")
    assert "no costs" in app.error[0].value
    choose(app, "Costs", "column E")
    app.text_input(key="table_currency").set_value("CHF").run()
    assert (saved(app).table.outlets, saved(app).table.currency) == (first.table.outlets, "CHF")
    assert saved(app).plan.remedies == (AID, credit)
    assert app.session_state["earlier"].saved == first


def test_a_pasted_keyword_export_follows_the_curve(app):
    app.text_area(key="pasted").set_value("Keyword\tVolume\ta.com\tb.com\nx\t700\t1\t2")
    next(button for button in app.button if button.label == "Use this table").click().run()
    choose(app, "Attention by position", "halving")
    assert saved(app).table.columns.total.tolist() == pytest.approx([400, 200])


@pytest.mark.parametrize(
    ("page", "settings", "name", "data"),
    [
        ("market", None, "visits.csv", VISITS),
        ("market", None, "forecast.json", write_forecast(forecast_sample())),
        ("contest", {"view": "analyse"}, "visits.csv", VISITS),
    ],
    ids=["table", "saved", "lab"],
)
def test_another_page_offers_it_to_forecast(open_page, page, settings, name, data):
    app = open_page(page, settings and ContestSettings(**settings))
    address = dict(app.query_params)
    app.file_uploader[0].set_value([(name, data, "text/plain")] if settings else (name, data, "text/plain")).run()
    assert dict(app.query_params) == address
    next(button for button in app.button if button.label == "Open it in Forecast").click().run()
    assert not app.exception
    assert app.session_state["_forecasts"]["present"].saved.table.names[0] in ("Ada", forecast_sample().table.names[0])
    assert "Opened" in app.success[0].value
