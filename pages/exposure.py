"""Exposure: each publisher's traffic against its fair share."""

import streamlit as st

from gtrank.analysis.market import play
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import ExposureView
from gtrank.report.drawing.names import topic_labels
from gtrank.report.market import fairness
from gtrank.report.market.method import QUESTIONS
from gtrank.report.scenes import exposure as scenes
from gtrank.report.scenes.solved import Unmoved
from gtrank.ui import shell, show, state, widgets
from gtrank.ui.market import basis, explain_change, foot, open_market
from gtrank.ui.pickers import arrangement_picker, finder, found_in

form = shell.open_page("exposure", ExposureView)
market = open_market(QUESTIONS["exposure"])
scenario, settings, found = market.scenario, form.value, found_in(market.scenario)


def shares_view() -> None:
    scene = market.scene(scenes.shares, settings.arrangement, settings.topic, found)
    show.parts(scene, "figures", "lever_figures")
    if tried := scenes.own_arrangement(market, settings.arrangement):
        widgets.button("Back to what happens", "try_shown", lambda: form.update(arrangement=()))
    else:
        explain_change(market)
        basis(market, scene)
    single = tried or market.arrangement()
    finder(scenario, None if not tried and market.stand_in and market.sample else single)
    left, right = st.columns(2, gap="medium")
    with left:
        show.parts(scene, "exposure")
    with right:
        form.pick("topic", "How fair shares are worked out on", topic_labels(scenario), help=tip("shapley_value"))
        show.parts(scene, "bands")
    show.parts(scene, "by_topic", "stand_in")
    with show.extras("Try any arrangement", "arrangement"):
        arrangement_picker(scenario, "arrangement", (), single.profile, lambda p: form.update(arrangement=p))


def checks_view() -> None:
    scene = market.scene(scenes.checks)
    show.parts(scene, "checks", "left_out", "basis")
    show.caption(f"{tip('requirements')} {fairness.scope(scenario)}".strip())
    if scenario.ranker.randomness == 0:
        st.caption("At randomness 0 several rankers are just best result first. With more randomness they differ.")
    show.parts(scene, "shortfalls")


def potential_view() -> None:
    fair = play.with_potential(scenario)
    show.caption(f"{fairness.potential_scope(scenario)} Where each one starts:")
    arrangement_picker(fair, "start", settings.start, play.first_instinct(fair), lambda p: form.update(start=p))
    show.parts(market.scene(scenes.potential, settings.start), "basis", "potential", "account")


def attention_view() -> None:
    columns, unmoved = st.columns(3, gap="medium"), Unmoved(scenario, state.chosen(), market.effort)
    with columns[0]:
        form.slider("floor", term("quality_floor").name, 0.01, help=tip("quality_floor"), subject=unmoved)
    with columns[1]:
        topic = form.pick("topic", "Topic", topic_labels(scenario))
    with columns[2]:
        form.slider("queries", "Searches", 5, subject=unmoved)
    scene = market.scene(scenes.attention, topic, settings.floor, settings.queries, found)
    show.parts(scene, "figures", "basis")
    finder(scenario)
    left, right = st.columns(2, gap="medium")
    with left:
        show.parts(scene, "unfairness")
    with right:
        show.parts(scene, "attention")


VIEWS = {
    "shares": ("Fair shares", shares_view),
    "checks": ("Fairness checks", checks_view),
    "potential": ("Why fair shares settle", potential_view),
    "attention": ("Taking turns", attention_view),
}
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[settings.view][1]()
foot("exposure", form.value)
