"""The fairness checks and equity of attention, told and drawn."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from gtrank.analysis.market.axioms import FAIRNESS, REQUIREMENTS, Audit
from gtrank.analysis.market.play import Run
from gtrank.analysis.market.traffic import Rota
from gtrank.basics.user_text import exported, isolated
from gtrank.basics.wording import counted, listed
from gtrank.files.csv_export import by_column
from gtrank.model import levers
from gtrank.model.documents import tactics_of
from gtrank.model.scenario import AS_USUAL, Scenario
from gtrank.report.drawing.chart import BarRows, Chart, Table, leading, table
from gtrank.report.drawing.colours import BLUE, GREY
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.plot import Axis, Line, Plot
from gtrank.report.drawing.words import capital, number, percent, ranker_name, rule_name, setting, whole
from gtrank.report.market import choices
from gtrank.report.market.inputs import lever_value
from gtrank.report.market.market_pictures import paired_rows

LABELS = {
    "no_zeros": "Fair: an irrelevant page is never shown",
    "equals": "Fair: equal pages are shown equally",
    "independent": "Fair: other topics do not matter",
    "leader": "Fair: the best page is shown more than the rest",
    "efficient": "Efficient: chances add up to the best relevance",
    "always_shows": "Complete: something is always shown",
    "stable": "Stable: publishers can settle",
}
_MARKS = {True: "✓ holds", False: "✗ fails", None: "? not settled"}


def _biases(scenario: Scenario) -> list[str]:
    """What makes the ranker see other than relevance."""
    is_fooled = scenario.has_appeal and scenario.detection < 1
    return [*(["boosts"] if scenario.has_boosts else []), *(["false appeal"] if is_fooled else [])]


def verdict(audits: Sequence[Audit]) -> str:
    wanted = (*FAIRNESS, "efficient", "stable")
    passing = [a for a in audits if all(a.holds[name] is not False for name in wanted)]
    if not passing:
        biases = listed(_biases(audits[0].scenario))
        market = f"this market, with its {biases}," if biases else "this market"
        return f"On {market} no ranker is at once fair, stable and efficient."
    if len(passing) == len(audits):
        return "On this market no ranker was found to fail on fairness, stability or efficiency."
    names = listed(ranker_name(audit.scenario.ranker.name) for audit in passing)
    sure = all(audit.holds[name] for audit in passing for name in wanted)
    verb = "is" if len(passing) == 1 else "are"
    doubt = "" if sure else ", as far as checked"
    return f"On this market only {names} {verb} at once fair, stable and efficient{doubt}."


def scope(scenario: Scenario) -> str:
    """What the levers that are on mean for the checks."""
    later = ["later positions"] if len(scenario.attention) > 1 else []
    later += ["answers"] if scenario.answer.share else []
    later += ["costs"] if scenario.has_costs or any(tactic.cost > 0 for tactic in scenario.tactics) else []
    notes = [f"The checks are on who comes first; {listed(later)} bear only on stability."] if later else []
    if biases := _biases(scenario):
        notes.append(
            f"They compare pages by relevance, so {listed(biases)} can make any ranker unfair, the Shapley ranker too."
        )
    if scenario.answer.share * scenario.answer.credit or scenario.reward != "exposure":
        notes.append("The Shapley ranker is sure to be stable only with pay by the visit and no credit for answers.")
    return " ".join(notes)


def checklist(audits: Sequence[Audit]) -> Chart:
    header = ["Requirement", *(capital(setting(audit.scenario.ranker)) for audit in audits)]
    rows = [[LABELS[name], *(_MARKS[audit.holds[name]] for audit in audits)] for name in REQUIREMENTS]
    return table("Each ranker against each requirement", header, rows)


def shortfalls(audits: Sequence[Audit], ranker: str) -> Chart | None:
    """Every counter-example. The `ranker` in force comes first, and all rankers but the first are folded."""
    cases = [
        (audit.scenario.ranker, *example)
        for audit in sorted(audits, key=lambda audit: audit.scenario.ranker.name != ranker)
        for example in counter_examples(audit)
    ]
    if not cases:
        return None
    shown = sum(rule == cases[0][0] for rule, _, _ in cases)
    rows = [(capital(setting(rule)), requirement, text) for rule, requirement, text in cases]
    header = "Ranker", "Fails", "The case"
    typed = [[*row[:2], exported(row[2])] for row in rows]
    return Chart("Where each ranker falls short", Table(header, rows, shown), by_column(header, typed))


def counter_examples(audit: Audit) -> list[tuple[str, str]]:
    """For each requirement that a ranker fails, its name and the case that shows it."""
    scenario, found, first = audit.scenario, [], " first" if len(audit.scenario.attention) > 1 else ""
    for name, breach in audit.breaches.items():
        pages, entries = [], zip(publisher_labels(scenario), breach.relevance, breach.shares, strict=True)
        for i, (who, relevance, share) in enumerate(entries):
            boost = scenario.publishers[i].boost
            page = f"{choices.page(scenario, i, breach.profile[i])}, relevance {number(relevance)}"
            page += f", boost {lever_value(levers.boost(i), boost)}" if boost else ""
            appeal = tactics_of(scenario, i, breach.profile[i]).get(breach.topic, AS_USUAL).appeal
            page += f", undetected appeal {number((1 - scenario.detection) * appeal, 3)}" if appeal else ""
            pages += [f"{who} ({page}) is shown{first} {percent(share)} of the time"] if relevance or share else []
        text = f"On {topic_labels(scenario)[breach.topic]}, {listed(pages)}."
        if name == "efficient":
            text += f" The chances add up to {number(sum(breach.shares))}, not {number(max(breach.relevance))}."
        if name == "always_shows":
            text += f" Nothing is shown{first} {percent(1 - sum(breach.shares))} of the time."
        found.append((LABELS[name], text))
    if audit.holds["stable"] is False:
        found.append((LABELS["stable"], f"In every arrangement somebody gains by moving. {_chase(audit)}".strip()))
    return found


def _chase(audit: Audit) -> str:
    moves = [
        f"{who} {choices.move(audit.scenario, i, old, new)}"
        for before, after in pairwise(audit.chase)
        for i, (who, old, new) in enumerate(zip(publisher_labels(audit.scenario), before, after, strict=True))
        if old != new
    ]
    return f"For example {listed(moves, 8)}, which is back where they began." if moves else ""


def settling(run: Run) -> str:
    moves = len(run.steps) - 1
    if not moves:
        return "Under the Shapley ranker, paid by the visit, this start is already a stable outcome. Try another start."
    end = "and then nobody wants to move" if run.settled else "and it cannot rise for ever"
    return (
        f"Under the Shapley ranker, paid by the visit, {counted(moves, 'move')} {'raises' if moves == 1 else 'raise'} "
        f"the market's progress score (potential) from {run.potential[0]:z.3f} to {run.potential[-1]:z.3f}, {end}."
    )


def potential_scope(scenario: Scenario) -> str:
    """The rules under which the potential is shown, against the scenario's own."""
    has_credit = scenario.answer.share > 0 and scenario.answer.credit > 0
    credit = " Credit for answers is left out, since with it there is no potential." if has_credit else ""
    return "This view always uses the Shapley ranker, with publishers paid by the visit." + credit


