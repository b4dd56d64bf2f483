"""Items that differ in reward and in the effort of reading them."""

from gtrank.labs.dialogue import reading_order
from gtrank.labs.dialogue.report import charts, sentences
from gtrank.labs.dialogue.settings import READING_ITEMS
from gtrank.ui import show
from gtrank.ui.labs.dialogue import controls

_SLIDERS = (
    ("chances", "Chance that the {} satisfies her", 0.05, "percent"),
    ("rewards", "Reward if the {} does", 0.5, None),
    ("reading_costs", "Cost of reading the {}", 0.1, None),
)


def reading(page: controls.Page) -> None:
    for index, name in enumerate(READING_ITEMS):
        with page.controls.expander(name, expanded=index == 0):
            for field, label, step, style in _SLIDERS:
                page.form.slider(f"{field}.{index}", label.format(name.lower()), step, format=style)
    settings, orders = page.settings, reading_order(page.settings.reading_items)
    figures = [
        page.figure("Surplus, best order", orders.best.surplus, "index", (orders.prp.surplus, "likeliest first")),
        page.figure("Surplus, likeliest first (PRP)", orders.prp.surplus, "surplus"),
    ]
    basis = "The best order is by falling index: reward, less cost divided by chance."
    page.present(sentences.reading(orders), figures, {"exact": basis}, surplus=charts.surplus(orders))
    items = {"Item": READING_ITEMS, "Chance": settings.chances, "Reward": settings.rewards}
    numbers = {"Cost": settings.reading_costs, "Index": orders.indices}
    with page.results:
        show.table(items | numbers, "items", {"Chance": "percent", "Index": "%.2f"})
