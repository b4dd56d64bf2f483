"""The worksheet's answers. Where several are right, each gives them all, or else says that it does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gtrank.analysis.market.arrangements import Family, every_equilibrium, every_optimum
from gtrank.analysis.market.outcome import Move, Outcome, moves, outcome_of
from gtrank.analysis.market.play import run
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.documents import choice_names, is_out
from gtrank.model.games import game_of
from gtrank.model.levers import DETECTION, without_boosts
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import anarchy, number, payoff, payoff_unit, percent
from gtrank.report.market import market_text
from gtrank.report.market.dynamics import what_changed

_EITHER_WAY = " (a topic that pays exactly its cost may be added or left out)"
_ANY_WAY = " (a topic may be added, left out or covered in another way where that pays the same)"
_MOST_LINES = 40
_MOST_LINES_OF_A_LARGE_MARKET = 4


@dataclass(frozen=True)
class Answer:
    text: str
    lines: Sequence[str] = ()
    remark: str = ""


def who_offers(scenario: Scenario, choices: Sequence[Sequence[int]]) -> str:
    """ "Ada: A or B; Ben: any choice"."""

    def any_of(names: Sequence[str], chosen: Sequence[int]) -> str:
        if len(chosen) == len(names) > 1:
            return "any choice"
        return listed((isolated(names[choice]) for choice in chosen), len(chosen), "or")

    parts = zip(publisher_labels(scenario), choice_names(scenario), choices, strict=True)
    return "; ".join(f"{name}: {any_of(names, chosen)}" for name, names, chosen in parts)


def only(profile: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple((choice,) for choice in profile)


def _sum(scenario: Scenario, outcome: Outcome) -> str:
    demand = traffic(scenario, outcome.profile).demand
    terms = " + ".join(
        f"{number(share, 3)} × {number(quality, 3)}" for share, quality in zip(demand, outcome.by_topic, strict=True)
    )
    return f"{terms} = {percent(outcome.welfare)}"


def payoffs(scenario: Scenario, start: Outcome) -> Answer:
    pays = [f"{name} {payoff(pay)}" for name, pay in zip(publisher_labels(scenario), start.payoff, strict=True)]
    unit = payoff_unit(scenario.reward)
    return Answer(f"Payoffs, as {unit}: {listed(pays, len(pays))}. Satisfaction: {_sum(scenario, start)}.")


def _has_a_tie(scenario: Scenario, start: Outcome, move: Move) -> bool:
    """Whether another page, one topic away from its best, pays as much."""
    at_best = (*start.profile[: move.publisher], move.best, *start.profile[move.publisher + 1 :])
    offers = game_of(scenario).menu(at_best, move.publisher)
    return sum(offer >= offers[move.best] - GAIN for offer in offers.values()) > 1


def best_moves(scenario: Scenario, start: Outcome) -> Answer:
    restless = sorted((move for move in moves(scenario, start.profile) if move.gain), key=lambda m: -round(m.gain, 9))
    if not restless:
        return Answer("No. Nobody gains by moving alone, so this is a stable outcome.")
    names, choices, lines = publisher_labels(scenario), choice_names(scenario), []
    tie = _ANY_WAY if scenario.tactics else _EITHER_WAY
    for move in restless:
        now, most = move.offers[move.choice], move.offers[move.best]
        best = [choice for choice, offer in move.offers.items() if offer >= most - GAIN]
        pages = [isolated(choices[move.publisher][c]) for c in best if not is_out(scenario, move.publisher, c)]
        ways = [f"moves to {listed(pages, len(pages), 'or')}"] if pages else []
        ways += ["stays out"] * (len(best) - len(pages))
        way = " or ".join(ways) + (tie if scenario.is_wide and _has_a_tie(scenario, start, move) else "")
        gain = market_text.rise(now, most, scenario.reward)
        lines.append(f"{names[move.publisher]} {way}, and its payoff rises {gain}.")
    first = [names[move.publisher] for move in restless if move.gain >= restless[0].gain - GAIN]
    verb = "gains most" if len(first) == 1 else "gain most, and equally"
    return Answer(f"Yes. {listed(first, len(first))} {verb}. The best move of each that gains:", lines)


def _lines(scenario: Scenario, families: Sequence[Family], with_welfare: bool) -> list[str]:
    return [
        who_offers(scenario, family.choices) + (f" ({percent(family.welfare)})" if with_welfare else "") + "."
        for family in families
    ]


def equilibria(solution: Solution) -> Answer:
    """Without a pure equilibrium, there is no arrangement to name."""
    scenario, pure = solution.scenario, solution.pure
    if not pure.count:
        return Answer(market_text.census(solution))
    families, most = every_equilibrium(scenario), _MOST_LINES
    is_whole = families is not None
    if families is None:
        families = tuple(Family(only(group.profile), group.welfare) for group in pure.groups)
        is_whole = pure.complete and len(families) == pure.count
        most = max(_MOST_LINES_OF_A_LARGE_MARKET, 2 * _MOST_LINES // len(scenario.publishers))
    rest = (
        "These are only some of the right answers; check any other on the Equilibria page."
        if not is_whole or len(families) > most
        else "Any of these is right:"
        if pure.count > 1
        else "It is:"
    )
    return Answer(f"{market_text.census(solution)} {rest}", _lines(scenario, families[:most], True))


def circle(solution: Solution, start: Outcome) -> Answer:
    """For a market with no pure equilibrium: the circle that best moves run into from `start`."""
    scenario, never = solution.scenario, market_text.unsettled(solution)
    played = run(scenario, start.profile, "best_response")
    if played.cycle_from is None or len(steps := played.steps[played.cycle_from :]) > _MOST_LINES:
        return Answer(f"{never} Any circle of best moves is right; the Equilibria page plays them.")
    first = who_offers(scenario, only(steps[0].profile))
    return Answer(
        f"{never} Any circle of best moves is right. This one begins and ends with these choices. {first}.",
        [f"{what_changed(scenario, before, after)} ({percent(after.welfare)})." for before, after in pairwise(steps)],
    )


def misleading(scenario: Scenario) -> list[str]:
    """What keeps the ranker from putting the pages in order of quality."""
    is_fooled = scenario.has_appeal and scenario.detection < 1
    return [*(["boosts"] if scenario.has_boosts else []), *(["appeal"] if is_fooled else [])]


def optimum(solution: Solution) -> Answer:
    """The best that readers can get depends on neither boosts nor appeal, which change the order of the pages."""
    scenario = DETECTION.apply(without_boosts(solution.scenario), 1)
    best, families = outcome_of(scenario, solution.optimal_profile), every_optimum(scenario)
    ways = "Any of these reaches it:"
    if families is None or len(families) > _MOST_LINES:
        ways = "Any arrangement that reaches it is right. One of them:"
        if not solution.optimum_exact:
            ways = "That is the best found, and a better one may exist. The arrangement:"
        families = (Family(only(best.profile), best.welfare),)
    elif [family.choices for family in families] == [only(best.profile)]:
        ways = "There is one way:"
    opening = f"Without {listed(gone, last='or')}, " if (gone := misleading(solution.scenario)) else ""
    return Answer(f"{opening}{_sum(scenario, best)}. {ways}", _lines(scenario, families, False))


def price_of_anarchy(solution: Solution) -> Answer:
    if not (solution.worst and solution.leading.price_of_anarchy):
        return Answer("It has no value here, since no equilibrium is known that gives readers anything.")
    mixed = ", using a mixed equilibrium, since no outcome is stable" if solution.basis == "mixed" else ""
    price = anarchy(solution.leading, solution.optimum_exact)
    return Answer(f"{percent(solution.optimum)} ÷ {percent(solution.worst.welfare)}, which is {price}{mixed}.")
