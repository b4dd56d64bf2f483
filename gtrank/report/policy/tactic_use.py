"""Who uses which tactic on each side of a comparison, and the effort that does not reach readers."""

from collections.abc import Sequence

from gtrank.analysis.market.compare import Comparison, Effect
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.tactics import effort, use
from gtrank.analysis.policy.added_tactics import is_gaming
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.files.csv_export import by_column
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Chart, Table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import percent, whole

WASTED = "Effort that does not reach readers"
WASTED_SHARE = f"{WASTED} (of all traffic)"
_MOST_ROWS = 10


def wasted(scenario: Scenario, outcome: Outcome) -> float:
    """By all publishers together, as a share of all traffic."""
    return sum(effort(scenario, outcome).wasted)


def is_gamed(scenario: Scenario, outcome: Outcome) -> bool:
    chances = use(scenario, outcome)
    return any(max(chances[tactic.name]) >= NOTICEABLE for tactic in scenario.tactics if is_gaming(tactic))


def sentence(scenario: Scenario, effect: Effect, write: Naming = isolated) -> str:
    """Empty without tactics."""
    if not scenario.tactics:
        return ""
    ends, publishers = (effect.before, effect.after), len(scenario.publishers)
    old, new = (use(scenario, end) for end in ends)
    shares = {name: [whole(sum(side[name]) / publishers) for side in (old, new)] for name in old}
    told = [f"“{write(name)}” {_goes(*pair)}" for name, pair in shares.items() if pair != ["0%", "0%"]]
    if not told:
        return "No publisher uses a tactic, on either side."
    average = "On average, the" if any(end.strategies for end in ends) else "The"
    lost = [wasted(scenario, end) for end in ends]
    spent = f" {WASTED} {_goes(*map(percent, lost))} of what all traffic is worth." if any(lost) else ""
    return f"{average} share of publishers who use {listed(told)}.{spent}"


def _goes(before: str, after: str) -> str:
    return f"stays at {before}" if before == after else f"goes from {before} to {after}"


def by_publisher(scenario: Scenario, effect: Effect) -> Chart:
    """Of many, the largest who use a tactic. The download has all."""
    ends, names = (effect.before, effect.after), scenario.publisher_names
    chances, lost = [use(scenario, end) for end in ends], [effort(scenario, end).wasted for end in ends]

    def ways(side: dict[str, list[float]], i: int) -> str:
        used = {isolated(name): each[i] for name, each in side.items() if each[i] >= NOTICEABLE}
        told = (
            name if chance > 1 - NOTICEABLE else f"{name}, {whole(chance)} of the time" for name, chance in used.items()
        )
        return "; ".join(told) or "None"

    def is_user(i: int) -> bool:
        return any(each[i] >= NOTICEABLE for side in chances for each in side.values())

    shown = sorted(range(len(names)), key=lambda i: (not is_user(i), -round(effect.before.exposure[i], 9)))[:_MOST_ROWS]
    rows = [
        (isolated(names[i]), *(ways(side, i) for side in chances), " → ".join(percent(side[i]) for side in lost))
        for i in shown
    ]
    parts = [f"Chance of {tactic.name}" for tactic in scenario.tactics]
    header = [f"{part} {side}" for part in (*parts, WASTED) for side in ("before", "after")]
    numbers = [
        (name, *(side[t.name][i] for t in scenario.tactics for side in chances), *(side[i] for side in lost))
        for i, name in enumerate(names)
    ]
    cut = f" ({len(shown)} of {counted(len(names), 'publisher')})" if len(shown) < len(names) else ""
    table = Table(("Publisher", "Tactic before", "Tactic after", WASTED_SHARE), rows)
    return Chart(f"Who uses which tactic{cut}", table, by_column(("Publisher", *header), numbers))


def by_pay_instead(proposal: Comparison, options: Sequence[Comparison]) -> str:
    """Whether the option that pays by contribution, with less detection than After, ends the gaming in Before."""
    after = proposal.policy.scenario
    for option in options:
        setting, effect = option.policy.scenario, option.effect
        if not (effect and setting.reward == "contribution" and setting.detection < after.detection):
            continue
        if option.baseline.scenario.reward != "contribution" and is_gamed(setting, effect.before):
            too = " too" if proposal.effect and not is_gamed(after, proposal.effect.after) else ""
            does = "does not end the gaming" if is_gamed(setting, effect.after) else f"ends the gaming{too}"
            found = "" if option.policy.leading.extremes_exact else " in the outcome found"
            return (
                f"With no check at all, paying publishers for what readers would miss without them {does}: "
                f"satisfaction is {percent(effect.after.welfare)}{found}."
            )
    return ""
