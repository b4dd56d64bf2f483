"""A lesson, one step at a time: predict, play, then see why."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content.lesson_files import Lesson, lesson_numbers
from gtrank.files.market_views import LessonsView
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lesson_scenes import curve
from gtrank.report.classroom.lessons import Stage, stage
from gtrank.report.drawing.words import slider_format
from gtrank.report.parts import Marks
from gtrank.report.scenes import lessons as scenes
from gtrank.ui import show, widgets
from gtrank.ui.classroom import market_table, sandbox
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.rooms.lesson_vote import put_to_the_room

_TO_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0);"
_FOCUS = """setTimeout(() => {{
    const next = document.querySelector('{}');
    if (!next || !document.activeElement.matches('body, .st-key-next *')) return;
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({{preventScroll: true}});
}}, 150)"""


def _go(form: Form[LessonsView], lesson: str, step: int) -> None:
    form.replace(form.value.on_step(lesson, step))


def prepare(form: Form[LessonsView]) -> None:
    """Name a lesson and a step that exist here, so that the link means the same whatever comes first elsewhere."""
    settings = form.value
    if settings.view != "lessons":
        return
    found = ready_lessons()
    if settings.lesson not in found:
        if settings.lesson:
            missing = f"{quoted(settings.lesson)} that is ready{nearest(settings.lesson, found)}"
            show.complain(f"This server has no lesson {missing}. The first one is shown.")
        _go(form, next(iter(found)), 0 if settings.lesson else settings.step)
    if form.value.step >= (steps := len(found[form.value.lesson].steps)):
        show.complain(f"This link is for step {form.value.step + 1}, but the lesson has {counted(steps, 'step')}.")
        _go(form, form.value.lesson, steps - 1)


def view(form: Form[LessonsView], beside_the_views: DeltaGenerator) -> None:
    found = ready_lessons()
    settings, keys = form.value, list(found)
    lesson = found.get(settings.lesson, found[keys[0]])  # its author may have saved it since `prepare`
    number = min(settings.step, len(lesson.steps) - 1)
    names = {key: f"{label}. {isolated(found[key].title)}" for key, label in lesson_numbers(found).items()}
    with beside_the_views:
        widgets.choice(
            "Lesson", "lesson", lesson.key, lambda key: _go(form, key, 0), names, label_visibility="collapsed"
        )
    current = stage(lesson, number)
    value = settings.control
    if value is None or not current.adjustment.holds(value):
        value = current.adjustment.start
    guess = settings.guess if settings.guess in range(len(current.options)) else None
    try:
        facts, fault = current.at(value), ""
    except InputError as error:  # the author's two values work, but one between them may not
        facts, fault = current.at(current.adjustment.start), str(error)

    # A phone shows these five in this order. On a wide screen the style sheet puts the question first.
    with st.container(key="stage"):
        with st.container(key="stage_story"):
            with st.container(key="step_title", horizontal=True, vertical_alignment="center"):
                st.title(show.escape(current.step.title), anchor=False, width="content")
                st.caption(f"Step {number + 1} of {len(lesson.steps)}", width="content")
            show.answer(current.text)
        with st.container(key="stage_numbers"):
            market_table.draw(facts.scenario, legend_of=current.scenario)
        with st.container(key="stage_predict"):
            _predict(form, current, guess, f"guess_{keys.index(lesson.key)}_{number}")
            put_to_the_room(lesson, number)
        with st.container(key="stage_play"):
            if guess is not None:
                _play(form, current, value, fault or facts)
        with st.container(key="stage_end"):
            if guess is not None:
                _explain(form, current, guess)
            _navigation(form, lesson, number, keys, guess is not None and settings.revealed, current, facts)
    # Streamlit drops the keyboard's focus with the button that was pressed, so hand it to what comes next.
    # That is the question as a whole: an option with the focus is shaded, and would look like a hint.
    place = f"/* {keys.index(lesson.key)}.{number} */"
    if settings.revealed:
        show.script(place + _FOCUS.format(".st-key-next button"))
    else:
        show.script(place + _TO_TOP + _FOCUS.format(".st-key-question [role=radiogroup]"))


def _predict(form: Form[LessonsView], current: Stage, guess: int | None, key: str) -> None:
    st.subheader("Predict", anchor=False)
    st.container(key="question").radio(
        show.escape(current.question),
        range(len(current.options)),
        guess,
        format_func=lambda option: show.escape(current.options[option]),
        disabled=form.value.revealed and guess is not None,
        **widgets.bound(key, guess, lambda option: form.update(guess=option)),
    )


def _control(form: Form[LessonsView], current: Stage, value: float) -> None:
    def write(new: float) -> None:
        form.update(control=new)

    adjustment = current.adjustment
    label, key = show.escape(adjustment.label), f"control_{abs(hash(adjustment)) % 10**8}"
    if adjustment.names:
        names = dict(enumerate(adjustment.names))
        widgets.choice(label, key, int(value), write, names, "segments" if len(names) < 7 else "select")
        return
    kind = adjustment.lever and adjustment.lever.kind
    style = "percent" if kind in ("share", "fidelity", "credit", "detection") else slider_format(adjustment.top)
    limits = float(adjustment.low), float(adjustment.top), float(adjustment.step)
    widgets.slider(label, key, float(value), write, *limits, format=style)
    declare.slider(key, value, limits, scenes.Playing(current), adjustment.lever.key if adjustment.lever else key)
    declare.frames_of(scenes.numbers)
    declare.steady("lesson_views", "stage_story", "legend", "stage_predict", "task", "stage_end")


def _play(form: Form[LessonsView], current: Stage, value: float, facts: Facts | str) -> None:
    """`facts` is a sentence where the market cannot be solved at this value."""
    with st.container(key="task"):
        st.subheader("Play", anchor=False)
        st.text(current.task)
    with st.container(key="lesson_control"):
        _control(form, current, value)
    if isinstance(facts, str):
        show.problem(facts)
        return
    scene = declare.scene(scenes.step, scenes.Played(current, facts))
    show.parts(scene, "scene", "figures")
    if isinstance(scene["lesson_picture"], Marks):
        show.chart(curve(facts), "lesson_picture")
    else:
        show.parts(scene, "lesson_picture")
    show.parts(scene, "lesson_table", "doubt")


def _explain(form: Form[LessonsView], current: Stage, guess: int) -> None:
    if not form.value.revealed:
        reveal = partial(form.update, revealed=True, control=current.adjustment.goal)
        widgets.button("Show me why", "reveal", reveal, type="primary")
        return
    right = show.escape(current.options[current.right])
    verdict = f"**You predicted it: {right}.**" if guess == current.right else f"**Not quite. The answer: {right}.**"
    with st.container(key="why"):
        (st.success if guess == current.right else st.info)(f"{verdict}\n\n{show.escape(current.why)}")


def _navigation(
    form: Form[LessonsView], lesson: Lesson, number: int, keys: list[str], done: bool, current: Stage, facts: Facts
) -> None:
    last, following = number == len(lesson.steps) - 1, keys[keys.index(lesson.key) + 1 :]
    if done and last:
        st.container(key="finished").markdown("**That is the end of this lesson.**")
    go = widgets.drawn_for("lesson_step", (lesson.key, number), partial(_go, form))
    with st.container(horizontal=True):
        style = {"type": "primary" if done else "secondary"}
        if not last:
            widgets.once("Next step", "next", go, lesson.key, number + 1, **style)
        elif following:
            widgets.once("Next lesson", "next", go, following[0], 0, **style)
        else:
            widgets.once("Now be a publisher", "next", lambda: form.update(view="play"), **style)
        widgets.once("Back", "back", go, lesson.key, number - 1, disabled=number == 0)
        if done:
            widgets.once("Predict again", "afresh", lambda: form.update(guess=None, control=None, revealed=False))
        if st.button("Open this in the sandbox", key="sandbox"):
            sandbox.open_step(current.step, facts.scenario, facts.arrangement)
