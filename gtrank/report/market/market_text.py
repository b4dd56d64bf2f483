"""What a solved market means, in sentences made from the result."""

import numpy as np

from gtrank.analysis.market.outcome import NOTICEABLE, Move, Outcome, traffic_shares
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.arrays import Floats
from gtrank.basics.user_text import isolated
from gtrank.model.documents import choice_names
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.model.tolerances import GAIN, TIE
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import anarchy, capital, counted, listed, payoffs, percent, whole


def dial(ranking: Ranking) -> str:
    """What the current randomness means for a runner-up."""
    ranker, randomness = RANKERS[ranking.name], ranking.dial
    if not ranker.is_dial:
        return "This ranker ignores randomness. Choose another to use the slider."
    if ranking.is_prp:
        return "A page 0.1 behind the leader never wins. This is the probability ranking principle (PRP)."
    if ranking.name == "threshold":
        return f"Pages with at least {percent(1 - randomness, 0)} of the leader's quality share the readers evenly."
    chance = whole(float(ranker.shares(np.array([0.9, 0.8]), randomness)[1]))
    leader = " of quality 0.9" if ranking.name == "proportional" else ""
    return f"Head to head, a page 0.1 behind the leader{leader} wins {chance} of the time."


def unsettled(solution: Solution) -> str:
    """For a market with no known pure equilibrium: lead with the mixed one, or else the floor."""
    opening = (
        "Publishers never settle: there is no pure equilibrium."
        if solution.pure.complete
        else "The search stopped early without finding a pure equilibrium."
    )
    if (worst := solution.worst) and solution.mixed and solution.optimum > TIE:
        which = "the worst mixed equilibrium" if solution.mixed.complete else "one verified mixed equilibrium"
        return f"{opening} In {which}, readers get {whole(worst.welfare / solution.optimum)} of what they could."
    if solution.coarse_correlated and solution.optimum > TIE:
        share = np.floor(100 * solution.coarse_correlated.worst_welfare / solution.optimum)
        return f"{opening} In any mixed equilibrium, readers get at least {share:.0f}% of what they could."
    return f"{opening} The market is too large to find a mixed one; remove some publishers or choices."


def story(solution: Solution, outcome: Outcome | None) -> str:
    """Why readers get what they get in one equilibrium."""
    if outcome is None or outcome.strategies:
        return unsettled(solution)
    pure, where = solution.pure, ""
    if outcome.profile != (solution.outcome and solution.outcome.profile):
        where = "In the equilibrium you chose, "
    elif not pure.complete:
        where = "In the worst equilibrium found so far, "
    elif (pure.best_welfare or 0) - outcome.welfare >= NOTICEABLE:
        where = f"In the worst of {pure.count:,} equilibria, "
    return explain(solution, outcome, where)


def explain(solution: Solution, outcome: Outcome, where: str = "") -> str:
    """The largest cause of what readers lose in an arrangement. `where` opens the sentence."""
    scenario, optimum = solution.scenario, solution.optimum
    if optimum <= TIE:
        return "No publisher has anything to offer on a topic that readers want, so readers get nothing."

    def opened(text: str) -> str:
        return where + text if where else capital(text)

    result = f"readers get {whole(outcome.welfare / optimum)} of what they could."
    to_writing, to_showing = optimum - outcome.available, outcome.available - outcome.welfare
    if max(to_writing, to_showing) <= GAIN:
        return opened("publishers offer what readers need and the best page is shown, so readers get all they could.")
    if to_showing > to_writing:
        fault = "a weaker page" if RANKERS[scenario.ranker.name].always_shows else "a weaker page or none"
        lead = "publishers offer what readers need, but" if to_writing <= GAIN else "the main loss is that"
        return opened(f"{lead} the ranker sometimes shows {fault}, so {result}")
    now, best = traffic(scenario, outcome.profile), traffic(scenario, solution.optimal_profile)
    topic = int((now.demand * (best.relevance.max(axis=0) - now.relevance.max(axis=0))).argmax())
    missed = int(best.relevance[:, topic].argmax())
    name, subject = publisher_labels(scenario)[missed], topic_labels(scenario)[topic]
    if scenario.kind == "catalogue":
        fate = (
            f"the best on offer for {subject} is weaker"
            if now.relevance[:, topic].max() > TIE
            else f"nothing suits {subject}"
        )
        return f"{where}{name} offers {isolated(outcome.choices[missed])}, so {fate} and {result}"
    if now.relevance[:, topic].max() <= TIE:
        fate = "goes uncovered"
    else:
        fate = "is served less well" if now.relevance[missed, topic] > TIE else "is left to weaker writers"
    return f"{where}{name} goes for {isolated(outcome.choices[missed])}, so {subject} {fate} and {result}"


