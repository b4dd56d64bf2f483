"""What a solved market means, in sentences made from the result."""

import numpy as np

from gtrank.analysis.market.learning import SEED, Learned
from gtrank.analysis.market.outcome import DRAWS, NOTICEABLE, Move, Outcome, traffic_shares
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.arrays import Floats
from gtrank.basics.wording import counted, how_many, listed
from gtrank.model.documents import is_out, tactics_of
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import AS_USUAL, Ranking, Scenario
from gtrank.model.tactics import improved
from gtrank.model.tolerances import GAIN, TIE
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import (
    anarchy,
    at_least,
    capital,
    exact_percent,
    level,
    number,
    payoffs,
    percent,
    whole,
)
from gtrank.report.market import choices, inputs

EXIT_COUNTS = "The best possible ignores costs, so the cost of competition includes what readers lose by closures."


def randomness_example(ranking: Ranking, is_list: bool = False, is_fooled: bool = False) -> str:
    """What the current randomness means for a runner-up."""
    ranker, randomness, wins = RANKERS[ranking.name], ranking.randomness_used, "comes first" if is_list else "wins"
    if not ranker.uses_randomness:
        return "This ranker ignores randomness. Choose another to use the slider."
    if ranking.is_prp:
        best = "page that looks best" if is_fooled else "best page"
        return f"Best result first: the {best} always {wins}, however close the next one is."
    if ranking.name == "threshold":
        prize = "first place" if is_list else "the readers"
        return f"Pages with at least {exact_percent(1 - randomness)} of the best page's quality share {prize} evenly."
    chance = whole(float(ranker.shares(np.array([0.9, 0.8]), randomness)[1]))
    return f"Against a page of quality 0.9, one of 0.8 {wins} {chance} of the time."


def detection_example(scenario: Scenario) -> str:
    """What the current detection means for the tactic with the most appeal."""
    tactic = max(scenario.tactics, key=lambda tactic: abs(tactic.appeal))
    usual = 0.7 if tactic.quality > -0.7 else 1.0
    quality = float(improved(np.array(usual), tactic.quality))
    score = max(quality + (1 - scenario.detection) * tactic.appeal, 0) if quality > TIE else 0
    return (
        f"If a page of quality {number(usual)} {choices.verb(tactic.name).present}, readers get "
        f"{number(round(quality, 9), 3)} and the ranker sees {number(round(score, 9), 3)}."
    )


def invitation(scenario: Scenario) -> str:
    """How to get another result, by a control that is not disabled."""
    return "Move the randomness slider" if RANKERS[scenario.ranker.name].uses_randomness else "Choose another ranker"


def in_force(scenario: Scenario) -> str:
    """The levers, costs and tactics that shape a result beside the ranker; nothing when there are none."""
    parts = [*inputs.levers_on(scenario), *inputs.costs_on(scenario), *inputs.tactics_on(scenario)]
    return f"Also in force: {listed(parts)}." if parts else ""


def unsettled(solution: Solution) -> str:
    """For a market with no known pure equilibrium: lead with the mixed one, or else the lower bound."""
    opening = (
        "Publishers never settle: there is no stable outcome."
        if solution.pure.complete
        else "The search stopped early without finding a stable outcome."
    )
    if (worst := solution.worst) and solution.mixed and solution.optimum > TIE:
        which = "the worst mixed equilibrium" if solution.mixed.complete else "one mixed equilibrium"
        return f"{opening} If they keep each other guessing ({which}), {_satisfaction(solution, worst)}"
    if solution.lower_bound is not None and solution.optimum > TIE:
        least = at_least(solution.lower_bound)
        return f"{opening} If they keep each other guessing (any mixed equilibrium), readers' satisfaction is {least}."
    if solution.optimum <= TIE:
        return f"{opening} Whatever they do, readers get nothing."
    return f"{opening} The market is too large to find a mixed equilibrium; remove some publishers or choices."


def story(solution: Solution, outcome: Outcome | None) -> str:
    """Why readers get what they get in one equilibrium."""
    if outcome is None or outcome.strategies:
        return unsettled(solution)
    return explain(solution, outcome, which_outcome(solution, outcome))


def which_outcome(solution: Solution, outcome: Outcome) -> str:
    """The opening of a sentence on one pure equilibrium; nothing when all serve readers alike."""
    pure = solution.pure
    if outcome.profile != (solution.outcome and solution.outcome.profile):
        return "In the chosen stable outcome, "
    if not pure.extremes_exact:
        return "In the worst stable outcome found so far, "
    if (pure.best_welfare or 0) - outcome.welfare >= NOTICEABLE:
        return f"In the worst of {how_many(pure.count, not pure.complete)} stable outcomes, "
    return ""


