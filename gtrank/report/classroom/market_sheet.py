"""All that a student needs to work a market out by hand: its numbers, and how payoffs follow from them."""

import math
from collections.abc import Collection

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.files.market_table import DEMAND
from gtrank.model.scenario import Publisher, Scenario
from gtrank.report.drawing.markup import grid
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import listed, number

_MOST_COLUMNS = 13  # of numbers, across a printed sheet


def tables(scenario: Scenario, only: Collection[int] | None = None) -> list[Markup]:
    """Every row of the market, or of some publishers. Columns that do not fit a sheet go on in another table."""
    shown = [own for i, own in enumerate(scenario.publishers) if only is None or i in only]
    names, has_cost = 1 + (scenario.kind == "catalogue"), any(own.may_leave for own in shown)
    rows = [
        [*("Publisher", "Item")[:names], *topic_labels(scenario), *["Cost"] * has_cost],
        [*(DEMAND, "")[:names], *(number(topic.demand) for topic in scenario.topics), *[""] * has_cost],
    ]
    for publisher in shown:
        rows += _rows(publisher, names, has_cost)
    columns = len(rows[0]) - names
    width = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    parts = ([row[:names] + row[start : start + width] for row in rows] for start in range(names, len(rows[0]), width))
    return [grid(header, body) for header, *body in parts]


def _rows(publisher: Publisher, names: int, has_cost: bool) -> list[list[str]]:
    name, cost = isolated(publisher.name), publisher.cost
    last = ["below" if isinstance(cost, tuple) else number(cost)] * has_cost
    pairs = zip(publisher.item_names or [""], publisher.rows, strict=True)
    rows = [[*(name, isolated(item))[:names], *map(number, row), *last] for item, row in pairs]
    if isinstance(cost, tuple) and has_cost:
        rows.append([*(f"Costs of {name}", "")[:names], *map(number, cost), ""])
    return rows


def row_count(scenario: Scenario) -> int:
    return sum(len(publisher.rows) for publisher in scenario.publishers)


def legend(scenario: Scenario) -> str:
    each = "item" if scenario.kind == "catalogue" else "topic covered"
    cost = f" A cost is paid for each {each}, where 1 is all traffic."
    has_cost = any(publisher.may_leave for publisher in scenario.publishers)
    return "Demand is how many readers want each topic. The other rows are qualities, from 0 to 1." + cost * has_cost


def arithmetic(scenario: Scenario) -> list[str]:
    """The sums for one topic when the best result comes first, with only the levers that are on."""
    answer, is_list = scenario.answer, len(scenario.attention) > 1
    is_boosted = any(publisher.boost for publisher in scenario.publishers)
    weights = listed(number(share, 3) for share in scenario.attention_shares)
    steps = [
        "On each topic, rank the pages by quality"
        + (" plus boost, leaving out any whose quality or score is 0 or less. " if is_boosted else ". ")
        + (
            f"The positions get {weights} of the readers who click; pages that tie split their positions evenly, and "
            "an empty position is wasted."
            if is_list
            else "The first gets every reader who clicks, and pages that tie split them evenly."
        )
    ]
    if answer.share:
        steps.append(
            f"Only {number(1 - answer.share)} of the readers click. The other {number(answer.share)} get the answer, "
            f"whose quality is {number(answer.fidelity)} times that of the topic's best page."
        )
    if answer.share and answer.credit and scenario.reward != "contribution":
        steps.append(
            f"Credit adds {number(answer.share * answer.credit)} of the readers to the pages' own. To divide it, split "
            "each band of quality evenly among the pages that reach it, and divide each page's total by "
            "the best quality."
        )
    earned = {
        "satisfaction": "its page's part of the readers, times the page's quality",
        "exposure": "its page's part of the readers",
        "contribution": "what the topic's readers get with the pages in order of quality, less what they would get "
        "without its page",
    }
    costs = " Then take off its costs; staying out pays 0." * any(own.may_leave for own in scenario.publishers)
    return [
        *steps,
        f"A publisher's payoff on a topic is {earned[scenario.reward]}. Multiply by the topic's share of readers, and "
        f"add up the topics.{costs}",
        "Readers' satisfaction is the sum, over the topics, of the share of readers times the average quality that "
        "they get.",
    ]
