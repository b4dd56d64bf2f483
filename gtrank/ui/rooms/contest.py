"""The writing contest on the projector. Its ranker stays off the screen and out of the address until revealed."""

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.content.glossary import tip
from gtrank.labs.contest.analysis import MEASURES, Summary, analyse
from gtrank.labs.contest.report import charts, sentences
from gtrank.labs.contest.texts import TEXT_SETS
from gtrank.report.parts import Figure
from gtrank.rooms.records import ContestRound, finished, next_turn
from gtrank.rooms.report import contest_report, topic_report
from gtrank.rooms.report.contest_report import Contest
from gtrank.rooms.report.welfare_chart import projected
from gtrank.rooms.rules import hiding
from gtrank.rooms.rules.writing_contest import GROUP
from gtrank.rooms.settings import sealed, unsealed
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.contest.controls import RANDOM_RULE_NAMES, RANKER_NAMES
from gtrank.ui.rooms import panel
from gtrank.ui.rooms.panel import RoomPage

_FIGURES = ("gain_toward_winner", "control", "kendall_distance", "top_change")


def _open(page: RoomPage, is_new: bool) -> None:
    """A new contest too has the rules that the fold shows."""
    room, settings = page.room, page.form.value
    rules = room.contests[-1][-1].setup.model_dump(include={"ranker", "dial", "randomness"}) if room.contests else {}
    rules |= settings.model_dump(include={"dial", "randomness"}, exclude_none=True)
    rules["ranker"] = unsealed(room, settings.ranker) or rules.get("ranker")
    if page.open_next({"activity": "contest", "texts": settings.texts if is_new else None, **rules}):
        page.form.update(ranker="", dial=None, randomness=None, group=0)


def view(page: RoomPage) -> None:
    rounds = page.room.contests[-1] if page.room.contests else ()
    done = finished(rounds)
    has_results = bool(done and contest_report.groups(done[-1]))
    query = rounds[0].setup.query if rounds else TEXT_SETS[page.form.value.texts].query
    page.head.title(f"Who ranks first for “{query}”?", anchor=False)
    verdict = page.head.container(key="verdict")
    label = f"Open round {next_turn(rounds)}" if rounds else "Start the contest"
    is_free = panel.controls(page, label, lambda: _open(page, not rounds), has_results)
    with page.panel:
        _rules(page, rounds[-1] if rounds else None)
    panel.finish(page, has_results)
    summary = _measured(page, done) if has_results else None
    with verdict:
        if round_ := page.room.open_round:
            show.answer(f"Round {round_.turn} is open. Edit your text on your phone, and send it.")
        elif summary:
            show.answer(sentences.about_competition(summary))
        else:
            show.answer("In groups of five, you each edit a short text to win first place from a secret ranker.")
    with page.stage:
        if summary and is_free:
            _results(page, rounds, summary)
        _hides(page)


def _rules(page: RoomPage, last: ContestRound | None) -> None:
    form, settings = page.form, page.form.value
    with st.container(key="ranker_secret"):
        if last and last.display.shown:
            st.text(contest_report.ranker(last))
        elif last:
            widgets.once("Reveal the ranker", "reveal_ranker", lambda: page.change(last, shown=True), width="stretch")
    with st.expander("Change the rules", key="contest_rules"):
        names = {"": "As it is", "secret": "Another secret one"} if last else {"": "Secret, drawn at random"}
        room = page.room
        chosen, key = unsealed(room, settings.ranker), f"room_ranker_{len(room.rounds)}"
        widgets.choice("Ranker", key, chosen, lambda new: form.update(ranker=sealed(room, new)), names | RANKER_NAMES)
        dial, level = (last.setup.dial, last.setup.randomness) if last else ("softmax", 0.0)
        level = level if settings.randomness is None else settings.randomness
        widgets.slider(
            "Randomness", "luck", level, lambda new: form.update(randomness=new), 0.0, 1.0, 0.05, help=tip("randomness")
        )
        widgets.choice(
            "Kind of randomness", "dial", settings.dial or dial, lambda new: form.update(dial=new), RANDOM_RULE_NAMES
        )
        form.choice("texts", "Query of a new contest" if last else "Query", {k: t.query for k, t in TEXT_SETS.items()})
        if last:
            is_open = page.room.open_round is not None
            widgets.once("Start a new contest", f"new_contest_{last.number}", _open, page, True, disabled=is_open)


def _measured(page: RoomPage, done: Contest) -> Summary:
    key, record = (page.room.code, page.room.seed, done[-1].number), page.record
    return work.result(
        "Measuring", key, lambda report: analyse(contest_report.competition(record, done), report)
    ).overall


def _results(page: RoomPage, rounds: Contest, summary: Summary) -> None:
    drawn, figures = charts.by_round(summary), []
    show.chart(projected(drawn["by_round_variety"]), "variety")
    for name in filter(summary.pooled.__contains__, _FIGURES):
        value, measure = summary.pooled[name], MEASURES[name]
        interval = f"({value.span(measure.form)})"
        figures.append(Figure(measure.label, format(value.mean, measure.form), tip(f"contest.{name}"), interval))
    show.figures(figures)
    show.basis(
        "simulated" if page.room.is_rehearsal else "measured",
        f"{contest_report.setting_of(rounds)} Means over all rounds, with 95% intervals over groups.",
    )
    _texts(page, rounds)
    show.chart(projected(drawn["by_round_gain"]), "gain")
    show.chart(topic_report.leaders(page.record, finished(rounds)), "leaders")


def _texts(page: RoomPage, rounds: Contest) -> None:
    """No text is projected until the host picks a group."""
    last = finished(rounds)[-1]
    names = ["No group", *(f"Group {number + 1}" for number in range(contest_report.groups(last)))]
    if not (group := page.form.pick("group", f"Show the texts of round {last.turn}", names, width=300)):
        return
    desks = contest_report.ranked_desks(last, group - 1)
    texts = contest_report.shown_texts(page.record, rounds, desks)
    for position, (seat, (author, text)) in enumerate(zip(desks, texts, strict=True), 1):
        is_hidden = seat in last.display.hidden
        with st.container(horizontal=True, key=f"text_{position}"):
            with st.container(gap=None):
                st.markdown(f"**{position}\\. {show.escape(isolated(author))}**")
                st.text(isolated(text))
            key = f"{'unhide' if is_hidden else 'hide'}_{last.number}_{seat}"
            if is_hidden or hiding.additions(last, seat):
                widgets.once("Show" if is_hidden else "Hide", key, _hide, page, last, seat, not is_hidden)


def _hides(page: RoomPage) -> None:
    """Every hide of the room, without its words."""
    room = page.room
    hides = [
        (round_, seat)
        for rounds in room.contests
        for round_ in finished(rounds)
        for seat in round_.display.hidden
        if seat < len(round_.result.desks)
    ]
    if not hides:
        return
    with st.expander("Hidden texts", key="hides"):
        for round_, seat in hides:
            name_of = contest_report.author_names(room, page.record.players, round_)
            author = name_of(round_.result.desks[seat], seat % GROUP)
            place = (f"contest {round_.setup.contest}, " if len(room.contests) > 1 else "") + f"round {round_.turn}"
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{isolated(author)}, group {seat // GROUP + 1}, {place}")
                widgets.once("Show again", f"lift_{round_.number}_{seat}", _hide, page, round_, seat, False)


def _hide(page: RoomPage, round_: ContestRound, seat: int, is_hidden: bool) -> None:
    others = [other for other in page.now().round(round_.number).display.hidden if other != seat]
    page.change(round_, hidden=others + ([seat] if is_hidden else []))
