"""All that a student needs to work a market out by hand: its numbers, and how payoffs follow from them."""

import math

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.files.market_table import to_rows
from gtrank.model.payoffs import REWARDS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.markup import grid
from gtrank.report.drawing.words import number, payoff_unit

_MOST_COLUMNS = 10  # of numbers, across a printed sheet


def tables(scenario: Scenario, only: int | None = None) -> list[Markup]:
    """Every row of the market, or of one publisher. Columns that do not fit a sheet go on in another table."""
    shown = scenario if only is None else scenario.model_copy(update={"publishers": (scenario.publishers[only],)})
    rows = [[isolated(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in to_rows(shown)]
    names = 1 + (shown.kind == "catalogue")
    columns = len(rows[0]) - names
    width = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    parts = ([row[:names] + row[start : start + width] for row in rows] for start in range(names, len(rows[0]), width))
    return [grid(header, body) for header, *body in parts]


def row_count(scenario: Scenario) -> int:
    return sum(len(publisher.rows) for publisher in scenario.publishers)


def legend(scenario: Scenario) -> str:
    each = "item" if scenario.kind == "catalogue" else "topic covered"
    cost = f" A cost is paid for each {each}, and 0.02 is 2 readers in 100." if scenario.has_costs else ""
    boost = " The ranker adds a boost to a page's quality; readers do not get it." if scenario.has_boosts else ""
    return f"Demand is how many readers want each topic. Below it are qualities, from 0 to 1.{cost}{boost}"


def arithmetic(scenario: Scenario) -> list[str]:
    """The sums for one topic when the best result comes first, with only the levers that are on."""
    answer, reward, is_list = scenario.answer, REWARDS[scenario.reward], len(scenario.attention) > 1
    weights = listed(number(share, 3) for share in scenario.attention_shares)
    steps = [
        "On each topic, rank the pages by quality"
        + (" plus boost. Leave out a page if its quality, or that sum, is 0 or less. " if scenario.has_boosts else ". ")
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
    if answer.share and answer.credit and reward.uses_traffic:
        steps.append(
            f"Credit adds {number(answer.share * answer.credit)} of the readers to the pages' own. To divide it, split "
            "each band of quality evenly among the pages that reach it, and divide each page's total by "
            "the best quality."
        )
    costs = " Then take off its costs; staying out pays 0." if scenario.has_costs else ""
    return [
        *steps,
        f"A publisher's payoff on a topic is {reward.recipe}. Multiply by the topic's share of readers, and "
        f"add up the topics.{costs} Times 100, that is its payoff in {payoff_unit(scenario.reward)}.",
        "Readers' satisfaction is the sum, over the topics, of the share of readers times the average quality that "
        "they get.",
    ]
