"""Results as text for a terminal."""

import unicodedata
from collections.abc import Sequence

from gtrank.analysis.market.curves import Sweep
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.study import Study
from gtrank.basics.user_text import isolated
from gtrank.content.provenance import heading
from gtrank.model.measures import Measure
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import anarchy, counted, level, percent, ranker_name, setting
from gtrank.report.market import curves, equilibria, market_text
from gtrank.report.market.measures import SHORT, reading
from gtrank.report.policy import policy_pictures, policy_text

_SWEPT: tuple[Measure, ...] = ("robustness", "consistency", "exposure_gap")


def _width(text: str) -> int:
    """The marks that isolate a name take no room."""
    return sum(unicodedata.category(character) != "Cf" for character in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(_padded, row, widths)).rstrip() for row in rows)


def _heading(scenario: Scenario, name: str, ranker: str) -> str:
    size = f"{counted(len(scenario.publishers), 'publisher')}, {counted(len(scenario.topics), 'topic')}"
    return f"{isolated(heading(scenario) or name)}: {size}, {ranker}, reward {scenario.reward}"


def solution_text(solution: Solution, name: str) -> str:
    scenario, worst = solution.scenario, solution.worst
    parts = [_heading(scenario, name, setting(scenario.ranker)), market_text.story(solution, worst)]
    if solution.outcome:
        parts.append(market_text.census(solution))
    if worst:
        choices = tuple(map(isolated, worst.choices))
        if worst.strategies:
            choices = tuple(equilibria.lottery(scenario, i, own) for i, own in enumerate(worst.strategies))
        columns = zip(publisher_labels(scenario), choices, worst.payoff, worst.exposure, worst.shapley, strict=True)
        rows = [(who, choice, *(f"{value:.3f}" for value in values)) for who, choice, *values in columns]
        parts.append(_table([("Publisher", "Choice", "Payoff", "Exposure", "Shapley value"), *rows]))
        parts.append(_table([(r.label, r.value) for r in (reading(m, solution, worst) for m in SHORT)]))
    parts.append(_table([equilibria.PRICE_HEADER, *equilibria.wider_prices(solution)]))
    if solution.coarse_correlated:
        parts.append(equilibria.floor_scope())
    parts.append(market_text.basis(solution) + " Raise --effort to search longer." * (not solution.pure.complete))
    return "\n\n".join(parts)


def sweep_text(curve: Sweep, name: str) -> str:
    rows = [
        (
            level(point.randomness),
            f"{'at least ' * (not point.complete)}{point.count:,}",
            *("-" if value is None else percent(value) for value in (point.worst_welfare, point.best_welfare)),
            anarchy(point),
            *(percent(getattr(point.worst, measure)) if point.worst else "-" for measure in _SWEPT),
        )
        for point in curve.points
    ]
    header = ["Randomness", "Equilibria", "Worst welfare", "Best welfare", "Price of anarchy"]
    header += [SHORT[measure] for measure in _SWEPT]
    title = _heading(curve.scenario, name, ranker_name(curve.scenario.ranker.name))
    note = "Equilibria are pure, and the last three columns describe the worst."
    return "\n\n".join((title, curves.finding(curve, "welfare") + ".", _table([header, *rows]), note))


def study_text(study: Study, name: str) -> str:
    scenario = study.plan.scenario
    rows = [
        (label, *(policy_text.interval(trial.shares[key]) for trial in (study.nearby, study.unrelated)))  # type: ignore[index]
        for key, label in policy_pictures.OUTCOMES.items()
    ]
    return "\n\n".join(
        (
            _heading(scenario, name, setting(scenario.ranker)),
            policy_text.holds_up(study),
            _table([("", "Nearby markets", "Unrelated markets"), *rows]),
            f"In the nearby markets: {policy_text.driver(study.nearby)}",
            f"Simulated. {policy_text.study_basis(study)}",
        )
    )
