"""The hunt for a rule's worst market, in words."""

from gtrank.analysis.market.solution import Solution
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.words import anarchy, ratio, setting, whole


def invitation(after: Scenario) -> str:
    return (
        f"How bad can this rule get? Search invented markets for the one in which {setting(after.ranker)} does worst."
    )


def finding(worst: Solution, yours: Solution) -> str:
    rule, price = setting(worst.scenario.ranker), worst.pure.price_of_anarchy
    if price is None:
        return f"Under {rule}, the search found no market with a pure equilibrium that gives readers anything."
    here = f" In your market it is {anarchy(yours.pure, yours.optimum_exact)}." * bool(yours.pure.price_of_anarchy)
    return (
        f"Under {rule}, readers can get as little as {whole(1 / price)} of what they could: "
        f"its worst price of anarchy is {ratio(price, at_least=True)}.{here}"
    )


def basis(after: Scenario, seed: int) -> str:
    left_out = " Your costs and boosts play no part." * any(own.boost or own.may_leave for own in after.publishers)
    return (
        f"A lower bound: a worse market may exist. The search, with seed {seed}, varies demands and qualities under "
        f"After's ranker, reward, list and answer, with one topic a page.{left_out}"
    )