def census(solution: Solution) -> str:
    """How many equilibria there are, and what they give readers."""
    pure = solution.pure
    if pure.worst_welfare is None or pure.best_welfare is None:
        return unsettled(solution)
    count = counted(pure.count, "stable arrangement", at_least=not pure.complete)
    kinds = f", of {counted(len(pure.groups), 'kind')}" if pure.all_listed and len(pure.groups) < pure.count else ""
    low, high = percent(pure.worst_welfare), percent(pure.best_welfare)
    span = f"is {low}{' in each' * (pure.count > 1)}" if low == high else f"runs from {low} to {high}"
    among = "" if pure.complete else " of those found" if low == high and pure.count > 1 else " in what was found"
    return (
        f"There {'is' if pure.count == 1 else 'are'} {count}{kinds}. Readers' satisfaction {span}{among}, "
        f"against a best possible {percent(solution.optimum)}."
    )


def basis(solution: Solution) -> str:
    """How far the figures can be trusted."""
    pure = solution.pure
    if not pure.complete:
        found = counted(pure.count, "pure equilibrium", "pure equilibria", at_least=True)
        found = f"It found {found}, so the price of anarchy is {anarchy(pure)}." if pure.count else "It found none."
        return f"The search stopped early. {found} Worse equilibria may exist."
    if solution.basis == "pure":
        found = counted(pure.count, "pure equilibrium", "pure equilibria")
        return f"The search was complete: {found}. The best possible satisfaction is {percent(solution.optimum)}."
    if solution.leading.complete and solution.basis == "mixed":
        return "There is no pure equilibrium. The figures are averages in the worst mixed one."
    if solution.basis == "mixed":
        return "There is no pure equilibrium. The figures are averages in one verified mixed one; worse may exist."
    return "There is no pure equilibrium, and no mixed one was found."


def who_moves(scenario: Scenario, moves: tuple[Move, ...]) -> str:
    restless = sorted((move for move in moves if move.gain), key=lambda move: -move.gain)
    if not restless:
        return "Nobody gains by moving alone, so this arrangement is an equilibrium."
    names = publisher_labels(scenario)
    others = f" {listed((names[m.publisher] for m in restless[1:]), 4)} would move too." if restless[1:] else ""
    return f"This is not an equilibrium: {urge(scenario, restless[0])}.{others}"


def urge(scenario: Scenario, move: Move) -> str:
    """For a publisher that gains by moving."""
    old, new = (isolated(choice_names(scenario)[move.publisher][choice]) for choice in (move.choice, move.best))
    return (
        f"{publisher_labels(scenario)[move.publisher]} would leave {old} for {new}, "
        f"for a payoff that rises {rise(move.offers[move.choice], move.offers[move.best])}"
    )


def rise(before: float, after: float) -> str:
    """ "from 0.315 to 0.380", with enough decimals to show the difference."""
    return "from {} to {}".format(*payoffs(before, after))


def fragility(scenario: Scenario, effects: Floats, edit: float) -> str:
    """`effects` (publishers, 2) is the traffic that each publisher's edit moves, up and down."""
    if effects.max() <= GAIN:
        return f"No publisher can move any traffic with an edit of {edit:.2f}, up or down."
    publisher, way = np.unravel_index(effects.round(9).argmax(), effects.shape)
    return (
        f"If {publisher_labels(scenario)[publisher]} makes its page {edit:.2f} {('better', 'worse')[way]}, "
        f"{percent(float(effects.max()))} of all traffic changes hands. No other single edit of that size moves more."
    )


def fairness(scenario: Scenario, outcome: Outcome) -> str:
    exposure, deserved = traffic_shares(outcome)
    if not exposure.any():
        return "No page is ever shown, so there is no traffic to share."
    if outcome.exposure_gap < NOTICEABLE:
        return "Every publisher's share of the traffic matches its fair share."
    over, under = int((exposure - deserved).argmax()), int((exposure - deserved).argmin())
    names = publisher_labels(scenario)
    form = percent if outcome.exposure_gap < 0.05 else whole
    return (
        f"{names[over]} gets {form(exposure[over])} of the traffic against a fair share of {form(deserved[over])}, "
        f"while {names[under]} gets {form(exposure[under])} against {form(deserved[under])}."
    )
