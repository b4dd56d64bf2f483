"""The views of the dialogue lab, and the sliders that they share."""

import streamlit as st

from gtrank.labs.dialogue import jaguar, planner, reading_order
from gtrank.labs.dialogue.jaguar import SENSES, label, title
from gtrank.labs.dialogue.planner import Engine, Plan
from gtrank.labs.dialogue.play import SKIP, Conversation, converse
from gtrank.labs.dialogue.report import charts, sentences
from gtrank.labs.dialogue.report.tree_chart import tree_chart
from gtrank.labs.dialogue.settings import READING_ITEMS, DialogueSettings
from gtrank.labs.dialogue.tree import policy_tree
from gtrank.report.drawing.words import whole
from gtrank.report.parts import Figure
from gtrank.ui import lab, show, widgets, work

Page = lab.Page[DialogueSettings]
RESTART = {"replies": ()}  # after a change, the replies so far are answers to other cards


def _sliders(page: Page, folded: bool = False) -> None:
    """With `folded`, all but the first are in a fold."""

    def slider(field: str, label: str, step: float, **options: object) -> None:
        page.form.slider(field, label, step, term=field, also=RESTART, **options)

    with page.controls:
        slider("car_share", "Searchers who mean the car", 0.01, format="percent")
        rest = show.extras("More settings", "search") if folded else page.controls
    with rest:
        slider("question_cost", "Cost of a question", 0.05, high=page.settings.most_cost)
        slider("accuracy", "Accuracy of an answer", 0.01, format="percent")
        slider("screen", "Results on a screen", 1)
        slider("senses", "Senses of “jaguar”", 1)
    if page.settings.view == "play" or page.form.changes():
        page.form.include("the search that you are playing", *RESTART)


def _plan(settings: DialogueSettings) -> Plan:
    senses = jaguar.chances(settings.car_share, settings.senses)
    cards = settings.question_cost, settings.accuracy, settings.screen
    key = settings.car_share, settings.senses, cards
    return work.result("Planning the search", key, lambda _: planner.plan(senses, *cards))


def play(page: Page) -> None:
    plan, engine = _plan(page.settings), page.settings.engine
    conversation = converse(plan, engine, page.settings.replies)
    with page.controls:
        _card(page, conversation)
        page.form.choice("engine", "Engine", sentences.ENGINES, term="engines", also=RESTART)
    _sliders(page, folded=True)
    average = page.figure("An average search costs", plan.costs[engine], "cost")
    if conversation.over:
        against = (plan.costs[engine], "the average") if conversation.found else None
        figures = [page.figure("Your search cost", conversation.cost, "cost", against, good="down"), average]
    else:
        hit = whole(sum(shown.values())) if (shown := conversation.turns[-1].documents) else "–"
        chance = page.figure("Chance of a hit on this screen", hit, "hit")
        figures = [page.figure("Your cost so far", conversation.cost, "cost"), average, chance]
    beliefs, ranking = charts.beliefs(conversation), charts.ranking(conversation)
    basis = "Costs are in screens of results."
    page.present(sentences.situation(conversation, engine), figures, {"exact": basis}, beliefs=beliefs, ranking=ranking)
    if conversation.replies:
        with page.results:
            formats = dict.fromkeys(("Cost left if it shows", "If it asks"), "%.3f")
            show.table(sentences.history(conversation, engine), "moves", formats)


def _card(page: Page, conversation: Conversation) -> None:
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


def tree(page: Page) -> None:
    _sliders(page)
    plan = _plan(page.settings)
    root = work.result("Unrolling the policy", plan.search, lambda _: policy_tree(plan))
    questions = page.figure("Questions asked, on average", root.expected_questions, "policy")
    figures = [*_costs(page, plan, {"prp": "Cost of never asking"}), questions]
    basis = "Costs are averages, in screens. In the tree, a percentage is a share of all searches."
    drawn = {"tree": tree_chart(root), "costs": charts.costs(plan)}
    page.present(sentences.policy(plan, root), figures, {"exact": basis}, **drawn)


def policy_map(page: Page) -> None:
    _sliders(page)
    settings, plan, share = page.settings, _plan(page.settings), page.settings.car_share
    search = settings.senses, settings.accuracy, settings.screen
    limit = work.result("Pricing a question", (share, search), lambda _: jaguar.break_even(share, *search))
    extent = *search, settings.most_cost
    grid = work.result("Solving the map", extent, lambda progress: jaguar.policy_map(*extent, progress))
    worth = page.figure("A question is worth up to", sentences.worth(limit), "break_even")
    figures = [worth, *_costs(page, plan, {"prp": "Cost of never asking"})]
    basis, chart = "Each cell of the map is solved at its centre.", charts.policies(grid, share, settings.question_cost)
    page.present(sentences.threshold(plan, share, limit), figures, {"exact": basis}, map=chart)


def compare(page: Page) -> None:
    _sliders(page)
    settings, plan = page.settings, _plan(page.settings)
    search = settings.senses, settings.question_cost, settings.accuracy, settings.screen
    curves = work.result("Solving every share", search, lambda progress: jaguar.cost_curves(*search, progress))
    figures = _costs(page, plan, {engine: name for engine, name in sentences.ENGINES.items() if engine != "best"})
    chart = charts.curves(curves, settings.senses, settings.car_share)
    page.present(sentences.comparison(plan), figures, {"exact": "Costs are averages, in screens."}, curves=chart)


def _costs(page: Page, plan: Plan, rivals: dict[Engine, str]) -> list[Figure]:
    """The cost of the best policy, then that of each rival under its label."""
    best = plan.expected_cost, "the best"
    others = (page.figure(label, plan.costs[engine], engine, best, good="down") for engine, label in rivals.items())
    return [page.figure("Cost of the best policy", plan.expected_cost, "cost"), *others]


_READING_SLIDERS = (
    ("chances", "Chance that the {} satisfies her", 0.05, "percent"),
    ("rewards", "Reward if the {} does", 0.5, None),
    ("reading_costs", "Cost of reading the {}", 0.1, None),
)


def reading(page: Page) -> None:
    for index, name in enumerate(READING_ITEMS):
        with page.controls.expander(name, expanded=index == 0):
            for field, words, step, style in _READING_SLIDERS:
                page.form.slider(f"{field}.{index}", words.format(name.lower()), step, format=style)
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
