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

MOST_ROWS = 14
_MOST_COLUMNS = 10  # of numbers, across a printed sheet


def tables(scenario: Scenario, only: int | None = None) -> list[Markup]:
    """Every row of the market, or of one publisher, and its tactics. Columns that do not fit go on in another table."""
    shown = scenario if only is None else scenario.model_copy(update={"publishers": (scenario.publishers[only],)})
    rows = [[isolated(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in to_rows(shown)]
    names = 1 + (shown.kind == "catalogue")
    columns = len(rows[0]) - names
    width = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    parts = ([row[:names] + row[start : start + width] for row in rows] for start in range(names, len(rows[0]), width))
    return [grid(header, body) for header, *body in parts] + _tactics(shown)


def _tactics(scenario: Scenario) -> list[Markup]:
    """Those that anyone may use. Who may is said once they differ."""
    everyone = scenario.publishers
    users = {way: [isolated(p.name) for p in everyone if way in scenario.ways(p)] for way in scenario.tactics}
    users = {tactic: names for tactic, names in users.items() if names}
    header = ["Tactic", "Quality", *(["Appeal"] if scenario.has_appeal else []), "Cost"]
    rows = [[isolated(way.name), *(_change(getattr(way, key.lower())) for key in header[1:])] for way in users]
    if any(len(names) < len(everyone) for names in users.values()):
        header.append("Open to")
        for row, names in zip(rows, users.values(), strict=True):
            row.append("Everyone" if len(names) == len(everyone) else listed(names, len(names)))
    return [grid(header, rows)] if rows else []


def _change(value: float) -> str:
    return f"{'+' if value > 0 else ''}{number(value)}"


def can_pay(scenario: Scenario, publisher: int) -> bool:
    """Whether any of its choices has a cost, its own or a tactic's."""
    writer = scenario.publishers[publisher]
    return writer.may_leave or any(way.cost > 0 for way in scenario.ways(writer))


def _anyone_can_pay(scenario: Scenario) -> bool:
    return any(can_pay(scenario, publisher) for publisher in range(len(scenario.publishers)))


def is_large(scenario: Scenario) -> bool:
    """Whether its tables are too long to stand unfolded beside a lesson or a game."""
    return max(sum(len(publisher.rows) for publisher in scenario.publishers), len(scenario.topics)) > MOST_ROWS


def legend(scenario: Scenario) -> str:
    each = "item" if scenario.kind == "catalogue" else "topic covered"
    paid = f" A cost is paid for each {each}, and {number(0.02)} is 2 readers in 100."
    cost = paid if _anyone_can_pay(scenario) else ""
    boost = " The ranker adds a boost to a page's quality; readers do not get it." if scenario.has_boosts else ""
    tactic = " A tactic changes a page's quality and cost." if scenario.tactics else ""
    tactic += " Only the ranker sees its appeal." if scenario.has_appeal else ""
    return f"Demand is how many readers want each topic. Below it are qualities, from 0 to 1.{tactic}{cost}{boost}"


def _making(scenario: Scenario) -> list[str]:
    if not scenario.tactics:
        return []
    where = "An item is offered" if scenario.kind == "catalogue" else "Each topic of a page is covered"
    focus = ", after any loss for extra topics," if scenario.kind == "several" else ""
    return [
        f"{where} as usual or with one tactic, named in brackets. Add the tactic's quality to the usual one{focus} and "
        "keep the sum between 0 and 1; a quality of 0 stays 0. Add its cost to the usual cost, and stop at 0."
    ]


def _ranking(scenario: Scenario) -> str:
    added = ["boost"] if scenario.has_boosts else []
    if scenario.has_appeal and scenario.detection < 1:
        added.append(f"{number(1 - scenario.detection)} times appeal" if scenario.detection else "appeal")
    if not added:
        return "On each topic, rank the pages by quality."
    return (
        f"On each topic, rank the pages by quality plus {' plus '.join(added)}. "
        "Leave out a page if its quality, or that sum, is 0 or less."
    )


def arithmetic(scenario: Scenario) -> list[str]:
    """The sums for one topic when the best result comes first, with only the levers that are on."""
    answer, reward, is_list = scenario.answer, REWARDS[scenario.reward], len(scenario.attention) > 1
    weights = listed(number(share, 3) for share in scenario.attention_shares)
    steps = [
        *_making(scenario),
        f"{_ranking(scenario)} "
        + (
            f"The positions get {weights} of the readers who click; pages that tie split their positions evenly, and "
            "an empty position is wasted."
            if is_list
            else "The first gets every reader who clicks, and pages that tie split them evenly."
        ),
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
    leaving = "; staying out pays 0" if scenario.has_costs else ""
    costs = f" Then take off its costs{leaving}." if _anyone_can_pay(scenario) else ""
    return [
        *steps,
        f"A publisher's payoff on a topic is {reward.recipe}. Multiply by the topic's share of readers, and "
        f"add up the topics.{costs} Times 100, that is its payoff in {payoff_unit(scenario.reward)}.",
        "Readers' satisfaction is the sum, over the topics, of the share of readers times the average quality that "
        "they get.",
    ]
