"""Publishers who draw their pages at random: how often each offers what, and with which tactic."""

from collections.abc import Collection

import numpy as np

from gtrank.analysis.market.chances import Chances, chances_of
from gtrank.analysis.market.tactics import mixed_use
from gtrank.basics.user_text import isolated
from gtrank.files.csv_export import by_column
from gtrank.model.documents import OUT, is_out
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Span, leading, plain_bar
from gtrank.report.drawing.colours import GREY, colour
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import whole
from gtrank.report.market import choices
from gtrank.solvers.result import MixedEquilibrium

_MOST_BARS = 4  # for a publisher's topics or items
_NOTABLE = 0.1  # a chance of using a tactic


def likeliest(strategy: tuple[float, ...]) -> int:
    return int(np.round(strategy, 6).argmax())


def habit(scenario: Scenario, mixed: MixedEquilibrium) -> str:
    """Who uses a tactic most; if nobody does so often, what the best paid publisher does most often."""
    names = publisher_labels(scenario)
    used = [
        (chance, i, name) for name, row in mixed_use(scenario, mixed.strategies).items() for i, chance in enumerate(row)
    ]
    chance, who, tactic = max(used, key=lambda entry: round(entry[0], 6), default=(0.0, 0, ""))
    if chance >= _NOTABLE:
        return f"{names[who]} {choices.verb(tactic).present} {whole(chance)} of the time"
    who = int(np.round(mixed.payoff, 6).argmax())
    choice = likeliest(mixed.strategies[who])
    deed = "stays out" if is_out(scenario, who, choice) else f"chooses {choices.page(scenario, who, choice)}"
    return f"{names[who]} {deed} {whole(mixed.strategies[who][choice])} of the time"


def _short(chance: float) -> str:
    """Short enough that a bar's text keeps to its line during a drag."""
    return whole(round(chance, 4)).replace("under ", "<").replace("over ", ">")


def _bars(chances: Chances, hue: str, may_leave: bool) -> list[Bar]:
    total, usual = chances.offered.sum(axis=1), chances.offered[:, 0]
    bars = [
        Bar(
            [Span(0, round(usual[k], 4), hue), Span(round(usual[k], 4), round(total[k], 4), hue, hollow=True)],
            f"{isolated(chances.names[k])} {_short(total[k])}",
        )
        for k in sorted(np.argsort(-total.round(6), kind="stable")[:_MOST_BARS])
    ]
    return [*bars, plain_bar(0, round(chances.out, 4), GREY, f"{OUT} {_short(chances.out)}")] if may_leave else bars


def by_topic(scenario: Scenario, mixed: MixedEquilibrium, found: Collection[int] = ()) -> Chart:
    each = [chances_of(scenario, i, strategy) for i, strategy in enumerate(mixed.strategies)]
    rows, numbers = [], []
    for i, (publisher, chances) in enumerate(zip(scenario.publishers, each, strict=True)):
        rows.append((isolated(publisher.name), _bars(chances, colour(i), publisher.may_leave)))
        ways = scenario.ways(publisher)
        numbers += [
            (publisher.name, chances.names[k], ways[way].name, float(chance))
            for (k, way), chance in np.ndenumerate(chances.offered)
        ]
        numbers += [(publisher.name, OUT, "", chances.out)] if publisher.may_leave else []
    has_items = any(publisher.items for publisher in scenario.publishers)
    scale = "Chance, from 0 to 100%."
    scale += " Solid: as usual. Hatched: with a tactic." if scenario.tactics else ""
    if scenario.widest > 1 and not all(publisher.items for publisher in scenario.publishers):
        scale += " A page may cover several topics, so they can add up to more."
    if max(len(chances.names) for chances in each) > _MOST_BARS:
        scale += f" Each publisher's {_MOST_BARS} likeliest are shown; the CSV has all."
    drawn, shown = leading(rows, mixed.payoff, found)
    title = f"How often each publisher {'offers what' if has_items else 'covers each topic'}"
    columns = by_column(("Publisher", "Offer" if has_items else "Topic", "Way", "Chance"), numbers)
    return Chart(title, BarRows(drawn, 0, 1, scale, shown), columns)


def by_tactic(scenario: Scenario, mixed: MixedEquilibrium, found: Collection[int] = ()) -> Chart | None:
    if not (use := mixed_use(scenario, mixed.strategies)):
        return None
    rows = []
    for i, publisher in enumerate(scenario.publishers):
        used = [(tactic.name, round(use[tactic.name][i], 4)) for tactic in scenario.ways(publisher)[1:]]
        bars = [plain_bar(0, chance, colour(i), f"{isolated(name)} {_short(chance)}", True) for name, chance in used]
        rows.append((isolated(publisher.name), bars or [Bar([], "has no tactics")]))
    commonest = max(use, key=lambda name: round(sum(use[name]), 6))
    mean = round(sum(use[commonest]) / len(rows), 4)
    title = f"The average publisher {choices.verb(commonest).present} {whole(mean)} of the time"
    scale = f"Chance of using each tactic{' on some topic' if scenario.widest > 1 else ''}, from 0 to 100%."
    drawn, shown = leading(rows, mixed.payoff, found)
    columns = {"Publisher": scenario.publisher_names} | {f"Chance of {name}": row for name, row in use.items()}
    return Chart(title if mean else "Nobody uses a tactic", BarRows(drawn, 0, 1, scale, shown), columns)
