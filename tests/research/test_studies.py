"""A study's rows, in Python and from the command; and the hunt on the Policy page."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.files import links
from gtrank.files.market_views import ExposureView, LessonsView
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import with_numbers
from tests.browser.driver import free_port
from tests.markets import CASES, preset
from tests.parts import texts
from tests.reference import Slow
from tests.research.test_own_rules import crowds_help, slow_under

NEWSROOM = CASES / "scenarios" / "newsroom-prp.json"


def study(*flags):
    return CliRunner().invoke(main, ["study", str(NEWSROOM), "--markets", "12", "--json", *map(str, flags)])


def test_each_row_holds_a_market_and_its_true_welfare_under_an_own_rule():
    scenario = preset("newsroom").with_ranker(crowds_help)
    found = gtrank.study(scenario, markets=4)
    rows = found.rows()
    assert rows["family"].tolist() == ["nearby"] * 4 + ["unrelated"] * 4
    assert rows["change"][:4].mean() == pytest.approx(found.nearby.mean)
    for _, row in rows.iterrows():
        market = with_numbers(scenario, row["Demand for Celebrities":"Quality of Content Mill on Local news"].tolist())
        sides = Slow(market.with_ranker("prp")), slow_under(market, crowds_help)
        assert [row["before"], row["after"]] == pytest.approx([min(side.equilibria().values()) for side in sides])
    assert list(found.plot().data[0].y) == pytest.approx(sorted(100 * rows["change"][:4]))
    assert "Nearby markets" in found._repr_html_()


def test_the_command_writes_the_same_rows_here_and_on_a_cluster(tmp_path, cluster):
    here = study("--jobs", 1, "-o", tmp_path / "rows.csv")
    there = study("--scheduler", cluster.scheduler.address, "-o", tmp_path / "rows.parquet")
    assert json.loads(here.stdout) == json.loads(there.stdout)
    rows = gtrank.study(gtrank.load(NEWSROOM).with_ranker("softmax", 0.2), markets=12).rows()
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "rows.parquet"), rows)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "rows.csv"), rows)


def test_a_bad_output_or_scheduler_gets_one_sentence(monkeypatch):
    monkeypatch.setattr("gtrank.commands.policy._PATIENCE", 0.2)
    assert "must end in .csv or .parquet" in study("-o", "rows.xlsx").stderr
    assert "No Dask scheduler answers" in study("--scheduler", f"tcp://127.0.0.1:{free_port()}").stderr


def test_the_hunt_waits_for_its_button_and_its_market_is_one_click_away(open_page):
    app = open_page("policy", PolicyView(view="hunt"), s=links.to_token(preset("newsroom", "prp")))
    assert "How bad can this rule get?" in texts(app)[0].value
    app.button(key="start_work").click().run()
    assert "50% of what they could: their worst price of anarchy is at least 1.99" in texts(app)[0].value
    app.button(key="load_hunted").click().run()
    opened = links.from_token(
        app.query_params["s"][0] if isinstance(app.query_params["s"], list) else app.query_params["s"]
    )
    assert gtrank.solve(opened).pure.price_of_anarchy > 1.99


def test_the_dashboard_offers_an_added_rule_on_every_page(open_page, rankers, coarse_policy):
    gtrank.add_ranker(crowds_help)
    token = links.to_token(preset("two-authors").with_ranker("crowds_help", 0.3))
    for page, view in (
        *((page, None) for page in ("market", "equilibria", "robustness", "glossary")),
        ("exposure", ExposureView(view="checks")),
        ("lessons", LessonsView(view="worksheet")),
        *(("policy", PolicyView(view=view)) for view in ("compare", "curve", "brief")),
    ):
        app = open_page(page, view, s=token)
        assert not app.error
    assert "Your rule (crowds_help)" in app.selectbox(key="ranker").options
