"""Equilibria by name: the groups, the payoff matrix, the mixed ones, and who would move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import Move
from gtrank.analysis.market.ranges import Group, WelfareRange
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.content.glossary import term, tip
from gtrank.files.csv_export import by_column
from gtrank.model.documents import choice_names, is_out
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.chart import Chart, Custom, Table, leading
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.names import Naming, publisher_labels
from gtrank.report.drawing.words import anarchy, payoff, payoff_unit, percent, ratio
from gtrank.report.market import choices
from gtrank.report.market.market_text import rise, unsettled
from gtrank.solvers.table import payoff_table

A_PAGE = 6
PRICE_HEADER = ("Kind of outcome", "Worst satisfaction", "Cost of competition (price of anarchy)")
_WIDEST_MATRIX = 15


@dataclass(frozen=True)
class Card:
    """`lines` pairs a publisher with what is said of it. Those past the first `shown` are folded."""

    title: str
    note: str
    lines: Sequence[tuple[int, str]]
    chosen: bool = False
    shown: int | None = None


def group_name(scenario: Scenario, number: int, group: Group, worst: Group | None = None) -> str:
    """Who is where; where that would be too long, who differs from the `worst` group."""
    names, opening = publisher_labels(scenario), f"{number + 1}. {percent(group.welfare)}"
    if worst and (len(names) > FEW or choices.has_long_pages(scenario)):
        differing = listed((name for name, a, b in zip(names, group.profile, worst.profile, strict=True) if a != b), 4)
        return f"{opening} · {f'differs from the first in {differing}' if differing else 'the worst for readers'}"
    active = ", ".join(
        f"{names[i]}: {choices.page(scenario, i, choice)}"
        for i, choice in enumerate(group.profile)
        if not group.idle[i]
    )
    return f"{opening} · {active or 'nobody earns anything'}"


def _line(scenario: Scenario, group: Group, publisher: int) -> str:
    choice = group.profile[publisher]
    if group.idle[publisher]:
        return f"earns nothing anywhere, but comes closest on {choices.page(scenario, publisher, choice)}"
    pay = "" if is_out(scenario, publisher, choice) else f", earns {payoff(group.payoff[publisher])}"
    return choices.place(scenario, publisher, choice) + pay


def group_cards(solution: Solution, page: int, chosen: Profile | None, found: Collection[int] = ()) -> Chart:
    """In a large market a card leads with those whose choice differs among the cards, then with the best paid."""
    scenario, pure, cards = solution.scenario, solution.pure, []
    drawn = list(enumerate(pure.groups))[page * A_PAGE : (page + 1) * A_PAGE]
    everyone = range(len(scenario.publishers))
    sizes = [len({group.profile[i] for _, group in drawn}) + pure.groups[0].payoff[i] for i in everyone]
    for number, group in drawn:
        note = counted(group.count, "stable outcome", at_least=not pure.all_listed)
        if out := sum(is_out(scenario, i, choice) for i, choice in enumerate(group.profile)):
            note += f" · {counted(out, 'stays', 'stay')} out"
        lines, shown = leading([(i, _line(scenario, group, i)) for i in everyone], sizes, found)
        title, is_chosen = f"{number + 1}. Satisfaction {percent(group.welfare)}", group.profile == chosen
        cards.append(Card(title, note + (" · shown" if is_chosen else ""), lines, is_chosen, shown))
    header = ("Group", "Equilibria", "Welfare", "Publisher", "Choice", "Idle", "Payoff")
    rows = [
        (number, group.count, group.welfare, *row)
        for number, group in enumerate(pure.groups, 1)
        for row in zip(scenario.publisher_names, group.choices, group.idle, group.payoff, strict=True)
    ]
    title = "Every stable outcome, grouped, from worst to best for readers"
    if not pure.all_listed:
        which = "stable outcomes" if pure.extremes_exact else "stable outcomes found so far"
        title = f"The worst and the best of the {which}, in {counted(len(pure.groups), 'group')}"
    html = render("cards", cards=cards, names=scenario.publisher_names, chain=False)
    return Chart(f"{title}. Earnings are {payoff_unit(scenario.reward)}", Custom(html), by_column(header, rows))


def wider_prices(solution: Solution) -> list[tuple[str, str, str]]:
    """The rows under PRICE_HEADER."""
    rows = []
    kinds = {"Stable outcomes (pure equilibria)": solution.pure, "Those and mixed equilibria": solution.mixed}
    for kind, found in kinds.items():
        if found:
            worst = "none" if found.complete else "none found"
            if found.worst_welfare is not None:
                worst = f"{'' if found.extremes_exact else 'at most '}{percent(found.worst_welfare)}"
            rows.append((kind, worst, anarchy(found, solution.optimum_exact)))
    if (bound := solution.coarse_correlated) and bound.worst_welfare is not None:
        price = ("" if bound.complete else "at most ") + ratio(bound.price_of_anarchy)
        price = "no value" if bound.price_of_anarchy is None else price
        welfare = ("" if bound.complete else "at least ") + percent(bound.worst_welfare)
        rows.append((term("floor").name, welfare, price))
    return rows


def price_table(solution: Solution) -> Chart:
    rows = wider_prices(solution)
    columns = by_column(("Kind of outcome", "Worst welfare", "Price of anarchy"), rows)
    return Chart("How bad can it get?", Table(PRICE_HEADER, rows), columns)


def lower_bound_scope() -> str:
    """What the lower bound covers, wherever it is shown."""
    return f"{tip('floor')} Other ways to adapt, a short run and any single round can lie under it."


def mixed_sentence(solution: Solution) -> str:
    mixed = solution.mixed
    if not solution.outcome:
        return unsettled(solution)
    if len(solution.scenario.publishers) != 2:
        return "This market has a stable outcome. Mixed equilibria are listed in full only for exactly two publishers."
    if mixed is None or not mixed.complete or mixed.worst_welfare is None or mixed.best_welfare is None:
        return "This market has a stable outcome, but its mixed equilibria are beyond an exact search."
    low, high = percent(mixed.worst_welfare), percent(mixed.best_welfare)
    span = f"is {low}" if low == high else f"runs from {low} to {high}"
    if mixed.count <= solution.pure.count:
        return f"Drawing pages at random adds no new kind of equilibrium here: readers' satisfaction {span}."
    return f"Publishers could also keep each other guessing. Over all equilibria, readers' satisfaction {span}."


def lottery(scenario: Scenario, publisher: int, chances: Sequence[float]) -> str:
    """A mixed strategy: "75.0% Celebrities and 25.0% Health"."""
    return listed(
        f"{percent(chance)} "
        + ("staying out" if is_out(scenario, publisher, choice) else choices.page(scenario, publisher, choice))
        for choice, chance in sorted(enumerate(chances), key=lambda pair: -round(pair[1], 9))
        if chance
    )


def mixed_cards(scenario: Scenario, mixed: WelfareRange) -> Chart:
    names, shown = choice_names(scenario), list(enumerate(mixed.equilibria, 1))
    if len(shown) > 2 * A_PAGE:
        shown = shown[:A_PAGE] + shown[-A_PAGE:]
    cards = [
        Card(
            f"{number}. Satisfaction {percent(found.welfare)}",
            "nobody draws at random" if all(max(chances) == 1 for chances in found.strategies) else "mixed",
            [
                (i, f"{lottery(scenario, i, chances)}; earns {payoff(pay)}")
                for i, (chances, pay) in enumerate(zip(found.strategies, found.payoff, strict=True))
            ],
        )
        for number, found in shown
    ]
    rows = [
        (number, found.welfare, found.regret, scenario.publisher_names[i], choice, chance)
        for number, found in enumerate(mixed.equilibria, 1)
        for i, chances in enumerate(found.strategies)
        for choice, chance in zip(names[i], chances, strict=True)
        if chance
    ]
    header = ("Equilibrium", "Welfare", "Regret", "Publisher", "Choice", "Chance")
    title = counted(mixed.count, "equilibrium", "equilibria") + ", worst first; any other is a blend of these"
    if not mixed.complete:
        title = "Verified equilibria; others may exist"
    elif mixed.count == 1:
        title = "The only equilibrium"
    elif len(shown) < mixed.count:
        title += f" (the {A_PAGE} worst and the {A_PAGE} best are shown)"
    html = render("cards", cards=cards, names=scenario.publisher_names, chain=False)
    return Chart(f"{title}. Earnings are {payoff_unit(scenario.reward)}", Custom(html), by_column(header, rows))


def matrix(scenario: Scenario) -> Chart:
    """Two publishers' payoffs. Of many choices, those that are most often a best response are drawn."""
    pay, names = payoff_table(game_of(scenario)).payoff, choice_names(scenario)
    best = np.array([pay[i] >= pay[i].max(axis=i, keepdims=True) - GAIN for i in (0, 1)])
    merit = best + best.all(axis=0) * pay[0].size
    rows, columns = (
        sorted(np.argsort(-merit[i].sum(axis=1 - i), kind="stable")[:_WIDEST_MATRIX].tolist()) for i in (0, 1)
    )
    cells = [
        (choices.page(scenario, 0, r, str), [(pay[:, r, c].tolist(), best[:, r, c].tolist()) for c in columns])
        for r in rows
    ]
    is_cut = max(pay.shape) > _WIDEST_MATRIX
    note = f"At most {_WIDEST_MATRIX} choices each are drawn; the CSV has all." if is_cut else ""
    html = render(
        "matrix",
        names=scenario.publisher_names,
        columns=[choices.page(scenario, 1, c, str) for c in columns],
        rows=cells,
        note=f"Payoffs are {payoff_unit(scenario.reward)}. {note}",
    )
    numbers = {
        "First publisher's choice": [name for name in names[0] for _ in names[1]],
        "Second publisher's choice": tuple(names[1]) * len(names[0]),
        "First publisher's payoff": pay[0].ravel().tolist(),
        "Second publisher's payoff": pay[1].ravel().tolist(),
    }
    stable = int(best.all(axis=0).sum())
    title = f"Neither gains by moving in {counted(stable, 'cell')}"
    return Chart(title if stable else "In every cell, someone gains by moving", Custom(html), numbers)


def move_table(scenario: Scenario, moves: Sequence[Move], found: Collection[int] = ()) -> Chart:
    """In a large market, those who would gain most come first."""

    def row(move: Move, write: Naming, now: str) -> tuple[str, ...]:
        name, pay = write(scenario.publisher_names[move.publisher]), move.offers[move.choice]
        if not move.gain:
            return name, now, "stays", payoff(pay, as_share=write is str)
        step = choices.move(scenario, move.publisher, move.choice, move.best, write)
        return name, now, step, rise(pay, move.offers[move.best], as_share=write is str)

    restless, header = sum(move.gain > 0 for move in moves), ("Publisher", "Now", "On its own, it", "Payoff")
    title = f"{counted(restless, 'publisher')} would move" if restless else "Nobody would move"
    title += f". Payoffs are {payoff_unit(scenario.reward)}"
    drawn = [row(move, isolated, choices.page(scenario, move.publisher, move.choice)) for move in moves]
    typed = [row(move, str, choice_names(scenario)[move.publisher][move.choice]) for move in moves]
    sizes = [1 + move.gain if move.gain else move.offers[move.choice] for move in moves]
    return Chart(title, Table(header, *leading(drawn, sizes, found)), by_column(header, typed))
