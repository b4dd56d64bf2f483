"""Items that differ in reward and in the effort of reading them."""

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.labs.dialogue import charts, reading_order, sentences
from gtrank.labs.dialogue.settings import READING_ITEMS, READING_LIMITS
from gtrank.ui import show
from gtrank.ui.labs.dialogue import controls

_SLIDERS = (
    ("chances", "Chance that it satisfies her", 0.05, "percent"),
    ("rewards", "Reward if it does", 0.5, None),
    ("reading_costs", "Cost of reading it", 0.1, None),
)


def reading(form: controls.Page) -> None:
    settings = form.value
    orders = reading_order(settings.reading_items)
    show.answer(sentences.reading(orders))
    left, right = st.columns(controls.LAYOUT, gap="medium")
    with left:
        for index, name in enumerate(READING_ITEMS):
            with st.expander(name, expanded=index == 0):
                for field, label, step, style in _SLIDERS:
                    low, high = READING_LIMITS[field]
                    form.slider(f"{field}.{index}", label, step, low=low, high=high, format=style)
    with right:
        best, prp = orders.best.surplus, orders.prp.surplus
        gain = sentences.difference(best, prp, "likeliest first")
        show.figures(
            [
                show.Figure("Surplus, best order", sentences.number(best), tip("dialogue.index"), gain),
                show.Figure("Surplus, likeliest first (PRP)", sentences.number(prp), tip("dialogue.surplus")),
            ]
        )
        show.basis("exact", "The best order is by falling index: reward, less cost divided by chance.")
        show.chart(charts.surplus(orders), "surplus")
        items = {"Item": READING_ITEMS, "Chance": settings.chances, "Reward": settings.rewards}
        numbers = {"Cost": settings.reading_costs, "Index": orders.indices}
        show.table(items | numbers, "items", {"Chance": "percent", "Index": "%.2f"})
