"""Play the user of an ambiguous query."""

import streamlit as st

from gtrank.labs.dialogue.jaguar import SENSES, label, title
from gtrank.labs.dialogue.play import SKIP, Conversation, converse
from gtrank.labs.dialogue.report import charts, sentences
from gtrank.report.drawing.words import whole
from gtrank.ui import show, widgets
from gtrank.ui.labs.dialogue import controls


def play(page: controls.Page) -> None:
    plan, engine = controls.plan(page.settings), page.settings.engine
    conversation = converse(plan, engine, page.settings.replies)
    with page.controls:
        _card(page, conversation)
        page.form.choice("engine", "Engine", sentences.ENGINES, term="engines", also=controls.RESTART)
    controls.sliders(page, folded=True)
    average = page.figure("An average search costs", plan.costs[engine], "cost")
    if conversation.over:
        against = (plan.costs[engine], "the average") if conversation.found else None
        figures = [page.figure("Your search cost", conversation.cost, "cost", against, good="down"), average]
    else:
        hit = whole(sum(shown.values())) if (shown := conversation.turns[-1].documents) else "–"
        chance = page.figure("Chance of a hit on this screen", hit, "hit")
        figures = [page.figure("Your cost so far", conversation.cost, "cost"), average, chance]
    drawn = {"beliefs": charts.beliefs(conversation), "ranking": charts.ranking(conversation)}
    basis = "Costs are in screens of results."
    page.present(sentences.situation(conversation, engine), figures, {"exact": basis}, **drawn)
    if conversation.replies:
        with page.results:
            formats = dict.fromkeys(("Cost left if it shows", "If it asks"), "%.3f")
            show.table(sentences.history(conversation, engine), "moves", formats)


def _card(page: controls.Page, conversation: Conversation) -> None:
    """The engine's card, with a button for each reply."""
    turn, replies, drawn_for = conversation.turns[-1], conversation.replies, page.settings

    def go_to(new: tuple[int, ...]) -> None:
        if page.settings == drawn_for:
            page.form.update(replies=new)

    if conversation.over:
        heading, choices = "Found it." if conversation.found else "No results left.", {}
    elif turn.documents:
        heading = "Results for “jaguar”"
        choices = {place: f"{label(found)}: {title(found)}" for place, found in enumerate(turn.documents)}
        choices[SKIP] = "Not what I want"
    else:
        heading, choices = "Which jaguar do you mean?", dict(enumerate(SENSES[: drawn_for.senses]))
    with st.container(border=True, key="card", gap="xsmall"):
        st.markdown(f"**{heading}**")
        if not replies:
            show.caption("Decide which jaguar you mean, then reply. A screen of results costs 1.")
        for reply, text in choices.items():
            name, kind = ("skip", "secondary") if reply == SKIP else (reply, "primary")
            key = f"reply_{len(replies)}_{name}"
            widgets.once(show.escape(text), key, go_to, (*replies, reply), type=kind, width="stretch")
        if replies:
            with st.container(horizontal=True):
                widgets.once("Undo", "take_back", go_to, replies[:-1])
                widgets.once("Start again", "restart", go_to, ())
