"""Before against After: what an A/B test would measure, and what happens once publishers adapt."""

from functools import partial

import streamlit as st

from gtrank.analysis.market.compare import Effect
from gtrank.analysis.policy.assessment import options
from gtrank.analysis.policy.assumptions import with_investment
from gtrank.report.parts import Scene
from gtrank.report.policy import policy_pictures, policy_text, study_text, tactic_use
from gtrank.report.scenes import policy as scenes
from gtrank.ui import show, widgets, work
from gtrank.ui.market import basis
from gtrank.ui.policy.page import PolicyPage


def _pair(scene: Scene, *keys: str) -> None:
    for column, key in zip(st.columns(len(keys), gap="medium"), keys, strict=True):
        with column:
            show.parts(scene, key)


def _everyone(page: PolicyPage, effect: Effect) -> None:
    if fold := widgets.fold("Find a publisher, or see them all", "everyone_fold"):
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
    if instead := tactic_use.by_pay_instead(found, others):
        st.text(instead)
    with show.extras("Who gains and loses under each option", "option_shifts"):
        show.chart(shifts, "option_shifts")


def _investment(page: PolicyPage, effect: Effect) -> None:
    sides = page.inquiry.before, page.inquiry.after
    variant = work.result("Letting publishers invest", sides, partial(with_investment, *sides))
    if text := study_text.on_investment(variant, policy_text.direction(effect.before.welfare, effect.after.welfare)):
        st.text(text)


def view(page: PolicyPage) -> None:
    found, scene = page.comparison, page.scene(scenes.comparison)
    if found.is_vacuous:
        page.offer_a_change()
    show.parts(scene, "figures", "change")
    caution = st.container()
    if scenes.is_exact(found):
        show.parts(scene, "basis")
    else:
        basis(page.market, scene)
    _pair(scene, "waterfall", "stages")
    place = st.container()  # the options come last, since they can take a while
    if page.inquiry.after.tactics:
        show.parts(scene, "tactics")
    _pair(scene, "publishers", "readers")
    if found.effect and not found.is_vacuous:
        _everyone(page, found.effect)
        with show.extras("Every measure, before and after", "measures"):
            show.parts(scene, "measures")
    with place:
        _options(page)
    if found.effect and not (found.is_vacuous or found.is_too_close):
        with caution:
            _investment(page, found.effect)
