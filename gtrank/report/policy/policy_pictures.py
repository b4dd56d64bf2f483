"""Pictures of a comparison, shared by the Policy page, the brief and the workbook."""

from collections.abc import Callable, Sequence
from functools import partial

from gtrank.analysis.market.compare import Comparison, Effect, direction_of
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.advice import Advice
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.content.glossary import term
from gtrank.files.csv_export import by_column
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Table, named_table, plain_bar
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE, colour
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import amount, capital, difference, number, payoff, percent, signed
from gtrank.report.market import choices
from gtrank.report.market.inputs import differences
from gtrank.report.market.measures import SHORT, Baseline, reading, value_of
from gtrank.report.policy import advice_text, policy_text, tactic_use

HUES = {"better": BLUE, "same": GREY, "worse": ORANGE, "undecided": GREY}
MOST_BARS = 10
_LARGEST = 3  # publishers or topics that are shown for their size, whatever their change
_REACHES = (0.02, 0.1, 0.5, 1.0)
_STAGES = ("Before", "A/B test", "After")


def waterfall(effect: Effect, is_too_close: bool = False) -> Chart:
    def step(start: float, end: float) -> Bar:
        change = difference(start, end)
        return plain_bar(start, end, HUES[direction_of(change)], signed(change), hollow=end < start)

    before, between, after = effect.before.welfare, effect.unadapted.welfare, effect.after.welfare
    rows = [
        ("Before", [plain_bar(0, before, GREY, percent(before))]),
        ("A/B test", [step(before, between)]),
        ("Publishers adapt", [step(between, after)]),
        ("After", [plain_bar(0, after, GREY, percent(after))]),
    ]
    columns = {"Step": [label for label, _ in rows], "Welfare": [before, effect.immediate, effect.adaptation, after]}
    title = policy_text.mechanism(effect, is_too_close)
    return Chart(title, BarRows(rows, 0, 1, "Readers' satisfaction, from 0 to 100%."), columns)


def _active(outcome: Outcome) -> float:
    return round(len(outcome.out) - sum(outcome.out), 2)


def stages(scenario: Scenario, effect: Effect) -> Chart:
    """What an A/B test would measure, beside what happens once publishers adapt."""
    ends = effect.before, effect.unadapted, effect.after
    measures: list[tuple[str, Callable[[Outcome], float], Callable[[float], str]]] = [
        ("Readers' satisfaction", lambda end: end.welfare, percent),
        ("Clicks per reader", lambda end: sum(end.clicks), amount),
        ("Publishers' profit", lambda end: end.profit, lambda profit: f"{payoff(profit)} in 100"),
        *([("Publishers in the market", _active, number)] if scenario.has_costs else []),
    ]
    if scenario.tactics:
        measures.append((tactic_use.WASTED_SHARE, partial(tactic_use.wasted, scenario), percent))
    numbers = {name: list(map(measured, ends)) for name, measured, _ in measures}
    rows = [(name, *map(written, numbers[name])) for name, _, written in measures]
    columns = by_column(("Measure", *_STAGES), [(name, *values) for name, values in numbers.items()])
    title = "In an A/B test publishers stay where they were; After, they have adapted"
    return Chart(title, Table(("", *_STAGES), rows), columns)


def _changes(
    title: str,
    noun: str,
    names: Sequence[str],
    ends: tuple[Sequence[float], Sequence[float]],
    sizes: Sequence[float],
    hues: Sequence[str],
    scale: str,
) -> Chart:
    """Of many, the largest by `sizes` and those that change most."""
    changes = [new - old for old, new in zip(*ends, strict=True)]
    shown = list(range(len(names)))
    if len(shown) > MOST_BARS:
        largest = sorted(shown, key=lambda i: -sizes[i])[:_LARGEST]
        shown = list(dict.fromkeys([*largest, *sorted(shown, key=lambda i: -abs(changes[i]))]))[:MOST_BARS]
        shown = [i for i in shown if i in largest or direction_of(changes[i]) != "same"]
        shown.sort(key=lambda i: -changes[i])
    reach = next(reach for reach in _REACHES[2 * (len(names) <= MOST_BARS) :] if max(map(abs, changes)) <= reach + 1e-9)
    scale += f", from −{reach * 100:.0f} to +{reach * 100:.0f} points."
    if rest := [abs(change) for i, change in enumerate(changes) if i not in shown]:
        scale += (
            f" Shown: the {_LARGEST} largest and those that change most. Of the other "
            f"{counted(len(rest), noun.lower())}, none changes"
        )
        scale += "." if direction_of(max(rest)) == "same" else f" by more than {max(rest) * 100:.1f}."
    rows = [
        (isolated(names[i]), [plain_bar(0, changes[i], hues[i], signed(changes[i]), changes[i] < 0)]) for i in shown
    ]
    columns = {noun: names, "Before": ends[0], "After": ends[1], "Change": changes}
    return Chart(title, BarRows(rows, -reach, reach, scale), columns)


