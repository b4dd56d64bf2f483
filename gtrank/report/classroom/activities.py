"""Playing a publisher, and a show of hands, told and drawn."""

from collections.abc import Sequence

from gtrank.analysis.classroom.mean_matching import Poll
from gtrank.analysis.market.outcome import Outcome, moves
from gtrank.analysis.market.solution import Solution
from gtrank.basics.wording import listed
from gtrank.model.documents import choice_names, is_out
from gtrank.model.edits import with_tactics
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.chart import BarRows, Chart, named_table, plain_bar
from gtrank.report.drawing.colours import BLUE, GREY
from gtrank.report.drawing.names import Naming, publisher_labels
from gtrank.report.drawing.words import payoff, payoff_unit, percent, whole
from gtrank.report.market import choices
from gtrank.report.market.dynamics import what_changed


def last_round(scenario: Scenario, rounds: tuple[Outcome, ...], player: int) -> str:
    """`rounds` begins with the start."""
    name, now = publisher_labels(scenario)[player], rounds[-1]
    if len(rounds) == 1:
        return f"You are {name}. Choose what to offer; then each rival makes its best reply."
    rivals = what_changed(scenario, rounds[-2], now, skip=player) or "No rival moves"
    welfare = f"satisfaction is {percent(now.welfare)}."
    if is_out(scenario, player, now.profile[player]):
        return f"You stay out, which pays 0. {rivals}. Readers' {welfare}"
    short = ", which does not cover your cost" if now.payoff[player] < -GAIN else ""
    return (
        f"You offer {choices.page(scenario, player, now.profile[player])}. {rivals}. "
        f"You get {whole(now.exposure[player])} of all readers{short}, and readers' {welfare}"
    )


def hint(scenario: Scenario, now: Outcome, player: int) -> str:
    found = moves(scenario, now.profile)
    if found[player].gain and choices.is_told_by_topic(scenario, player):
        best = choices.would_move(scenario, player, found[player].choice, found[player].best)
        return f"To earn most with your rivals where they are now, you {best}."
    if found[player].gain:
        return "With your rivals where they are now, another choice would pay you more."
    if any(move.gain for move in found):
        return "You can do no better as things stand, but a rival still wants to move. Play another round."
    return "Nobody can do better alone, you included: this outcome is stable. Now change a rule and play again."


def too_many_for_hands(scenario: Scenario, count: int, most: int) -> str:
    """The tactics are the cause unless the pages alone are too many."""
    cause, cure = {
        "any": ("Covering any number of topics", "Set the kind of page to one topic, or play Be a publisher."),
        "catalogue": ("Its catalogue", "Remove some items, or play Be a publisher."),
    }.get(scenario.kind, ("Covering several topics", "Allow fewer topics on a page, or play Be a publisher."))
    if max(map(len, choice_names(with_tactics(scenario, ())))) <= most:
        cause = "Making each page in several ways"
        cure = (
            f"Remove a tactic or some {'items' if scenario.kind == 'catalogue' else 'topics'}, or play Be a publisher."
        )
    return f"{cause} gives a role {count:,} choices, and a class can raise its hands for {most} at most. {cure}"


def class_result(solution: Solution, poll: Poll, is_example: bool) -> str:
    against = f"{percent(solution.worst.welfare)} in the worst {_kind(solution)} and " if solution.worst else ""
    best = "at best" if solution.optimum_exact else "in the best case found"
    whose = "In an example with one hand for each choice" if is_example else "With the class's choices"
    return (
        f"{whose}, readers can expect a satisfaction of {percent(poll.welfare)}, "
        f"against {against}{percent(solution.optimum)} {best}."
    )


def _kind(solution: Solution) -> str:
    kind = "mixed equilibrium" if solution.basis == "mixed" else "equilibrium"
    return kind if solution.leading.extremes_exact else f"{kind} found"


def class_bars(solution: Solution, poll: Poll, is_example: bool) -> Chart:
    who = "The example" if is_example else "The class"
    values = {who: poll.welfare}
    if solution.worst:
        values[f"Worst {_kind(solution)}"] = solution.worst.welfare
        if (best := solution.leading.best_welfare) and percent(best) != percent(solution.worst.welfare):
            values[f"Best {_kind(solution)}"] = best
    values["Best possible" if solution.optimum_exact else "Best found"] = solution.optimum
    rows = [
        (name, [plain_bar(0, value, BLUE if name == who else GREY, percent(value))]) for name, value in values.items()
    ]
    limit = "what they could" if solution.optimum_exact else "the best found"
    share = f"{whole(poll.welfare / solution.optimum)} of {limit}" if solution.optimum else "nothing"
    html = BarRows(rows, 0, 1, "Readers' satisfaction, from 0 to 100%.")
    return Chart(f"{who} gives readers {share}", html, {"Case": list(values), "Welfare": list(values.values())})


def best_paid(scenario: Scenario, poll: Poll, roles: Sequence[int]) -> Chart:
    def row(role: int, write: Naming) -> tuple[str, ...]:
        offers = poll.offers[role]
        best = [write(choice_names(scenario)[role][c]) for c, offer in enumerate(offers) if offer >= max(offers) - GAIN]
        name = write(scenario.publisher_names[role])
        average, most = (payoff(pay, as_share=write is str) for pay in (poll.payoff[role], max(offers)))
        return name, average, listed(best, 3, "or"), most

    header = ("Role", "Average payoff", "Best choice", "Its payoff")
    title = f"Which choice would have paid best, given the rest of the class, in {payoff_unit(scenario.reward)}"
    return named_table(title, header, lambda write: [row(role, write) for role in roles])