def rota_scope(scenario: Scenario) -> str:
    """What taking turns keeps of the scenario, and what it leaves out."""
    left_out = [
        *(["later positions"] if len(scenario.attention) > 1 else []),
        *_biases(scenario),
        *(["answers"] if scenario.answer.share else []),
    ]
    only = f" The turns are for the first result and go by relevance, without {listed(left_out, last='or')}."
    return f"The pages stay as they are under {rule_name(scenario.ranker)}.{only if left_out else ''}"


def turn_taking(topic: str, turns: Rota, leaders_only: Rota) -> str:
    if turns.winners == leaders_only.winners:
        return f"On {isolated(topic)} only the best pages get a turn, as with the best result first."
    return (
        f"Taking turns on {isolated(topic)} leaves {turns.unfairness[-1]:.1f} first places owed or overpaid, "
        f"against {leaders_only.unfairness[-1]:.1f} with the best result first. Two searches then agree "
        f"{whole(turns.consistency)} of the time, against {whole(leaders_only.consistency)}."
    )


def unfairness_chart(turns: Rota, leaders_only: Rota) -> Chart:
    queries = list(range(1, len(turns.winners) + 1))
    layers = [
        Line("Taking turns", queries, turns.unfairness, BLUE),
        Line("Best result first", queries, leaders_only.unfairness, GREY, "dash"),
    ]
    title = "Unfairness stays small" if max(turns.unfairness) <= 2 + len(turns.attention) / 4 else "Unfairness piles up"
    up = Axis("First places owed or overpaid", 0, 1.05 * max(2.0, *leaders_only.unfairness), ".1f")
    columns = {"Search": queries, "Taking turns": turns.unfairness, "Best result first": leaders_only.unfairness}
    across = Axis("Search", 1, max(len(queries), 2), whole=True)
    return Chart(f"{title} at this minimum quality", Plot(layers, across, up, height=300), columns)


def attention_bars(scenario: Scenario, turns: Rota, found: Collection[int] = ()) -> Chart:
    everyone = paired_rows(scenario, whole, gets=turns.attention, due=turns.deserved)
    present = [i for i, due in enumerate(turns.deserved) if due]
    wanted = [row for row, i in enumerate(present) if i in found]
    rows, shown = leading([everyone[i] for i in present], [turns.deserved[i] for i in present], wanted)
    scale = "Share of first places, from 0 to 100%. Solid: received. Hatched: in proportion to relevance."
    columns = {"Publisher": scenario.publisher_names, "Attention": turns.attention, "Relevance share": turns.deserved}
    title = f"Pages that get a turn: {len(set(turns.winners))} of {len(rows)}"
    return Chart(title, BarRows(rows, 0, 1, scale, shown), columns)