def explain(solution: Solution, outcome: Outcome, where: str = "") -> str:
    """The largest cause of what readers lose in an arrangement. `where` opens the sentence."""
    scenario, optimum = solution.scenario, solution.optimum
    if scenario.answer.share == 1 and not scenario.answer.fidelity:
        return "Every reader stops at an answer that is worth nothing, so readers get nothing."
    if optimum <= TIE:
        return "No publisher has anything to offer on a topic that readers want, so readers get nothing."

    def opened(text: str) -> str:
        return where + text if where else capital(text)

    if all(outcome.out):
        return opened("no publisher can make a profit, so all stay out and readers get nothing.")
    result = _satisfaction(solution, outcome)
    to_writing, to_showing = optimum - outcome.available, outcome.available - outcome.welfare
    is_ideal = to_writing <= GAIN and solution.optimum_exact
    if max(to_writing, to_showing) <= GAIN:
        if not is_ideal:
            return opened("readers get as much as in the best arrangement found, though a better one may exist.")
        shown = "the best pages come first" if len(scenario.attention) > 1 else "the best page is shown"
        return opened(
            f"publishers offer what readers need and {shown}, so readers get all they could: {percent(optimum)}."
        )
    if to_showing > to_writing:
        lead = "publishers offer what readers need, but" if is_ideal else "the main loss is that"
        return opened(f"{lead} {_misranking(scenario, outcome)}, so {result}")
    return f"{where}{_unwritten(solution, outcome)}: {result}"


def _satisfaction(solution: Solution, outcome: Outcome) -> str:
    """The leading figure, as the key figures and the picture have it."""
    return f"readers' satisfaction is {percent(outcome.welfare)} when it could be {_best_possible(solution)}."


def _misranking(scenario: Scenario, outcome: Outcome) -> str:
    may_hide = not RANKERS[scenario.ranker.name].always_shows or any(p.boost < 0 for p in scenario.publishers)
    causes = ["with its boosts"] if scenario.has_boosts else []
    if scenario.has_appeal and traffic(scenario, outcome.profile).appeal.any():
        causes.append("misled by false appeal")
    ranker = f"the ranker, {listed(causes)}," if causes else "the ranker"
    ranker += "" if scenario.ranker.is_prp else " sometimes"
    if len(scenario.attention) > 1:
        return f"{ranker} puts a weaker page above a better one{' or leaves a page out' if may_hide else ''}"
    return f"{ranker} shows a weaker page{' or none' if may_hide else ''}"


def _unwritten(solution: Solution, outcome: Outcome) -> str:
    """The topic that loses most against the best arrangement, and its best writer among those who are missing."""
    scenario = solution.scenario
    now, best = traffic(scenario, outcome.profile), traffic(scenario, solution.optimal_profile)
    topic = int((now.demand * (best.available - now.available)).argmax())
    written, wanted = now.relevance[:, topic], best.relevance[:, topic]
    missed = int((wanted * (wanted > written + TIE)).argmax())
    name, subject, choice = publisher_labels(scenario)[missed], topic_labels(scenario)[topic], outcome.profile[missed]
    has_items = bool(scenario.publishers[missed].items)
    if is_out(scenario, missed, choice):
        deed = "stays out"
    elif written[missed] > TIE and (way := _lesser_way(solution, missed, choice, topic)):
        deed = way
    elif scenario.kind == "any" and choices.has_long_pages(scenario):
        deed, subject = f"does not cover {subject}", "that topic"
    else:
        deed = f"{'offers' if has_items else 'goes for'} {choices.page(scenario, missed, choice)}"
    if written.max() <= TIE:
        fate = f"nothing suits {subject}" if has_items else f"{subject} goes uncovered"
    elif written.max() >= wanted[missed] - TIE:
        fate = f"the list for {subject} is thinner"
    elif has_items:
        fate = f"the best on offer for {subject} is weaker"
    else:
        fate = f"{subject} {'is served less well' if written[missed] > TIE else 'is left to weaker writers'}"
    return f"{name} {deed}, so {fate}"


def _lesser_way(solution: Solution, publisher: int, choice: int, topic: int) -> str:
    """ "cuts corners" or "does not invest", where the best arrangement has a better way on a topic that it covers."""
    made = choice, solution.optimal_profile[publisher]
    now, best = (tactics_of(solution.scenario, publisher, each).get(topic, AS_USUAL) for each in made)
    if now.quality >= best.quality:
        return ""
    return choices.verb(now.name).present if now.quality < 0 else f"does not {choices.verb(best.name).plain}"


def _best_possible(solution: Solution) -> str:
    return at_least(solution.optimum, not solution.optimum_exact)


def census(solution: Solution) -> str:
    """How many equilibria there are, and what they give readers."""
    pure = solution.pure
    if pure.worst_welfare is None or pure.best_welfare is None:
        return unsettled(solution)
    count = counted(pure.count, "stable outcome", at_least=not pure.complete)
    count += " (a pure equilibrium)" if pure.count == 1 else " (pure equilibria)"
    low, high = percent(pure.worst_welfare), percent(pure.best_welfare)
    span = f"is {low}{' in each' if pure.count > 1 else ''}" if low == high else f"runs from {low} to {high}"
    among = "" if pure.extremes_exact else " of those found" if low == high and pure.count > 1 else " in what was found"
    return (
        f"There {'is' if pure.count == 1 else 'are'} {count}. Readers' satisfaction {span}{among}, "
        f"against a best possible {'' if solution.optimum_exact else 'of '}{_best_possible(solution)}."
    )


