"""The ranking duel as sentences, charts and tables. `names` has one name for each page."""

from collections.abc import Sequence

import numpy as np

from gtrank.basics.user_text import isolated
from gtrank.files.csv_export import Columns
from gtrank.labs.duels.ranking import Lottery, Order, RankingDuel
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Span
from gtrank.report.drawing.colours import BLUE, ORANGE
from gtrank.report.drawing.plot import Axis, Cells, Plot, categories
from gtrank.report.drawing.words import percent

_EVEN = 1e-7


def won(score: float) -> str:
    """A share of users, with a second decimal where the first would hide a win or a loss."""
    return percent(score, 2 if _EVEN < abs(score - 0.5) < 0.001 else 1)


def welfare_kept(duel: RankingDuel, choice: Order | Lottery) -> str:
    """The welfare of an order or a lottery, as a percentage of the PRP's."""
    return percent((choice.welfare if isinstance(choice, Lottery) else duel.welfare(choice)) / duel.prp_welfare)


def try_sentence(duel: RankingDuel, order: Order) -> str:
    score = duel.score(order)
    if order == duel.prp:
        return (
            "Your rival shows the best result first (PRP). So do you, and you split the users evenly. "
            "Each user picks the engine that ranks their page higher. Can you reorder your pages to win more than half?"
        )
    verb = "beats" if score > 0.5 + _EVEN else "loses to" if score < 0.5 - _EVEN else "draws with"
    verdict = "No order wins more." if score > duel.best_score_against_prp - _EVEN else "Another order wins more."
    return f"Your order {verb} best result first (PRP), with {won(score)} of users. {verdict}"


def response_sentence(duel: RankingDuel, names: Sequence[str]) -> str:
    if duel.best_response == duel.prp:
        return "With this demand no order beats best result first (PRP). The most you can win is half of the users."
    kept = welfare_kept(duel, duel.best_response)
    cost = "Users are served just as well." if kept == percent(1) else f"Yet it gives users only {kept} of the welfare."
    order = ", ".join(names[page] for page in duel.best_response)
    return f"The order {order} beats best result first (PRP), with {won(duel.best_score_against_prp)} of users. {cost}"


def lottery_sentence(duel: RankingDuel) -> str:
    worst, best = welfare_kept(duel, duel.worst_lottery), welfare_kept(duel, duel.best_lottery)
    if duel.best_response == duel.prp:
        start = "No order beats best result first (PRP) here"
        if worst == percent(1):
            return f"{start}, and competition costs users nothing."
        return f"{start}. But other ways to rank are unbeatable too, and the worst gives users {worst} of its welfare."
    kept = worst if worst == best else f"between {worst} and {best}"
    return (
        "Best result first (PRP) can be beaten, but nothing beats this lottery over rankings. "
        f"An engine that makes itself unbeatable gives users {kept} of the welfare it could."
    )


def pages_chart(duel: RankingDuel, order: Order, names: Sequence[str], player: str) -> Chart:
    """Each page's users, split between an order and the PRP."""
    pages = list(duel.prp)
    demand, shares = duel.demand[pages], duel.shares(order)[pages]
    places = [order.index(page) + 1 for page in pages]
    gained, lost = demand * shares, demand * (1 - shares)
    rows = []
    for rank, (page, gain, loss) in enumerate(zip(pages, gained, lost, strict=True)):
        bar = Bar([Span(0, gain, BLUE), Span(gain, gain + loss, ORANGE, True)], f"{percent(gain)} v {percent(loss)}")
        rows.append((f"{isolated(names[page])}: {_nth(places[rank])} v {_nth(rank + 1)}", [bar]))
    scale = f"Each page's position, and its share of all users. {player} (solid) v the rival, PRP (hatched)."
    drawn = BarRows(rows, 0, 0.5 if demand.max() <= 0.5 else 1, scale)
    higher, lower = (shares == 1).sum(), (shares == 0).sum()
    title = (
        f"{player} ranks {higher} of the {len(pages)} pages higher than the rival does, and {lower} lower"
        if higher
        else "Both engines put each page in the same position, so they share its users"
    )
    columns: Columns = {
        "Page": [names[page] for page in pages],
        "Demand": demand,
        f"Position: {player}": places,
        "Position: rival (PRP)": range(1, len(pages) + 1),
        f"Users won: {player}": gained,
        "Users won: rival (PRP)": lost,
    }
    return Chart(title, drawn, columns)


def lottery_chart(duel: RankingDuel, lottery: Lottery, names: Sequence[str]) -> Chart:
    """The chance of each page at each position."""
    pages = list(duel.prp)
    chances, positions = lottery.placement[pages], list(range(1, len(pages) + 1))
    labels = [[_cell(chance) for chance in row] for row in chances]
    drawn_chances, places = np.where(chances > _EVEN, chances, np.nan), range(len(pages))
    cells = Cells(places, places, drawn_chances, ("#dcebf7", "#6aa9dc"), Axis("", 0, 1, ".1%"), labels)
    x = categories("Position (each cell is a chance, in %)", list(map(str, positions)))
    y = categories("", [names[page] for page in pages], downward=True)
    drawn = Plot([cells], x, y, max(280, 80 + 28 * len(pages)))
    first = percent(chances[0, 0])
    title = f"The lottery puts {names[pages[0]]} first {first} of the time; best result first always does"
    by_position = {f"Chance of position {position}": chances[:, position - 1] for position in positions}
    return Chart(title, drawn, {"Page": [names[page] for page in pages], **by_position})


def lottery_table(lottery: Lottery, names: Sequence[str]) -> Columns:
    positions = enumerate(zip(*lottery.orders, strict=True), 1)
    return {"Chance": lottery.chances} | {_nth(place): [names[page] for page in pages] for place, pages in positions}


def _nth(position: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(position, f"{position}th")


def _cell(chance: float) -> str:
    return "" if chance < _EVEN else "<1" if chance < 0.005 else f"{100 * chance:.0f}"
