"""How much of each kind of work a market gets. It depends on the market and its rules, never on the clock."""

from dataclasses import dataclass, replace

from gtrank.model.scenario import Scenario
from gtrank.solvers.size import has_logit, is_by_topic, is_huge, is_medium, is_quick


@dataclass(frozen=True)
class Allowance:
    """`effort` is for one search. A curve has `steps` equal steps, `refinements` more levels around its tipping points
    and `mixed` levels at which a mixed equilibrium is sought. A map has `grid` steps, up and across.

    A design tries up to `settings`, in `design_steps` a lever. In each of its `rounds`, so many of them stay in, until
    they have been tried on so many nearby markets. A study has `markets` of each family, `batch_markets` in a command.
    """

    effort: float
    steps: int
    refinements: int
    mixed: int
    grid: tuple[int, int]
    settings: int
    design_steps: int
    rounds: tuple[tuple[int, int], ...]
    markets: int
    batch_markets: int
    has_unrelated: bool = True


QUICK = Allowance(0.2, 100, 200, 12, (20, 40), 130, 20, ((130, 8), (24, 30), (6, 100)), 500, 2000)
MEDIUM = Allowance(0.15, 20, 24, 4, (6, 10), 44, 10, ((16, 4), (5, 20)), 60, 200)
LARGE = Allowance(0.03, 10, 8, 2, (4, 5), 22, 5, ((4, 5),), 20, 40, has_unrelated=False)
# With fewer than 16 markets, no advice could be called safe.
HUGE = Allowance(0.03, 4, 2, 2, (2, 4), 6, 2, ((2, 3),), 16, 16, has_unrelated=False)
# With gaming, most settings have only a mixed equilibrium, which takes some thirty times as long to find.
GAMING = Allowance(0.2, 20, 24, 2, (4, 10), 22, 5, ((6, 4), (3, 10)), 30, 200, has_unrelated=False)


def allowance(scenario: Scenario) -> Allowance:
    if not scenario.has_appeal:
        return _by_size(scenario)
    if is_quick(scenario):
        return GAMING
    return replace(HUGE, effort=GAMING.effort if has_logit(scenario, GAMING.effort) else _by_size(scenario).effort)


def _by_size(scenario: Scenario) -> Allowance:
    if is_quick(scenario):
        return QUICK
    if is_by_topic(scenario.with_ranker("softmax")):
        # The same effort still finds the worst for certain.
        return MEDIUM if is_medium(scenario) else replace(HUGE if is_huge(scenario) else LARGE, effort=MEDIUM.effort)
    size = HUGE if is_huge(scenario) else MEDIUM if is_medium(scenario) else LARGE
    # Cut short, the search by entry is slower than when it is left to finish.
    return replace(size, effort=MEDIUM.effort) if scenario.kind == "any" else size