def publishers(scenario: Scenario, effect: Effect, write: Naming = isolated) -> Chart:
    names, ends = scenario.publisher_names, (effect.before.exposure, effect.after.exposure)
    title = policy_text.shift(
        map(write, names), effect.traffic, "more traffic for", "less traffic for", "no publisher's traffic changes"
    )
    hues = [colour(index) for index in range(len(names))]
    return _changes(title, "Publisher", names, ends, ends[0], hues, "Change in share of all readers")


def readers(scenario: Scenario, effect: Effect, write: Naming = isolated) -> Chart:
    wanted = [index for index, topic in enumerate(scenario.topics) if topic.demand > 0]
    names, demands = [scenario.topic_names[index] for index in wanted], [topic.demand for topic in scenario.topics]
    before, after, changes, sizes = (
        [values[index] for index in wanted]
        for values in (effect.before.by_topic, effect.after.by_topic, effect.readers, demands)
    )
    title = policy_text.shift(
        map(write, names), changes, "readers gain on", "readers lose on", "no topic's readers gain or lose"
    )
    hues = [HUES[direction_of(change)] for change in changes]
    scale = "Change in the satisfaction of a topic's readers"
    return _changes(title, "Topic", names, (before, after), sizes, hues, scale)


def everyone(scenario: Scenario, effect: Effect, search: str = "") -> Chart:
    """Each publisher whose name holds `search`, from the largest."""
    old, new, names = effect.before, effect.after, scenario.publisher_names
    ends, found = (old, new), [i for i, name in enumerate(names) if search.strip().casefold() in name.casefold()]
    found.sort(key=lambda i: -old.exposure[i])
    header = ("Publisher", "Offers before", "Offers after", "Traffic before", "Traffic after")

    def offer(outcome: Outcome, i: int, text: str) -> str:
        return "A mix" if outcome.strategies and max(outcome.strategies[i]) < 1 else text

    plain = [(names[i], *(offer(e, i, e.choices[i]) for e in ends), *(e.exposure[i] for e in ends)) for i in found]
    rows = [
        (
            isolated(names[i]),
            *(offer(end, i, choices.page(scenario, i, end.profile[i])) for end in ends),
            *(percent(end.exposure[i]) for end in ends),
        )
        for i in found
    ]
    profits = {"Profit before": [old.payoff[i] for i in found], "Profit after": [new.payoff[i] for i in found]}
    title = f"{len(found)} of {counted(len(names), 'publisher')}, from the largest"
    return Chart(title, Table(header, rows), {**by_column(header, plain), **profits})


def side_by_side(comparison: Comparison) -> Chart:
    old, new = comparison.baseline, comparison.policy
    pairs = [(reading(m, old, old.worst), reading(m, new, new.worst, Baseline.of(old))) for m in SHORT]
    rows = [(term(a.measure).name, a.value, b.value, b.change or "–") for a, b in pairs]
    columns: dict[str, Sequence[object]] = {"Measure": list(SHORT.values())}
    columns |= {
        side: [value_of(m, solution.worst, solution.optimum) for m in SHORT]
        for side, solution in (("Before", old), ("After", new))
    }
    is_exact = old.optimum_exact and new.optimum_exact
    columns["Optimum exact"] = [is_exact if m == "price_of_anarchy" else None for m in SHORT]
    margins = [side.worst.robustness_margin if side.worst else 0 for side in (old, new)]
    for side, half in zip(("Before", "After"), margins, strict=True):
        columns |= {f"{side}, simulated ±": [half if m == "robustness" else None for m in SHORT]} if half else {}
    return Chart("Every measure, before and after", Table(("Measure", "Before", "After", "Change"), rows), columns)


