"""The hunt for a rule's worst market, in words."""

from gtrank.analysis.market.solution import Solution
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.words import anarchy, ratio, whole

INVITATION = "How bad can this rule get? Search invented markets for the one in which After's rules do worst."


def finding(worst: Solution, yours: Solution) -> str:
    rule, price = "After's rules", worst.pure.price_of_anarchy
    if price is None:
        return f"Under {rule}, the search found no market with a stable outcome that gives readers anything."
    here = f" In your market it is {anarchy(yours.pure, yours.optimum_exact)}." if yours.pure.price_of_anarchy else ""
    return (
        f"Under {rule}, readers can get as little as {whole(1 / price)} of what they could: "
        f"their worst price of anarchy is {ratio(price, at_least=True)}.{here}"
    )


def basis(after: Scenario, seed: int) -> str:
    boosts = " The largest boosts go to the first publishers." if after.has_boosts else ""
    tactics = " Every tactic is open to all, at its cost, and only markets in which publishers settle count."
    return (
        f"A lower bound: a worse market may exist. The search, with seed {seed}, varies demands and qualities, with "
        f"one topic a page and no costs of publishing.{boosts}{tactics if after.tactics else ''}"
    )
