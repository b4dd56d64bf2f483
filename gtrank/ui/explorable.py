"""The fold that turns a view into one file, which needs no server."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.errors import InputError
from gtrank.content.lesson_files import Lesson
from gtrank.files.settings import Settings
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan
from gtrank.model.scenario import Scenario
from gtrank.report.explorable import forecast, lessons, market
from gtrank.report.explorable.variables import STEPS, Variable
from gtrank.report.forecast.pictures import Moment
from gtrank.solvers.budget import Progress
from gtrank.ui import results, show, state, widgets, work

LABEL = "Download as an interactive page"
_FIRST_VIEWS = {"groups": "equilibria", "shares": "exposure"}
_STEPS = {0: "As many as usual", 50: "50", 20: "20", 10: "10", 5: "5"}


def fold() -> DeltaGenerator | None:
    """None while it is closed, so that it costs a move next to nothing."""
    with st.container(key="extras_explorable"):
        return widgets.fold(LABEL, "explorable_fold")


def download(name: str, key: Hashable, make: Callable[[Progress], str], holds: str) -> None:
    """A button that makes the page, and then one that saves it. `key` names it, and `holds` says what it gives away."""
    note = "It is one file that opens anywhere, with no server and no internet."
    show.caption(f"{note} It holds {holds}, so anyone who has it can read them.")
    wait = "One slider takes a few seconds. More controls, or a large market, take up to two minutes."
    try:
        page = work.on_request("Working out every frame", key, make, button="Make the page", note=wait)
    except InputError as error:
        show.problem(str(error))
        return
    if page:
        label = f"Download {name}.html ({len(page.encode()) / 1000:,.0f} kB)"
        show.download(show.escape(label), lambda: page, f"{name}.html", "explorable", type="primary", mime="text/html")


def _most_steps(usual: str) -> int | None:
    return list(_STEPS)[widgets.remembered_pick("Steps", "explorable_steps", list(_STEPS.values()), help=usual)] or None


def _choices(known: Mapping[str, Variable[Any]]) -> tuple[tuple[str, ...], int | None]:
    """The sliders' names, and the most steps."""
    names, labels = list(known), [variable.label for variable in known.values()]
    one, other, steps = st.columns([2, 2, 1])
    with one:
        first = names[widgets.remembered_pick("Slider", "explorable_first", labels)]
    with other:
        second = widgets.remembered_pick("A second slider", "explorable_second", ["None", *labels])
    with steps:
        usual = f"Usually {STEPS[1]} for one slider, and {STEPS[2]} for each of two."
        most = _most_steps(usual)
    return (first, names[second - 1]) if second else (first,), most


def of_market(view: str, scenario: Scenario, settings: Settings) -> None:
    if opened := fold():
        with opened:
            view = _FIRST_VIEWS.get(view, view)
            shown = market.Shown(view, scenario, settings, state.chosen(), results.effort(scenario))
            names, most = _choices(market.sliders(shown))
            wish = shown, names, st.checkbox("Offer a choice of ranker", key="explorable_rankers"), most
            download(view, wish, partial(market.page, *wish), "your market's names and numbers")


def of_lesson(lesson: Lesson) -> None:
    if opened := fold():
        with opened:
            wish = lesson, _most_steps("On each slider. Usually as many as on this page.")
            name = lessons.file_name(lesson.key).removesuffix(".html")
            download(name, wish, partial(lessons.page, *wish), "the whole lesson with its answers and its markets")


def of_forecast(view: str, table: Outlets, plan: Plan, moment: Moment) -> None:
    if opened := fold():
        with opened:
            if view not in forecast.LAYOUTS:
                show.caption("The page shows the view “The change”, whose figures follow a slider.")
            shown = forecast.Shown(view if view in forecast.LAYOUTS else "change", table, plan, moment)
            wish = shown, *_choices(forecast.sliders(shown))
            download("forecast", wish, partial(forecast.page, *wish), "your outlets' names, visits and accounts")
