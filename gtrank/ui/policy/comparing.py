"""Before against After: what an A/B test would measure, and what happens once publishers adapt."""

import streamlit as st

from gtrank.analysis.market.compare import Comparison, Effect
from gtrank.analysis.policy.assessment import options
from gtrank.content.glossary import tip
from gtrank.model.measures import Measure
from gtrank.report.drawing.words import difference, percent, signed
from gtrank.report.market import change_text
from gtrank.report.market.measures import Baseline, reading
from gtrank.report.policy import policy_pictures, policy_text
from gtrank.ui import show, work
from gtrank.ui.market import basis
from gtrank.ui.policy.desk import Desk

_AB_TEST = "Readers' satisfaction under After's rules while every publisher stays where it was, as in a short trial."
_AT_LEAST = "The optimum is only the best found, so the price of anarchy is at least what it says."
_MEASURES: tuple[Measure, ...] = ("price_of_anarchy", "exposure_gap")


def _figures(found: Comparison, effect: Effect) -> None:
    def felt(label: str, welfare: float, hint: str) -> show.Figure:
        change = signed(difference(effect.before.welfare, welfare))
        return show.Figure(label, percent(welfare), hint, f"{change} from Before")

    figures = [
        felt("Satisfaction once publishers adapt", effect.after.welfare, tip("welfare")),
        felt("What an A/B test would measure", effect.unadapted.welfare, _AB_TEST),
    ]
    for measure in _MEASURES:
        own = reading(measure, found.policy, effect.after, Baseline.of(found.baseline))
        figures.append(
            show.Figure(own.label, own.value, tip(measure), own.change and f"{own.change} from Before", "down")
        )
    show.figures(figures)


def _pair(desk: Desk, *keys: str) -> None:
    pictures = desk.drawn("comparison", lambda: policy_pictures.of_comparison(desk.comparison))
    for column, key in zip(st.columns(len(keys), gap="medium"), keys, strict=True):
        with column:
            show.chart(pictures[key], key)


def _everyone(desk: Desk, effect: Effect) -> None:
    fold = st.expander("Find a publisher, or see them all", key="everyone_fold", on_change="rerun")
    if fold.open:
        with fold:
            search = st.text_input("Find a publisher", key="find_publisher", max_chars=100, width=320)
            show.chart(policy_pictures.everyone(desk.inquiry.after, effect, search or ""), "everyone")


def _options(desk: Desk) -> None:
    inquiry, found = desk.inquiry, desk.comparison
    others = work.result(
        "Solving the other options",
        (inquiry, desk.effort),
        lambda progress: options(inquiry, found, desk.effort, progress),
    )
    table, shifts = desk.drawn(
        "options", lambda: (policy_pictures.options(others, inquiry.after), policy_pictures.option_shifts(others))
    )
    show.chart(table, "options")
    with show.extras("Who gains and loses under each option", "option_shifts"):
        show.chart(shifts, "option_shifts")


def view(desk: Desk) -> None:
    found, effect = desk.comparison, desk.comparison.effect
    notes = " ".join(policy_text.qualifications(found))
    is_vacuous = desk.is_vacuous()
    if not is_vacuous:
        desk.answer(policy_text.finding(found))
    if effect and not is_vacuous:
        _figures(found, effect)
        st.container(key="change").text(desk.drawn("movers", lambda: change_text.of_comparison(found)))
    if found.exact and found.baseline.optimum_exact and found.policy.optimum_exact:
        scope = "This is for your numbers as they stand; “Does it hold up?” tests it."
        show.basis("exact", f"Each side is judged by its worst equilibrium. {scope} {notes}")
    else:
        basis(desk.market, note=f"{notes} {_AT_LEAST * (not found.policy.optimum_exact)}".strip() or _AT_LEAST)
    if effect and not is_vacuous:
        _pair(desk, "waterfall", "stages")
    place = st.container()  # the options come last, since they can take a while
    if effect and not is_vacuous:
        _pair(desk, "publishers", "readers")
        _everyone(desk, effect)
        with show.extras("Every measure, before and after", "measures"):
            _pair(desk, "measures")
    with place:
        _options(desk)
