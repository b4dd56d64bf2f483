"""What the pages say of a change, and how they write users' names."""

import json
import re
from itertools import chain

import pytest

from gtrank.files import links
from gtrank.files.market_views import ExposureView
from gtrank.files.policy_view import PolicyView
from gtrank.model.scenario import Ranking
from gtrank.report.drawing import markup, to_plotly
from gtrank.report.drawing.plot import Plot
from gtrank.ui import show
from tests.markets import large, preset, right_to_left
from tests.pages.test_every_view import VIEWS
from tests.parts import captions, key_figures, texts
from tests.test_user_text import loose

METRO = "Metro Daily moved to Health, where it now earns 31.5 satisfied readers in 100, against 23.0 on Celebrities."


def changes(app):
    return [metric.delta for metric in key_figures(app)]


@pytest.mark.parametrize("randomness", [0.0, 0.2])
def test_the_first_screen_has_no_jargon_and_one_leading_figure(open_page, randomness):
    app = open_page("market", s=links.to_token(preset("newsroom", randomness=randomness)))
    folded = [part.value for fold in app.main.expander for part in fold.markdown]
    parts = [part.value for kind in ("text", "markdown", "caption") for part in app.main.get(kind)]
    parts += [part.proto.body for part in app.main.get("html") if "<script" not in part.proto.body]
    screen = re.sub(r"<[^>]*>", " ", " ".join(part for part in parts if part not in folded))
    words_first = re.sub(r"\(.*?\)", "", screen)
    assert not re.findall(
        r"(?i)PRP|equilibri|anarchy|welfare|baseline|leader|idle|floor|dial|78%|0\.\d{3}", words_first
    )
    now = "86.9%" if randomness else "68.5%"
    assert f"satisfaction is {now} when it could be 87.5%" in screen
    assert f"87.5% possible ÷ {now}" in screen
    assert f"satisfaction from 87.5% to {now}" in screen


def test_the_explanation_follows_the_slider_and_outlives_a_rerun(open_page):
    app = open_page("market")
    app.slider(key="randomness").set_value(0.2).run()
    assert METRO in texts(app)[1].value
    app.slider(key="randomness").set_value(0.0).run()
    app.run()
    assert texts(app)[1].value.startswith("Compared with softmax at 0.20, Metro Daily moved to Celebrities")


def test_the_first_edit_of_a_preset_is_explained_and_another_preset_is_not_a_move(open_page):
    app = open_page("market")
    app.slider(key="demand_1").set_value(60.0).run()
    assert texts(app)[1].value.startswith("After the change of demand, Metro Daily moved to Health")
    app.selectbox(key="preset").set_value("two-authors").run()
    assert len(texts(app)) == 1


def test_under_the_prp_no_change_is_said_to_be_from_the_prp(open_page):
    assert changes(open_page("market"))[:2] == ["87.5% is possible", "87.5% possible ÷ 68.5%"]
    token = links.to_token(preset("equal-quality", randomness=0.0))
    app = open_page("equilibria", s=token)
    picker = next(box for box in app.selectbox if box.key.startswith("equilibrium"))
    picker.set_value(len(picker.options) - 1).run()
    for page in ("market", "robustness", "exposure"):
        found = changes(app.switch_page(f"pages/{page}.py").run())
        assert any(change.startswith("+") and change.endswith("from the worst stable outcome") for change in found)
        assert not any("from best result first" in change for change in found)
    own = open_page("exposure", ExposureView(arrangement=(1, 0, 0, 2, 0)))
    assert changes(own)[1] == "+19.0 points from the worst stable outcome"
    assert all(
        c.endswith("from best result first") for c in changes(open_page("exposure", ExposureView(view="attention")))
    )


def test_a_change_names_its_baseline(open_page, monkeypatch):
    view = PolicyView(view="compare", baseline=Ranking(name="softmax", randomness=0.2))
    assert changes(open_page("policy", view))[0] == "-18.4 points from Before"
    token = links.to_token(preset("two-authors", "lottery", 0.2))
    assert changes(open_page("market", s=token, e="1-0"))[0] == "+37.3 points from the worst under best result first"
    monkeypatch.setattr("gtrank.ui.results.EFFORTS", (0.002, 1.0, 2.0))
    app = open_page("policy", PolicyView(view="compare"), s=links.to_token(large(10, 6, randomness=0, spread=0.01)))
    assert texts(app)[0].value.startswith("Before and After have the same rules")
    assert not changes(app)


@pytest.mark.parametrize("key", ["newsroom", "endless-chase"])
def test_every_view_isolates_names_and_exports_them_as_typed(open_page, monkeypatch, coarse_policy, key):
    drawn, exported, draw = [], [], show.chart

    def chart(item, *more):
        is_plotly = isinstance(item.figure, Plot) and item.figure.is_interactive
        spec = json.loads(to_plotly.figure(item.figure).to_json()) if is_plotly else ""
        drawn.extend([item.title, markup.drawn(item.figure), json.dumps(spec, ensure_ascii=False)])
        draw(item, *more)

    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 20)
    monkeypatch.setattr(show, "chart", chart)
    monkeypatch.setattr(
        show, "_numbers", lambda columns, _: exported.extend([*columns, *map(str, chain(*columns.values()))])
    )
    token = links.to_token(right_to_left(preset(key, randomness=0.2)))
    for page, settings in VIEWS:
        main = open_page(page, settings, s=token).main
        drawn += [element.value for element in (*texts(main), *main.markdown, *captions(main))]
        assert not [text for text in drawn if loose(text)], (page, settings)
    assert "\u2068" in "".join(drawn)
    assert "\u202eMetro" in exported
    assert "\u2068" not in "".join(exported)