def basis(solution: Solution) -> str:
    """How far the figures can be trusted, and what the price of anarchy counts."""
    notes = [_search(solution)]
    if not solution.optimum_exact:
        notes.append(
            "A better arrangement than the best one found may exist, so the cost of competition may be higher."
        )
    if solution.scenario.has_costs:
        notes.append(EXIT_COUNTS)
    elif any(tactic.cost > 0 and tactic.quality > 0 for tactic in solution.scenario.tactics):
        notes.append("The best possible ignores what tactics cost.")
    if solution.worst and solution.worst.robustness_margin:
        notes.append(f"Robustness is simulated from {DRAWS:,} draws (seed 0), with a 95% interval.")
    return " ".join(notes)


def simulation(solution: Solution, found: Learned) -> str:
    """How the figures were come by, where learning stands in for an equilibrium."""
    none = "There is no stable outcome" if solution.pure.complete else "The search found no stable outcome"
    low, high = (percent(end(outcome.welfare for outcome in found.sample)) for end in (min, max))
    return (
        f"{none}, and no mixed equilibrium was found. The figures average {len(found.sample)} rounds from the second "
        f"half of {found.rounds} rounds of no-regret learning (seed {SEED}), in which satisfaction ran from {low} to "
        f"{high}. Longer play may differ."
    )


def _search(solution: Solution) -> str:
    pure = solution.pure
    if pure.count and pure.extremes_exact and not pure.complete:
        found = counted(pure.count, "stable outcome", at_least=True)
        return f"The worst and the best stable outcome are proved. Not all were counted: the search found {found}."
    if not pure.complete and solution.basis == "none":
        return "The search stopped before it found a stable outcome."
    if not pure.complete:
        found = counted(pure.count, "stable outcome", at_least=True)
        found = f"It found {found}, so the cost of competition is {anarchy(pure)}." if pure.count else "It found none."
        return f"The search stopped early. {found} Worse ones may exist."
    if solution.basis == "pure":
        found = counted(pure.count, "stable outcome")
        return f"The search was complete: {found}, where no publisher gains by moving alone."
    if solution.leading.extremes_exact and solution.basis == "mixed":
        return "There is no stable outcome. The figures are averages in the worst mixed equilibrium."
    if solution.basis == "mixed":
        return "There is no stable outcome. The figures are averages in one mixed equilibrium; worse may exist."
    return "There is no stable outcome, and no mixed equilibrium was found."


def who_moves(scenario: Scenario, moves: tuple[Move, ...]) -> str:
    restless = sorted((move for move in moves if move.gain), key=lambda move: -move.gain)
    if not restless:
        return "Nobody gains by moving alone, so this is a stable outcome (an equilibrium)."
    names = publisher_labels(scenario)
    others = f" {listed((names[m.publisher] for m in restless[1:]), 4)} would move too." if restless[1:] else ""
    return f"This is not a stable outcome: {urge(scenario, restless[0])}.{others}"


def urge(scenario: Scenario, move: Move) -> str:
    """For a publisher that gains by moving."""
    step = choices.would_move(scenario, move.publisher, move.choice, move.best)
    return (
        f"{publisher_labels(scenario)[move.publisher]} {step}, "
        f"for a payoff that rises {rise(move.offers[move.choice], move.offers[move.best], scenario.reward)}"
    )


def rise(before: float, after: float, reward: str = "", *, as_share: bool = False) -> str:
    """ "from 31.5 to 38.0 satisfied readers in 100", with enough decimals to show the difference."""
    return "from {1} to {0}".format(*payoffs(after, before, reward, as_share=as_share))


def fragility(scenario: Scenario, effects: Floats, edit: float) -> str:
    """`effects` (publishers, 2) is the traffic that each publisher's edit moves, up and down."""
    if effects.max() <= GAIN:
        return f"No publisher can move any traffic with an edit of {level(edit)} to its quality, up or down."
    publisher, way = np.unravel_index(effects.round(9).argmax(), effects.shape)
    return (
        f"If {publisher_labels(scenario)[publisher]} {('raises', 'lowers')[way]} its page's quality by {level(edit)}, "
        f"{percent(float(effects.max()))} of all traffic changes hands. No other single edit of that size moves more."
    )


def fairness(scenario: Scenario, outcome: Outcome) -> str:
    exposure, deserved = traffic_shares(outcome)
    if not exposure.any():
        cause = "Every reader stops at the answer" if scenario.answer.share == 1 else "No page is ever shown"
        return f"{cause}, so there is no traffic to share."
    if not deserved.any():
        return "No page adds anything for readers, so there are no fair shares to compare the traffic with."
    if outcome.exposure_gap < NOTICEABLE:
        return "Every publisher's share of the traffic matches its fair share."
    over, under = int((exposure - deserved).argmax()), int((exposure - deserved).argmin())
    names = publisher_labels(scenario)
    return (
        f"{names[over]} gets {percent(exposure[over])} of the traffic against a fair share of "
        f"{percent(deserved[over])}, while {names[under]} gets {percent(exposure[under])} against "
        f"{percent(deserved[under])}."
    )