def of_comparison(comparison: Comparison) -> dict[str, Chart]:
    """The measures and, when both sides have a known equilibrium, where the change comes from and whom it hits."""
    pictures, scenario = {"measures": side_by_side(comparison)}, comparison.policy.scenario
    if effect := comparison.effect:
        pictures |= {"waterfall": waterfall(effect, comparison.is_too_close), "stages": stages(scenario, effect)}
        pictures |= {"publishers": publishers(scenario, effect), "readers": readers(scenario, effect)}
        pictures |= {"tactics": tactic_use.by_publisher(scenario, effect)} if scenario.tactics else {}
    return pictures


def search_note(solution: Solution) -> str:
    """To follow the name of an option whose figures are not those of its worst equilibrium for certain."""
    notes = {"mixed": " (an average; no stable outcome known)", "none": " (no stable outcome known)"}
    return notes.get(solution.basis, "" if solution.leading.extremes_exact else " (worst found)")


def option_name(solution: Solution, others: Sequence[Scenario], write: Naming) -> str:
    """What sets an option apart from the others."""
    pairs = (pair for other in others for pair in differences(other, solution.scenario, write))
    return capital(listed(dict.fromkeys(new for _, new in pairs)) or "as proposed") + search_note(solution)


def marks(option: Comparison, after: Scenario, advice: Advice | None) -> list[str]:
    found = ["After"] if option.policy.scenario == after else []
    return found + ([advice_text.label(advice)] if advice and advice.picks(option.policy.scenario) else [])


def lasting_change(option: Comparison) -> str:
    """Once publishers adapt."""
    if option.is_too_close:
        return policy_text.TOO_CLOSE
    return signed(difference(option.effect.before.welfare, option.effect.after.welfare)) if option.effect else "–"


def options(found: Sequence[Comparison], after: Scenario, advice: Advice | None = None) -> Chart:
    """The question's options against Before. Only the `advice` names a winner, since only it allows for error."""
    settings = [option.policy.scenario for option in found]
    header = ["Option", "A/B test", "Once publishers adapt", "Satisfaction"]
    header += ["Publishers in the market"] if after.has_costs else []
    header += [tactic_use.WASTED_SHARE] if after.tactics else []

    def label(option: Comparison, write: Naming) -> str:
        return " · ".join((option_name(option.policy, settings, write), *marks(option, after, advice)))

    def cells(option: Comparison) -> list[str]:
        effect, worst = option.effect, option.policy.worst
        first = signed(difference(effect.before.welfare, effect.unadapted.welfare)) if effect else "–"
        levels = [percent(worst.welfare)] if worst else []
        levels += [number(_active(worst))] if worst and after.has_costs else []
        levels += [percent(tactic_use.wasted(after, worst))] if worst and after.tactics else []
        return [first, lasting_change(option), *(levels or ["–"] * (len(header) - 3))]

    rows = [(label(option, isolated), *cells(option)) for option in found]
    worsts = [option.policy.worst for option in found]
    columns = {
        "Option": [label(option, str) for option in found],
        "Change in an A/B test": [option.effect and option.effect.immediate for option in found],
        "Change once publishers adapt": [option.effect and option.effect.change for option in found],
        "Complete": [option.exact for option in found],
        "Optimum exact": [option.policy.optimum_exact for option in found],
        "Publishers in the market": [option.policy.worst and _active(option.policy.worst) for option in found],
    } | {
        name: [value_of(m, option.policy.worst, option.policy.optimum) for option in found] for m, name in SHORT.items()
    }
    if after.tactics:
        columns[tactic_use.WASTED] = [worst and tactic_use.wasted(after, worst) for worst in worsts]
    if any(worst and worst.robustness_margin for worst in worsts):
        columns["Robustness, simulated ±"] = [worst and worst.robustness_margin for worst in worsts]
    shown = Table(header, rows)
    return Chart("The options on your numbers, each against Before", shown, columns)


def option_shifts(found: Sequence[Comparison]) -> Chart:
    """Who gains and who loses under each option."""
    settings = [option.policy.scenario for option in found]

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [
            (
                option_name(option.policy, settings, write),
                *(side(option.policy.scenario, option.effect, write).title for side in (publishers, readers)),
            )
            for option in found
            if option.effect and not option.is_vacuous
        ]

    return named_table("Who gains and loses, against Before", ("Option", "Publishers", "Readers"), rows)
