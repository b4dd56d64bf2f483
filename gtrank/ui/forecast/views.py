"""The views of Forecast. Each gets the place for its sentence."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.analysis.forecast.assumptions import variants
from gtrank.analysis.forecast.least import least as find_least
from gtrank.analysis.forecast.outcome import forecast
from gtrank.analysis.forecast.remedies import Comparison
from gtrank.content.glossary import term, tip
from gtrank.model.forecast.rules import MOST_REMEDIES, Change, Remedy
from gtrank.report.drawing.words import capital
from gtrank.report.forecast import certainty, pictures, sentences, tables
from gtrank.report.forecast import least as least_text
from gtrank.report.forecast import note as notes
from gtrank.report.parts import Scene
from gtrank.report.scenes import forecast as scenes
from gtrank.solvers.budget import Progress
from gtrank.ui import results, show, widgets, work
from gtrank.ui.cache import Result
from gtrank.ui.dragging import declare
from gtrank.ui.forecast import controls, state

_QUICK_CELLS = 5_000
_AIMS = {aim: capital(words) for aim, words in sentences.AIMS.items()}


def _comparison() -> Comparison:
    return scenes.compared(state.table(), state.in_view(state.form().value.plan), results.shared)


def _followed(slot: DeltaGenerator, make: Callable[..., Scene], *arguments: Hashable) -> Scene:
    scene = declare.scene(make, _comparison(), *arguments)
    with slot:
        show.parts(scene, "answer")
    return scene


def _answer(slot: DeltaGenerator, sentence: str) -> None:
    with slot:
        show.answer(sentence)


def _slow(slot: DeltaGenerator, label: str, compute: Callable[[Progress], Result]) -> Result | None:
    """For a large table, None until she presses the button drawn here."""
    table, note = state.table(), "This table is large, so this can take a minute."
    found = work.on_request(
        label, state.saved(), compute, is_quick=table.columns.visits.size <= _QUICK_CELLS, note=note
    )
    if found is None:
        _answer(slot, "Press Start to work this out.")
    return found


def _aim() -> None:
    state.form().choice("plan.aim", "Judge remedies by", _AIMS, "segments")


def today(slot: DeltaGenerator) -> None:
    table = state.table()
    found = forecast(table, Change())
    _answer(slot, sentences.today(table, found))
    show.chart(pictures.visits_today(table), "visits_today")
    show.basis("exact", "This is the table itself. With no rule changed, the forecast equals it exactly.")
    if table.has_money:
        show.chart(pictures.profit_today(found), "profit_today")


def change(slot: DeltaGenerator) -> None:
    form = state.form()
    controls.the_change(state.table())
    scene = _followed(slot, scenes.change, form.value.moment)
    show.parts(scene, "figures")
    form.choice("moment", "Show each outlet", pictures.MOMENTS, "segments", label_visibility="collapsed")
    declare.steady("moment")
    keys = [key for key in ("profit", "visits") if scene[key]]
    for column, key in zip(st.columns(len(keys), gap="medium"), keys, strict=True):
        with column:
            show.parts(scene, key)
    show.parts(scene, "groups", "basis", "remarks")


def remedies(slot: DeltaGenerator) -> None:
    controls.the_change(state.table())
    scene = _followed(slot, scenes.remedies)
    show.parts(scene, "remedies")
    controls.remedies()
    show.parts(scene, "payers")
    _aim()
    show.parts(scene, "groups", "basis", "remarks")


def _goal() -> None:
    form, names = state.form(), controls.target_names(state.table())
    goal = form.value.plan.goal

    def target(field: str, label: str, options: dict[str, str]) -> None:
        key, value, write = form.tie(f"plan.goal.{field}", label)
        widgets.choice(label, widgets.listing_key(key, options), value, write, options)

    kind, level, helped = st.columns(3, gap="medium")
    with kind:
        form.choice(
            "plan.goal.aim", "Your goal", {"closures": "No closures", "readers": "A level for readers"}, "segments"
        )
    with level:
        if goal.aim == "closures":
            target("among", "Among", names)
        else:
            label = "Readers get at least (% of today)"
            widgets.number(label, *form.tie("plan.goal.readers", label), 0, 200, help=tip("forecast.readers"))
    with helped:
        target("helped", "Prominence and support go to", {"": "Those of them at risk"} | names)


def _try(remedy: Remedy, name: str) -> None:
    controls.add_remedy(remedy, name)
    state.form().update(view="remedies")


def least(slot: DeltaGenerator) -> None:
    table, plan = state.table(), state.form().value.plan
    controls.the_change(table)
    _goal()
    if (found := _slow(slot, "Trying every step of each lever", partial(find_least, table, plan))) is None:
        return
    _answer(slot, least_text.finding(found))
    for column, scan in zip(st.columns(len(found.scans) or 1, gap="medium"), found.scans, strict=False):
        with column:
            show.chart(least_text.chart(found, scan), f"least_{scan.lever}")
            show.caption(" ".join(least_text.details(found, scan)))
            if scan.option:
                name, is_full = f"Least {least_text.LEVERS[scan.lever]}", len(plan.remedies) == MOST_REMEDIES
                widgets.once(
                    "Add to the remedies",
                    f"add_{scan.lever}",
                    _try,
                    scan.option.forecast.remedy,
                    name,
                    disabled=is_full,
                )
    if told := least_text.tailored(found):
        show.caption(told)
    show.basis("simulated", f"The least amounts are for your own figures. {sentences.ranges(plan)}")


def _assumptions() -> None:
    form, (costs, worth, swap, seed) = state.form(), st.columns([3, 3, 3, 2], gap="medium")
    with costs:
        form.slider("plan.uncertainty", "Costs may be off by", 0.01, format="percent", term="nearby")
    with worth:
        controls.assumption("answer_fidelity", 2.0, disabled=not form.value.plan.change.answer_share)
    with swap:
        label = term("forecast.theta").name
        widgets.number(label, *form.tie("plan.change.theta", label), 1.01, 1000, help=tip("forecast.theta"))
    with seed:
        form.seed("plan.seed")


def sure(slot: DeltaGenerator) -> None:
    controls.the_change(state.table())
    _assumptions()
    comparison = _comparison()
    if (others := _slow(slot, "Trying other assumptions", partial(variants, comparison))) is None:
        return
    _answer(slot, certainty.finding(comparison))
    show.basis("simulated", sentences.ranges(comparison.plan))
    show.chart(certainty.assumptions(comparison, others), "assumptions")
    if ranking := certainty.ranking(comparison):
        _aim()
        show.chart(ranking, "ranking")
    st.subheader("What would change the answer", anchor=False)
    points = [
        f"**{heading}.** {show.escape(text)}" for heading, text in certainty.what_would_change(comparison, others)
    ]
    points += map(show.escape, (*sentences.about_the_table(comparison), *certainty.limits(comparison)))
    st.container(width=900).markdown("\n".join(f"- {point}" for point in points))
    show.chart(tables.outlets(comparison), "chances")


def note(slot: DeltaGenerator) -> None:
    if (findings := _slow(slot, "Preparing the note", partial(notes.Findings.of, _comparison()))) is None:
        return
    _answer(slot, "The note has two printed pages, of which the first stands alone. The workbook has every number.")
    html = notes.note(findings)
    with st.container(horizontal=True):
        show.download("Download the note", lambda: html, "note.html", "note", type="primary", mime="text/html")
        show.download("Download the workbook", lambda: notes.workbook(findings), "forecast.xlsx", "workbook")
    show.caption("Both hold your outlets' figures. The note opens offline; print it from your browser for a PDF.")
    show.document(html, "The note")
