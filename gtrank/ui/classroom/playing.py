"""Be a publisher: play round by round against rivals who make their best replies."""

from collections.abc import Callable

import streamlit as st

from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.play import against_rivals
from gtrank.basics.errors import quoted
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import MOST_ROUNDS, LessonsView
from gtrank.model.documents import choice_names, choice_of, is_out, split, topics_of
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import activities, market_sheet, scoreboards
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import payoff, percent
from gtrank.report.market import dynamics
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.inputs import rules
from gtrank.report.parts import Basis, Figure, Scene, Sentence
from gtrank.report.scenes.solved import Solved
from gtrank.ui import show, widgets
from gtrank.ui.classroom import market_table
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.market import open_market

_MOST_BUTTONS = 13


def _scene(at: Solved, role: int, chosen: tuple[int, ...], played_on: Scenario | None) -> Scene:
    chosen = chosen if at.scenario == played_on else ()  # a dragged lever shows the new game that it will begin
    scenario, rounds = at.scenario, against_rivals(at.scenario, role, chosen)
    now, has_cost = rounds[-1], market_sheet.can_pay(scenario, role)
    label, hint = ("Your payoff, after costs", tip("cost")) if has_cost else ("Your payoff", tip("reward"))
    figures = [
        Figure("Your traffic", percent(now.exposure[role]), tip("exposure")),
        Figure(label, f"{payoff(now.payoff[role])} in 100", hint),
        Figure(term("welfare").name, percent(now.welfare), tip("welfare")),
    ]
    return {
        "answer": Sentence(activities.last_round(scenario, rounds, role)),
        "figures": figures if chosen else None,
        "basis": Basis("exact", activities.hint(scenario, now, role)) if chosen else None,
        "board": beside_the_best(at.solution, now, "Now" if chosen else "At the start"),
    }


def view(form: Form[LessonsView]) -> None:
    market = open_market("What would you offer, if you were a publisher?")
    scenario, games = market.scenario, form.value.games
    role = form.pick("role", "You are", publisher_labels(scenario), width=320, also={"rounds": ()})
    chosen = [choice for choice in form.value.rounds if choice < len(choice_names(scenario)[role])]
    rounds = against_rivals(scenario, role, chosen)
    now, over = rounds[-1], len(chosen) >= MOST_ROUNDS
    scene = market.scene(_scene, role, tuple(chosen), scenario if chosen else None)
    declare.without_play()

    def play(choice: int) -> None:
        last = against_rivals(scenario, role, (*chosen, choice))[-1]
        form.update(rounds=(*chosen, choice), games=scoreboards.with_game(games, scenario, role, len(chosen) + 1, last))

    st.markdown("**The game is over.**" if over else f"**Round {len(chosen) + 1}: what do you offer?**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _offers(scenario, role, now, widgets.drawn_for("round", len(chosen), play), over)
        widgets.button("Start again", "again", lambda: form.update(rounds=()), disabled=not chosen)
    show.parts(scene, "figures", "basis")
    with st.container():
        if len(games) > bool(chosen):
            show.chart(scoreboards.games_table(games, scenario), "games")
    left, right = st.columns(2, gap="medium")
    with left:
        show.parts(scene, "board")
    with right:
        market_table.draw(scenario, role)
        show.caption(rules(scenario))
        if chosen:
            show.chart(dynamics.score_chart(rounds[1:], role), "scores")


def _offers(scenario: Scenario, role: int, now: Outcome, play: Callable[..., object], over: bool) -> None:
    """A button for each choice; or, where they are many, a picker and one button."""
    names = choice_names(scenario)[role]

    def label(choice: int) -> str:
        return "Stay out" if is_out(scenario, role, choice) else isolated(names[choice])

    if len(names) <= _MOST_BUTTONS:
        for choice in range(len(names)):
            options = {"type": "primary", "disabled": over, "wrap": True}
            widgets.once(show.escape(label(choice)), f"offer_{choice}", play, choice, **options)
        return
    # What is picked is read when the button is pressed, since both can arrive in one request.
    ways = (way.name for way in scenario.ways(scenario.publishers[role]))
    key = widgets.listing_key(
        "offered", (*scenario.topic_names, *ways, scenario.publisher_names[role], str(len(names)))
    )
    if scenario.kind == "any":
        _topics(scenario, role, now.profile[role], key, play, over)
    else:
        st.selectbox("Your choice", range(len(names)), now.profile[role], label, key=key, width=320)
        widgets.once("Offer it", "offer_picked", lambda: play(st.session_state[key]), type="primary", disabled=over)


def _topics(scenario: Scenario, role: int, choice: int, key: str, play: Callable[..., object], over: bool) -> None:
    """For a page on any topics: a list of them for each way of covering one."""
    publisher = scenario.publishers[role]
    ways, labels = scenario.ways(publisher), [show.escape(name) for name in topic_labels(scenario)]

    def cover() -> None:
        picked = [(topic, way) for way in range(len(ways)) for topic in st.session_state[f"{key}_{way}"]]
        way_of = dict(picked)
        if twice := [scenario.topic_names[topic] for topic, way in picked if way_of[topic] != way]:
            show.complain(f"A topic is covered in one way only. Keep {quoted(twice[0])} in one list.")
        elif (page := choice_of(scenario, role, way_of, way_of)) is None:
            show.complain("Pick at least one topic. Only a publisher with costs of its own can stay out.")
        else:
            play(page)

    taken = dict(zip(topics_of(scenario, role, choice), split(scenario, role, choice)[1], strict=True))
    for way, tactic in enumerate(ways):
        how = f" with {quoted(tactic.name)}" if way else " as usual" if ways[1:] else ""
        leaving = f"; with none{' in any list' if ways[1:] else ''}, you stay out"
        st.pills(
            show.escape(f"The topics that you cover{how}{leaving if publisher.may_leave and not way else ''}"),
            range(len(labels)),
            selection_mode="multi",
            default=[topic for topic in taken if taken[topic] == way],
            format_func=labels.__getitem__,
            key=f"{key}_{way}",
            width="stretch",
            wrap=True,
        )
    widgets.once("Offer these", "offer_picked", cover, type="primary", disabled=over)
