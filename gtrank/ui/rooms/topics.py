"""The topic game on the projector."""

import streamlit as st

from gtrank.analysis.classroom.noise_fit import fit
from gtrank.basics.wording import listed
from gtrank.content.glossary import term, tip
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.words import capital, difference, percent, signed, whole
from gtrank.report.market.inputs import levers_on, short_rules, whole_rules
from gtrank.report.parts import Figure, Kind
from gtrank.rooms.records import finished, next_turn
from gtrank.rooms.report import briefing, fit_report, topic_report
from gtrank.rooms.report.topic_report import Step
from gtrank.rooms.report.welfare_chart import footnotes, welfare_by_round
from gtrank.rooms.rules.topic_game import is_same_market
from gtrank.ui import levers, results, show, state, widgets, work
from gtrank.ui.classroom import market_table
from gtrank.ui.rooms import panel
from gtrank.ui.rooms.panel import RoomPage
from gtrank.ui.site import page_file


def _next_scenario(page: RoomPage) -> Scenario:
    """The visitor's market, for as long as it has the room's publishers and topics."""
    return state.scenario() if is_same_market(page.room.scenario, state.scenario()) else page.room.scenario


def view(page: RoomPage) -> None:
    room, has_results = page.room, bool(finished(page.room.topic_rounds))
    page.head.title("What do readers get from your class?", anchor=False)
    verdict = page.head.container(key="verdict")

    def open_next() -> None:
        page.open_next({"scenario": _next_scenario(page).to_dict()})

    is_free = panel.controls(page, f"Open round {next_turn(room.topic_rounds)}", open_next, has_results)
    with page.panel:
        _rules(page)
    panel.finish(page, has_results)
    steps = topic_report.steps(room, results.shared.solution)
    with verdict:
        show.answer(_sentence(page, steps))
    with page.stage:
        if steps and is_free:
            _results(page, steps)
        with st.expander("The market's numbers", key="numbers"):
            market_table.draw(room.scenario)
            show.caption(whole_rules(room.scenario))


def _sentence(page: RoomPage, steps: list[Step]) -> str:
    round_ = page.room.open_round
    if round_ is None:
        return topic_report.summary(steps[-1]) if steps else "Join from your phone, and you get a publisher to play."
    changes = briefing.changes(steps[-1].round.scenario, round_.scenario) if steps else []
    news = f", with {listed(changes, 3)}" if changes else ""
    how = ", and how" if round_.scenario.tactics else ""
    return f"Round {round_.turn} is open{news}. Choose on your phone what your publisher offers{how}."


def _rules(page: RoomPage) -> None:
    """What the next round will be played under is always in view, since it can also be set on the market's pages."""
    room, scenario = page.room, _next_scenario(page)
    is_elsewhere = not is_same_market(room.scenario, state.scenario())
    changes = briefing.changes(room.scenario, scenario) if room.topic_rounds else []
    with st.container(key="next_rules", gap=None):
        if changes:
            round_ = room.open_round
            when = "After these timed rounds" if round_ and round_.deadline and round_.repeats else "Next round"
            st.markdown(f"**{when}:** {show.escape(listed(changes, 4))}.")
            widgets.button("Keep the rules as they are", "keep_rules", state.replace, room.scenario, type="tertiary")
        else:
            is_plain = scenario.ranker.is_prp and not levers_on(scenario)
            show.caption(f"Rules: {'best result first (PRP)' if is_plain else short_rules(scenario)}.")
    with st.expander("Change the rules", key="rules"):
        if is_elsewhere:
            show.caption("The other pages now show another market. This room keeps its own.")
            widgets.button("Bring back the room's market", "rooms_market", state.start_from, room.scenario)
            return
        with st.container(height=300, border=False):  # so that the button and the chart stay in view
            levers.every_rule(scenario, "", state.edit)
        st.page_link(page_file("market"), label="Demands, qualities and costs", icon=":material/tune:")


def _figures(step: Step) -> list[Figure]:
    best, chose = topic_report.best_responders(step.round)
    change = signed(difference(step.before.result.welfare, step.welfare)) if step.before else None
    return [
        Figure("The class", step.shown_welfare, tip("welfare"), change),
        Figure(capital(step.equilibrium), "none" if step.worst is None else percent(step.worst), tip("equilibrium")),
        Figure(term("optimum").name, step.shown_optimum, tip("optimum")),
        Figure("Made a best choice", whole(best / chose) if chose else "nobody", tip("room.points")),
    ]


def _results(page: RoomPage, steps: list[Step]) -> None:
    last = steps[-1]
    with st.container(gap="xsmall"):
        show.chart(welfare_by_round(steps), "welfare_by_round")
        if notes := footnotes(steps):
            st.text(notes)
    with st.container(key="change"):
        if sentence := topic_report.who_moved(last):
            st.text(sentence)
    show.figures(_figures(last))
    kind: Kind = "simulated" if last.round.result.draws else "exact" if last.is_theory_exact else "bound"
    show.basis(kind, topic_report.basis(last))
    mistakes = st.container(key="mistakes")
    show.chart(topic_report.choices(last), "choices")
    show.chart(topic_report.leaders(page.record, [step.round for step in steps]), "leaders")
    with mistakes:  # last, so that the round's results never wait for the fit
        _mistakes(last)


def _mistakes(step: Step) -> None:
    played = step.round.scenario, step.round.result.counts
    found = work.result("Fitting the noise", played, lambda progress: fit(*played, progress))
    if sentence := fit_report.sentence(step, found):
        st.container(key="noise").text(sentence, help=tip("room.fit"))
    for key, chart in fit_report.charts(step, found).items():
        show.chart(chart, key)
    if note := fit_report.basis(step, found):
        show.caption(note)
