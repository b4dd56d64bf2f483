"""Be a publisher: play round by round against rivals who make their best replies."""

import streamlit as st

from gtrank.analysis.market.play import against_rivals
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import MOST_ROUNDS, LessonsView
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Ranking, Scenario
from gtrank.report.classroom import activities
from gtrank.report.drawing.markup import table
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import capital, percent, setting
from gtrank.report.market import dynamics, market_pictures
from gtrank.report.market.inputs import inputs_table
from gtrank.ui import results, show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import open_market

_MOST_BUTTONS = 12
_GAMES_KEPT = 8


def _file_away(form: Form[LessonsView], scenario: Scenario, role: int) -> None:
    """End the game in progress, and keep its last round for the scoreboard."""
    if rounds := [choice for choice in form.value.rounds if choice < len(choice_names(scenario)[role])]:
        last = against_rivals(scenario, role, rounds)[-1]
        game = (
            capital(setting(Ranking() if scenario.ranker.is_prp else scenario.ranker)),
            scenario.publisher_names[role],
            last.choices[role],
        )
        row = (*game, percent(last.exposure[role]), percent(last.welfare))
        st.session_state["_games"] = [*st.session_state.get("_games", []), (results.market_of(scenario), row)][
            -_GAMES_KEPT:
        ]
    form.update(rounds=())


def view(form: Form[LessonsView]) -> None:
    scenario = state.scenario()
    role = form.value.role if form.value.role < len(scenario.publishers) else 0
    played = st.session_state.get("_playing", (scenario, role))
    st.session_state["_playing"] = (scenario, role)
    if played != (scenario, role) and form.value.rounds:
        _file_away(form, *played)
        st.rerun()

    market = open_market("What would you offer, if you were a publisher?")
    form.pick("role", "You are", publisher_labels(scenario), width=320)
    names = tuple(map(isolated, choice_names(scenario)[role]))
    chosen = [choice for choice in form.value.rounds if choice < len(names)]
    rounds = against_rivals(scenario, role, chosen)
    market.answer(activities.last_round(scenario, rounds, role))

    def play(choice: int) -> None:
        form.update(rounds=(*chosen, choice))

    over = len(chosen) >= MOST_ROUNDS
    st.markdown("**The game is over.**" if over else f"**Round {len(chosen) + 1}: what do you offer?**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(names) <= _MOST_BUTTONS:
            for choice, name in enumerate(names):
                widgets.button(
                    show.escape(name), f"offer_{choice}", play, choice, type="primary", disabled=over, wrap=True
                )
        else:
            picked = st.selectbox("Your choice", range(len(names)), format_func=names.__getitem__, width=320)
            widgets.button("Offer it", "offer_picked", play, picked, type="primary", disabled=over)
        widgets.button("Start again", "again", _file_away, form, scenario, role, disabled=not chosen)

    now = rounds[-1]
    if chosen:
        show.figures(
            [
                show.Figure("Your traffic", percent(now.exposure[role]), tip("exposure")),
                show.Figure("Your payoff", f"{now.payoff[role]:.3f}", tip("reward")),
                show.Figure(term("welfare").name, percent(now.welfare), tip("welfare")),
            ]
        )
        show.basis("exact", activities.hint(scenario, now, role))
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(market_pictures.beside_the_best(market.solution, now, "Now" if chosen else "At the start"), "board")
    with right:
        st.html(str(inputs_table(scenario)))
        if chosen:
            show.chart(dynamics.score_chart(rounds[1:], role), "scores")
    if games := [row for key, row in st.session_state.get("_games", []) if key == results.market_of(scenario)]:
        header = ("Ranker", "You were", "Last offer", "Your traffic", "Welfare")
        show.chart(table("How your earlier games on this market ended", header, games), "games")
