"""Before against After: what an A/B test would measure, and what happens once publishers adapt."""

from functools import partial

import streamlit as st

from gtrank.analysis.market.compare import Effect
from gtrank.analysis.policy.assessment import options
from gtrank.report.parts import Scene
from gtrank.report.policy import policy_pictures
from gtrank.report.scenes import policy as scenes
from gtrank.ui import show, work
from gtrank.ui.market import basis
from gtrank.ui.policy.page import PolicyPage


def _pair(scene: Scene, *keys: str) -> None:
    for column, key in zip(st.columns(len(keys), gap="medium"), keys, strict=True):
        with column:
            show.parts(scene, key)


def _everyone(page: PolicyPage, effect: Effect) -> None:
    fold = st.expander("Find a publisher, or see them all", key="everyone_fold", on_change="rerun")
    if fold.open:
        with fold:
            search = st.text_input("Find a publisher", key="find_publisher", max_chars=100, width=320)
            show.chart(policy_pictures.everyone(page.inquiry.after, effect, search or ""), "everyone")


def _options(page: PolicyPage) -> None:
    inquiry, found = page.inquiry, page.comparison
    solve = partial(options, inquiry, found, page.effort)
    others = work.result("Solving the other options", (inquiry, page.effort), solve)
    table, shifts = page.drawn(
        "options", lambda: (policy_pictures.options(others, inquiry.after), policy_pictures.option_shifts(others))
    )
    show.chart(table, "options")
    with show.extras("Who gains and loses under each option", "option_shifts"):
        show.chart(shifts, "option_shifts")


def view(page: PolicyPage) -> None:
    found, scene = page.comparison, page.scene(scenes.comparison)
    if found.is_vacuous:
        page.offer_a_change()
    show.parts(scene, "figures", "change")
    if scenes.is_exact(found):
        show.parts(scene, "basis")
    else:
        basis(page.market, scene)
    _pair(scene, "waterfall", "stages")
    place = st.container()  # the options come last, since they can take a while
    _pair(scene, "publishers", "readers")
    if found.effect and not found.is_vacuous:
        _everyone(page, found.effect)
        with show.extras("Every measure, before and after", "measures"):
            show.parts(scene, "measures")
    with place:
        _options(page)
