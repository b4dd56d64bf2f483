"""Results as text for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from gtrank.analysis.market import tactics
from gtrank.analysis.market.curves import Sweep
from gtrank.analysis.market.mistakes import Logit
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.ranges import WelfareRange, price_of_anarchy
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.assumptions import Variant
from gtrank.analysis.policy.study import Study
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, how_many, listed
from gtrank.content.glossary import term
from gtrank.content.provenance import heading
from gtrank.model.measures import Measure
from gtrank.model.scenario import Scenario
from gtrank.report import research
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import anarchy, level, payoff, percent, points, ranker_name, ratio, setting
from gtrank.report.market import accounts, curves, equilibria, market_text
from gtrank.report.market.choices import has_long_pages
from gtrank.report.market.inputs import rules
from gtrank.report.market.measures import SHORT, reading
from gtrank.report.policy import check_pictures
from gtrank.report.policy import study_text as told

_SWEPT: tuple[Measure, ...] = ("robustness", "consistency", "exposure_gap")
_EFFORT = ("Useful effort", "Wasted effort")
_MOST_SWEPT_USERS = 4
_LONG_CHOICE = 60  # characters


def _width(text: str) -> int:
    """The marks that isolate a name take no room."""
    return sum(unicodedata.category(character) != "Cf" for character in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(_padded, row, widths)).rstrip() for row in rows)


def _heading(scenario: Scenario, name: str, ranker: str) -> str:
    size = f"{counted(len(scenario.publishers), 'publisher')}, {counted(len(scenario.topics), 'topic')}"
    return f"{isolated(heading(scenario) or name)}: {size}, {ranker}, reward {scenario.reward}"


def _levers(scenario: Scenario) -> list[str]:
    """The rules that the heading does not name."""
    return [rules(scenario)] if scenario.format > 1 or scenario.kind == "any" else []


def _publisher_rows(scenario: Scenario, outcome: Outcome) -> list[tuple[str, ...]]:
    """A header, and a row for each."""
    pages = list(map(isolated, outcome.choices))
    if outcome.strategies:
        likely = ([chance if chance >= NOTICEABLE else 0 for chance in each] for each in outcome.strategies)
        pages = [equilibria.lottery(scenario, i, chances) for i, chances in enumerate(likely)]
    numbers = {"Payoff": outcome.payoff, "Exposure": outcome.exposure, "Shapley value": outcome.shapley}
    money = accounts.columns(scenario, outcome)
    numbers |= {name: tuple(values) for name, values in money.items() if name != "Traffic"}
    numbers |= dict(zip(_EFFORT, tactics.effort(scenario, outcome), strict=True)) if scenario.tactics else {}
    columns = [
        ["Per 100 readers", *publisher_labels(scenario)],
        *([name, *map(payoff, values)] for name, values in numbers.items()),
    ]
    # Long choices go last, where they push no number aside.
    is_long = has_long_pages(scenario) or max(map(_width, pages)) > _LONG_CHOICE
    columns.insert(len(columns) if is_long else 1, ["Choice", *pages])
    return list(zip(*columns, strict=True))


def _users(scenario: Scenario, outcome: Outcome, most: int) -> list[tuple[str, str]]:
    """Each tactic, and who uses it; with the chance, for those who do not always."""
    rows = []
    for tactic, chances in tactics.use(scenario, outcome).items():
        users = sorted(zip(publisher_labels(scenario), chances, strict=True), key=lambda user: -round(user[1], 9))
        named = (who if p > 1 - NOTICEABLE else f"{who} ({percent(p)})" for who, p in users if p >= NOTICEABLE)
        rows.append((isolated(tactic), listed(named, most) or "nobody"))
    return rows


def _measure_rows(scenario: Scenario, outcome: Outcome, solution: Solution | None) -> Iterator[tuple[str, str]]:
    for measure in SHORT:
        if measure == "robustness" and outcome.robustness_margin:
            simulated = f"simulated, within {points(outcome.robustness_margin)} at 95% confidence"
            yield term(measure).name, f"{percent(outcome.robustness)} ({simulated})"
        elif measure != "price_of_anarchy":
            yield term(measure).name, percent(getattr(outcome, measure))
        elif solution:
            found = reading(measure, solution, outcome)
            yield found.label, found.value
    yield from ((figure.label, figure.value) for figure in accounts.figures(scenario, outcome))


def outcome_tables(
    scenario: Scenario, outcome: Outcome, heading: str, solution: Solution | None = None
) -> list[Sequence[Sequence[str]]]:
    """The publishers, any tactics, and the measures under `heading`. Only a solution has a price of anarchy."""
    users = _users(scenario, outcome, len(scenario.publishers))
    measures = [("Measure", heading), *_measure_rows(scenario, outcome, solution)]
    return [_publisher_rows(scenario, outcome), *([[("Tactic", "Used by"), *users]] if users else []), measures]


def _outcome_text(scenario: Scenario, outcome: Outcome, solution: Solution | None = None) -> Iterator[str]:
    *tables, measures = outcome_tables(scenario, outcome, "", solution)
    return map(aligned, (*tables, measures[1:]))


def logit_text(found: Logit, name: str) -> str:
    scenario = found.scenario
    opening = _heading(scenario, name, setting(scenario.ranker)), *_levers(scenario), research.logit_summary(found)
    return "\n\n".join((*opening, *_outcome_text(scenario, found.outcome)))


def solution_text(solution: Solution, name: str) -> str:
    scenario, worst = solution.scenario, solution.worst
    parts = [_heading(scenario, name, setting(scenario.ranker)), *_levers(scenario), market_text.story(solution, worst)]
    if solution.outcome:
        parts.append(market_text.census(solution))
    if worst:
        parts += _outcome_text(scenario, worst, solution)
    parts.append(aligned([equilibria.PRICE_HEADER, *equilibria.wider_prices(solution)]))
    if solution.coarse_correlated:
        parts.append(equilibria.lower_bound_scope())
    is_finished = solution.pure.complete and solution.optimum_exact
    parts.append(market_text.basis(solution) + ("" if is_finished else " Raise --effort to search longer."))
    return "\n\n".join(parts)


def _swept(curve: Sweep, point: WelfareRange) -> list[str]:
    count, outcome = how_many(point.count, not point.complete), point.outcome
    welfare = ["-" if value is None else percent(value) for value in (point.worst_welfare, point.best_welfare)]
    price = anarchy(point, curve.optimum_exact)
    if (found := point.unsettled) and found.worst_welfare is not None:
        count += " (mixed)" if found.outcome else " (lower bound)"
        bound = ("" if found.complete else "at most ") if found.outcome else "at least "
        # An optimum that may be higher and a welfare that may be higher bound their ratio neither way.
        worst = price_of_anarchy(curve.optimum, found.worst_welfare) if curve.optimum_exact else None
        price = ratio(worst, not found.complete) if found.outcome else f"at most {ratio(worst)}"
        welfare[0], price = bound + percent(found.worst_welfare), "no value" if worst is None else price
    row = [level(point.randomness), count, *welfare, price]
    row += [percent(getattr(outcome, measure)) if outcome else "-" for measure in _SWEPT]
    if outcome and outcome.robustness_margin:
        row[-len(_SWEPT)] += " (simulated)"
    if (scenario := curve.scenario).has_costs:
        row += [payoff(outcome.profit), accounts.staying_out(outcome)] if outcome else ["-", "-"]
    if scenario.tactics and outcome:
        row += [payoff(sum(part)) for part in tactics.effort(scenario, outcome)]
        row += [users for _, users in _users(scenario, outcome, _MOST_SWEPT_USERS)]
    elif scenario.tactics:
        row += ["-"] * (len(_EFFORT) + len(scenario.tactics))
    return row


def sweep_rows(curve: Sweep) -> list[list[str]]:
    """A header, and a row for each level."""
    header = ["Randomness", "Equilibria", "Worst welfare", "Best welfare", "Price of anarchy"]
    header += [SHORT[measure] for measure in _SWEPT]
    header += ["Profit (in 100)", "Stay out"] if curve.scenario.has_costs else []
    if used := curve.scenario.tactics:
        header += [*(f"{kind} (in 100)" for kind in _EFFORT), *(f"Who uses “{isolated(way.name)}”" for way in used)]
    return [header, *(_swept(curve, point) for point in curve.points)]


def sweep_text(curve: Sweep, name: str) -> str:
    scenario, table = curve.scenario, aligned(sweep_rows(curve))
    note = "The count is of stable outcomes (pure equilibria), and the columns from Robustness on describe the worst."
    if any(point.unsettled for point in curve.points):
        note += " Where none is known, the row is for a mixed equilibrium or a lower bound, as marked."
    note += f" {market_text.EXIT_COUNTS}" if scenario.has_costs else ""
    note += " Useful effort reaches readers, and wasted effort does not." if scenario.tactics else ""
    title = _heading(scenario, name, ranker_name(scenario.ranker.name))
    return "\n\n".join((title, *_levers(scenario), curves.finding(curve, "welfare") + ".", table, note))


def study_rows(study: Study) -> list[tuple[str, ...]]:
    """A header, and a row for each outcome."""
    trials = [trial for trial in (study.nearby, study.unrelated) if trial]
    rows = [
        (label, *(told.interval(trial.shares[key]) for trial in trials))  # type: ignore[index]
        for key, label in check_pictures.OUTCOMES.items()
    ]
    return [("", "Nearby markets", "Unrelated markets")[: 1 + len(trials)], *rows]


def study_text(study: Study, variants: Sequence[Variant], name: str) -> str:
    scenario = study.plan.scenario
    others = [(f"If {variant.assumption}", *check_pictures.variant_cells(variant)) for variant in variants]
    return "\n\n".join(
        (
            _heading(scenario, name, setting(scenario.ranker)),
            f"{told.nearby(study)} {told.unrelated(study)}",
            aligned(study_rows(study)),
            f"In the nearby markets: {told.driver(study.nearby)}",
            f"Simulated. {told.basis(study)}",
            aligned([("On this market", "Before", "After", "Change", ""), *others]),
        )
    )
