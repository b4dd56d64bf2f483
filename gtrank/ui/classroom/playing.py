"""Be a publisher: play round by round against rivals who make their best replies."""

import streamlit as st

from gtrank.analysis.market.play import against_rivals
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import MOST_ROUNDS, LessonsView
from gtrank.model.documents import choice_names
from gtrank.report.classroom import activities, scoreboards
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import percent
from gtrank.report.market import dynamics, market_pictures
from gtrank.report.market.inputs import inputs_table
from gtrank.ui import show, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import open_market

_MOST_BUTTONS = 12


def view(form: Form[LessonsView]) -> None:
    market = open_market("What would you offer, if you were a publisher?")
    scenario = market.scenario
    key, role, write = form.tie("role", "You are", also={"rounds": ()})
    role = widgets.pick("You are", key, role, write, publisher_labels(scenario), width=320)
    names = tuple(map(isolated, choice_names(scenario)[role]))
    chosen = [choice for choice in form.value.rounds if choice < len(names)]
    rounds = against_rivals(scenario, role, chosen)
    market.answer(activities.last_round(scenario, rounds, role))
    games = form.value.games

    def offer(choice: int) -> None:
        last = against_rivals(scenario, role, (*chosen, choice))[-1]
        form.update(rounds=(*chosen, choice), games=scoreboards.with_game(games, scenario, role, len(chosen) + 1, last))

    play = widgets.drawn_for("round", len(chosen), offer)
    over = len(chosen) >= MOST_ROUNDS
    st.markdown("**The game is over.**" if over else f"**Round {len(chosen) + 1}: what do you offer?**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(names) <= _MOST_BUTTONS:
            for choice, name in enumerate(names):
                widgets.once(
                    show.escape(name), f"offer_{choice}", play, choice, type="primary", disabled=over, wrap=True
                )
        else:
            picked = st.selectbox("Your choice", range(len(names)), format_func=names.__getitem__, width=320)
            widgets.once("Offer it", "offer_picked", play, picked, type="primary", disabled=over)
        widgets.button("Start again", "again", lambda: form.update(rounds=()), disabled=not chosen)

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
    if len(games) > bool(chosen):
        show.chart(scoreboards.games_table(games, scenario), "games")
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(market_pictures.beside_the_best(market.solution, now, "Now" if chosen else "At the start"), "board")
    with right:
        st.html(str(inputs_table(scenario)))
        if chosen:
            show.chart(dynamics.score_chart(rounds[1:], role), "scores")
