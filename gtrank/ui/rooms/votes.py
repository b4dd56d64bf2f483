"""A vote on the projector: a typed question, or a lesson's prediction."""

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.content.lesson_files import lesson_numbers
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lessons import Stage, stage
from gtrank.rooms import limits
from gtrank.rooms.records import VoteRound
from gtrank.rooms.report import vote_report
from gtrank.rooms.settings import LONGEST_OPTIONS
from gtrank.ui import show, widgets
from gtrank.ui.classroom import market_table
from gtrank.ui.rooms import panel
from gtrank.ui.rooms.panel import RoomPage
from gtrank.ui.site import page_file

_ANOTHER = "Ask another question"


def prediction(current: Stage) -> dict[str, object]:
    """A lesson's step as a vote."""
    asked = {"context": current.text, "question": current.question, "options": current.options}
    return {"activity": "vote", **asked, "answer": current.right, "why": f"{current.why} {current.caveat}"}


def prediction_name(lesson: str, step: int) -> str:
    return f"{step}/{lesson}"


def _predictions() -> dict[str, str]:
    found = ready_lessons()
    return {
        prediction_name(key, number): f"Lesson {place}, step {number + 1}: {isolated(step.title)}"
        for key, place in lesson_numbers(found).items()
        for number, step in enumerate(found[key].steps)
    }


def _stage(name: str) -> Stage:
    number, _, key = name.partition("/")
    return stage(ready_lessons()[key], int(number))


def _ask(page: RoomPage) -> None:
    settings = page.form.value
    if settings.prediction in _predictions():
        body = prediction(_stage(settings.prediction))
    else:
        options = [line for line in settings.options.splitlines() if line.strip()]
        if not settings.question.strip():
            raise InputError("Type a question first, or pick one from a lesson.")
        if not 2 <= len(options) <= limits.MOST_OPTIONS:
            raise InputError(f"A vote needs 2 to {limits.MOST_OPTIONS} options, one on each line.")
        body = {"activity": "vote", "question": settings.question, "options": options}
    if page.open_next(body):
        page.form.update(asking=False)


def _again(page: RoomPage, last: VoteRound) -> None:
    page.open_next({"activity": "vote", **last.setup.model_dump()})


def view(page: RoomPage) -> None:
    room, form = page.room, page.form
    last = room.votes[-1] if room.votes else None
    if last is None or (form.value.asking and not last.is_open):
        _compose(page, last)
        return
    before = vote_report.earlier(room.votes, last)
    with page.head:
        st.title(show.escape(isolated(last.setup.question)), anchor=False)
        show.answer(vote_report.summary(last, before))
    label, action = _next_step(page, last)
    is_free = panel.controls(page, label, action, has_stage=True)
    with page.panel.container(horizontal=True, gap="xsmall"):
        if not last.is_open:
            widgets.once("Ask it again", f"again_{last.number}", _again, page, last)
            if label != _ANOTHER:
                widgets.once(_ANOTHER, "another", lambda: form.update(asking=True))
        if last.setup.answer is not None:
            st.page_link(page_file("lessons"), label="To the lessons", icon=":material/school:")
    panel.finish(page, True)
    if is_free:
        with page.stage:
            _shown(page, last, before)


def _next_step(page: RoomPage, last: VoteRound) -> tuple[str, panel.Action]:
    """What the main button does once the vote is closed."""
    if not last.display.shown:
        return "Show the tally", lambda: page.change(last, shown=True)
    if last.setup.answer is not None and not last.display.answered:
        return "Show the answer", lambda: page.change(last, answered=True)
    return _ANOTHER, lambda: page.form.update(asking=True)


def _options(page: RoomPage, question: str, options: tuple[str, ...], context: str) -> None:
    """A lesson's question comes with its market."""
    st.container(key="ballot").markdown("\n".join(f"- {show.escape(isolated(option))}" for option in options))
    if context:
        st.text(context)
    name = page.form.value.prediction
    if name in _predictions() and (current := _stage(name)).question == question:
        market_table.draw(current.scenario)


def _shown(page: RoomPage, last: VoteRound, before: VoteRound | None) -> None:
    if last.found is None or not last.display.shown:
        _options(page, last.setup.question, last.setup.options, last.setup.context)
        return
    show.chart(vote_report.tally(last, before), "tally")
    if last.display.answered:
        st.container(key="why").text(last.setup.why)


def _compose(page: RoomPage, last: VoteRound | None) -> None:
    form = page.form
    with page.head:
        st.title("What does your class think?", anchor=False)
        show.answer("Ask a question of your own or from a lesson. The tally stays hidden until you show it.")
    is_free = panel.controls(page, "Open the vote", lambda: _ask(page), has_stage=True)
    with page.panel.container():
        if last:
            widgets.button("Back to the last vote", "last_vote", lambda: form.update(asking=False), type="tertiary")
    panel.finish(page, True)
    if not is_free:
        return
    with page.stage:
        names = {"": "A question of your own"} | _predictions()
        chosen = form.value.prediction if form.value.prediction in names else ""
        widgets.choice("Question", "prediction", chosen, lambda new: form.update(prediction=new), names)
        if chosen:
            current = _stage(chosen)
            st.subheader(show.escape(current.question), anchor=False)
            _options(page, current.question, current.options, current.text)
        else:
            st.text_input("Your question", max_chars=limits.LONGEST_QUESTION, **form.bound("question", "Question"))
            tie = form.bound("options", "Options")
            st.text_area("Options, one on each line", max_chars=LONGEST_OPTIONS, height=140, **tie)
