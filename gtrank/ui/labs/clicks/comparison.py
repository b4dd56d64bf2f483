"""One interleaved comparison, step by step."""

import streamlit as st

from gtrank.labs.clicks.comparison import compare_once
from gtrank.labs.clicks.report import sentences
from gtrank.labs.clicks.report.board import board
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.clicks import common

METHOD = """
**Team draft** (Radlinski, Kurup and Joachims, 2008). The side with fewer picks, or the winner of a coin toss when they
are level, adds its best document that is not yet in the list. A click counts for the side that added the document, and
more clicks wins.

The current ranker $w$ is the old ranker. The candidate is $w + \\delta u$, for a random unit vector $u$. The query
is drawn from those that have a relevant document. Stars are the grades in the data, which neither ranker sees.

The user reads from the top, clicks with a chance set by the grade, and may stop only after a click (a cascade model).
The chances of winning add up every sequence of coins and clicks for these two rankings. Expected clicks are for the
finished list.
"""


def draw(page: common.Page) -> None:
    form, settings = page.form, page.settings
    form.include("the step shown", "step")
    form.include("the query", "example")
    with page.controls:
        common.user_choice(page)
        with show.extras("More settings", "comparison"):
            common.exploration_slider(page)
            form.seed()
    data, asked = common.data_in_use(page), (settings.user, settings.exploration, settings.example_seed)
    with page.results:
        comparison = work.result("Comparing", (data.digest, asked), lambda _: compare_once(data.content, *asked))
        page.answer(sentences.odds_answer(comparison))
        last = len(comparison.shown) + 2
        step = min(settings.step, last)
        with st.container(horizontal=True, gap="xsmall"):
            for label, target in (("Back", step - 1), ("Next", step + 1), ("Result", last)):
                kind, is_off = "primary" if label == "Next" else "secondary", target == step or not 0 <= target <= last
                widgets.button(label, label.lower(), form.update, {"step": target}, disabled=is_off, type=kind)
            again = {"example": (settings.example + 1) % 10_000, "step": step * (step == last)}
            widgets.once("New query", "another", form.update, again)
        # Below the buttons, so that they stay under the finger when the sentence changes length.
        st.container(key="narration").text(sentences.comparison_answer(comparison, step))
        drawn = f"One draw: example {settings.example}, seed {settings.seed}."
        show.basis("simulated", f"{drawn} {sentences.describe(data.content)}")
        show.chart(board(comparison, step), "board")
        qualities = zip(sentences.TEAMS, comparison.quality, strict=True)
        figures = [page.figure(f"Quality, {team}", quality, "quality") for team, quality in qualities]
        show.figures([*figures, page.figure("Expected clicks on the list", comparison.expected_clicks, "cascade")])
        show.basis("exact", "These figures and the chances of winning, for this query.")
