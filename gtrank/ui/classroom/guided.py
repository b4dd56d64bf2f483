"""A lesson, one step at a time: predict, play, then see why."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.language import ENGLISH, numbers_in
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content.lesson_files import Lesson, lesson_numbers
from gtrank.files.market_views import LessonsView
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lesson_scenes import curve
from gtrank.report.classroom.lessons import Stage, stage
from gtrank.report.drawing.words import slider_format
from gtrank.report.parts import Marks, Sentence
from gtrank.report.scenes import lessons as scenes
from gtrank.ui import explorable, show, widgets
from gtrank.ui.classroom import language, market_table, sandbox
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


def _say(current: Stage, key: str, **values: object) -> str:
    return show.escape(current.wording.say(key, **values))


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
                count = _say(current, "step", number=number + 1, count=len(lesson.steps))
                st.container(key="step_count", width="content").caption(count, width="content")
            show.part(Sentence(current.text), "story")
        with st.container(key="stage_numbers"), numbers_in(lesson.language):
            market_table.draw(facts.scenario, legend_of=current.scenario, wording=current.wording)
        with st.container(key="stage_predict"):
            _predict(form, current, guess, f"guess_{keys.index(lesson.key)}_{number}")
            put_to_the_room(lesson, number)
        with st.container(key="stage_play"):
            if guess is not None:
                _play(form, current, value, fault or facts)
        with st.container(key="stage_end"):
            if guess is not None:
                _explain(form, current, guess)
            onward = _navigation(form, lesson, number, keys, guess is not None and settings.revealed, current, facts)
    explorable.of_lesson(lesson)
    language.mark(current, _verdict(current, guess), onward)
    # Streamlit drops the keyboard's focus with the button that was pressed, so hand it to what comes next.
    # That is the question as a whole: an option with the focus is shaded, and would look like a hint.
    place = f"/* {keys.index(lesson.key)}.{number} */"
    if settings.revealed:
        show.script(place + _FOCUS.format(".st-key-next button"))
    else:
        show.script(place + _TO_TOP + _FOCUS.format(".st-key-question [role=radiogroup]"))


def _predict(form: Form[LessonsView], current: Stage, guess: int | None, key: str) -> None:
    st.subheader(_say(current, "predict"), anchor=False)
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
    if not (lever := adjustment.lever):
        names = dict(enumerate(adjustment.names))
        widgets.choice(label, key, int(value), write, names, "segments" if len(names) < 7 else "select")
        return
    declare.words(current.wording)
    if current.wording.language != ENGLISH:  # Streamlit's own formats know no language but the browser's
        places = adjustment.settings()
        with numbers_in(current.wording.language):
            texts = {place: adjustment.text(place) for place in places}
        value, subject = min(places, key=lambda place: abs(place - value)), scenes.Playing(current, places)
        st.select_slider(label, places, value, texts.__getitem__, **widgets.bound(key, value, write))
        ends = 0, len(places) - 1, 1
        declare.slider(key, places.index(value), ends, subject, lever.key, lambda k: texts[places[round(k)]])
    else:
        style = "percent" if lever.kind in ("share", "fidelity", "credit", "detection") else slider_format(lever.high)
        limits = float(lever.low), float(lever.high), float(lever.step)
        widgets.slider(label, key, float(value), write, *limits, format=style)
        declare.slider(key, value, limits, scenes.Playing(current), lever.key, adjustment.text)
    declare.frames_of(scenes.numbers)
    declare.steady("lesson_views", "stage_story", "legend", "stage_predict", "task", "stage_end")


def _play(form: Form[LessonsView], current: Stage, value: float, facts: Facts | str) -> None:
    """`facts` is a sentence where the market cannot be solved at this value."""
    with st.container(key="task"):
        st.subheader(_say(current, "play"), anchor=False)
        st.text(current.task)
    with st.container(key="lesson_control"):
        _control(form, current, value)
    if isinstance(facts, str):
        show.problem(facts)
        return
    try:
        scene = declare.scene(scenes.step, scenes.Played(current, facts))
    except InputError as error:  # the step's own sentence may fail at a value that its author did not try
        show.problem(str(error))
        return
    show.parts(scene, "answer", "figures")
    if isinstance(scene["lesson_picture"], Marks):
        with numbers_in(current.wording.language):
            show.chart(curve(facts), "lesson_picture")
    else:
        show.parts(scene, "lesson_picture")
    show.parts(scene, "lesson_table", "doubt")


def _verdict(current: Stage, guess: int | None) -> str:
    return "right" if guess == current.right else "wrong"


def _explain(form: Form[LessonsView], current: Stage, guess: int) -> None:
    if not form.value.revealed:
        reveal = partial(form.update, revealed=True, control=current.adjustment.goal)
        widgets.button(_say(current, "show_why"), "reveal", reveal, type="primary")
        return
    verdict = _say(current, _verdict(current, guess), answer=current.options[current.right])
    with st.container(key="why"):
        (st.success if guess == current.right else st.info)(f"**{verdict}**\n\n{show.escape(current.why)}")


def _navigation(
    form: Form[LessonsView], lesson: Lesson, number: int, keys: list[str], done: bool, current: Stage, facts: Facts
) -> str:
    """Returns the key of the words on the button that leads on."""
    last, following = number == len(lesson.steps) - 1, keys[keys.index(lesson.key) + 1 :]
    if done and last:
        st.container(key="finished").markdown(f"**{_say(current, 'end')}**")
    go = widgets.drawn_for("lesson_step", (lesson.key, number), partial(_go, form))
    action: Callable[[], object]
    if not last:
        onward, action = "next_step", partial(go, lesson.key, number + 1)
    elif following:
        onward, action = "next_lesson", partial(go, following[0], 0)
    else:
        onward, action = "be_a_publisher", partial(form.update, view="play")
    with st.container(horizontal=True):
        widgets.once(_say(current, onward), "next", action, type="primary" if done else "secondary")
        widgets.once(_say(current, "back"), "back", go, lesson.key, number - 1, disabled=number == 0)
        if done:
            afresh = partial(form.update, guess=None, control=None, revealed=False)
            widgets.once(_say(current, "predict_again"), "afresh", afresh)
        if st.button(_say(current, "sandbox"), key="sandbox"):
            sandbox.open_step(current.step, facts.scenario, facts.arrangement)
    return onward
