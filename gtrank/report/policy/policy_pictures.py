"""Pictures of a comparison and a study, shared by the Policy page and the brief."""

from collections.abc import Sequence

from gtrank.analysis.market.compare import Comparison, Effect, verdict_of
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.design import Scan
from gtrank.analysis.policy.study import Trial
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import BLUE, GREY, ORANGE, colour
from gtrank.report.drawing.markup import Bar, Picture, Span, bars, grid, named_table, one
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, difference, percent, ranker_name, setting, signed
from gtrank.report.market.measures import SHORT, Baseline, reading, value_of
from gtrank.report.policy import policy_text

OUTCOMES = {"better": "Readers gain", "same": "No difference", "worse": "Readers lose", "undecided": "Unsettled"}
_HUES = {"better": BLUE, "same": GREY, "worse": ORANGE, "undecided": GREY}


def _heading(solution: Solution) -> str:
    return capital(setting(solution.scenario.ranker))


def waterfall(comparison: Comparison, effect: Effect) -> Picture:
    def step(start: float, end: float) -> Bar:
        change = difference(start, end)
        return one(start, end, _HUES[verdict_of(change)], signed(change), hollow=end < start)

    before, between, after = effect.before.welfare, effect.unadapted.welfare, effect.after.welfare
    rows = [
        (_heading(comparison.baseline), [one(0, before, GREY, percent(before))]),
        ("Same pages, new ranker", [step(before, between)]),
        ("Publishers adapt", [step(between, after)]),
        (_heading(comparison.policy), [one(0, after, GREY, percent(after))]),
    ]
    columns = {"Step": [label for label, _ in rows], "Welfare": [before, effect.immediate, effect.adaptation, after]}
    return Picture(policy_text.mechanism(effect), bars(rows, 0, 1, "Readers' satisfaction, from 0 to 100%."), columns)


def _changes(
    title: str,
    noun: str,
    names: Sequence[str],
    before: Sequence[float],
    after: Sequence[float],
    hues: Sequence[str],
    scale: str,
) -> Picture:
    changes = [new - old for old, new in zip(before, after, strict=True)]
    rows = [
        (isolated(name), [one(0, c, hue, signed(c), c < 0)]) for name, c, hue in zip(names, changes, hues, strict=True)
    ]
    columns = {noun: names, "Before": before, "After": after, "Change": changes}
    reach = 0.5 if max(map(abs, changes)) <= 0.5 else 1.0
    return Picture(
        title, bars(rows, -reach, reach, f"{scale}, from −{reach * 100:.0f} to +{reach * 100:.0f} points."), columns
    )


def publishers(scenario: Scenario, effect: Effect, write: Naming = isolated) -> Picture:
    names = scenario.publisher_names
    title = policy_text.shift(
        map(write, names), effect.traffic, "more traffic for", "less traffic for", "no publisher's traffic changes"
    )
    hues = [colour(index) for index in range(len(names))]
    return _changes(
        title, "Publisher", names, effect.before.exposure, effect.after.exposure, hues, "Change in share of all readers"
    )


def readers(scenario: Scenario, effect: Effect, write: Naming = isolated) -> Picture:
    wanted = [index for index, topic in enumerate(scenario.topics) if topic.demand > 0]
    names = [scenario.topic_names[index] for index in wanted]
    before, after, changes = (
        [values[index] for index in wanted]
        for values in (effect.before.by_topic, effect.after.by_topic, effect.readers)
    )
    title = policy_text.shift(
        map(write, names), changes, "readers gain on", "readers lose on", "no topic's readers gain or lose"
    )
    hues = [_HUES[verdict_of(change)] for change in changes]
    return _changes(title, "Topic", names, before, after, hues, "Change in the satisfaction of a topic's readers")


def side_by_side(comparison: Comparison) -> Picture:
    old, new = comparison.baseline, comparison.policy
    pairs = [(reading(m, old, old.worst), reading(m, new, new.worst, Baseline.of(old))) for m in SHORT]
    rows = [(term(a.measure).name, a.value, b.value, b.change or "–") for a, b in pairs]
    columns = {"Measure": list(SHORT.values())} | {
        side: [value_of(m, own.worst, own.optimum) for m in SHORT]
        for side, own in (("Baseline", old), ("New ranker", new))
    }
    return Picture(
        "Every measure, before and after",
        grid(("Measure", _heading(old), _heading(new), "Change"), rows),
        columns,
    )


def of_comparison(comparison: Comparison) -> dict[str, Picture]:
    """The measures and, when both rankers have a known equilibrium, where the change comes from and whom it hits."""
    pictures, scenario = {"measures": side_by_side(comparison)}, comparison.policy.scenario
    if effect := comparison.effect:
        pictures["waterfall"] = waterfall(comparison, effect)
        pictures |= {"publishers": publishers(scenario, effect), "readers": readers(scenario, effect)}
    return pictures


def league(solutions: Sequence[Solution]) -> Picture:
    """All the rankers, each at its worst equilibrium."""

    def label(own: Solution) -> str:
        kind = {"pure": "", "mixed": " (mixed equilibrium)", "none": " (no equilibrium known)"}[own.basis]
        return _heading(own) + kind + " (worst found)" * (own.basis != "none" and not own.leading.complete)

    rows = [(label(own), *(reading(m, own, own.worst).value for m in SHORT)) for own in solutions]
    columns = {"Ranker": [row[0] for row in rows]} | {
        name: [value_of(m, own.worst, own.optimum) for own in solutions] for m, name in SHORT.items()
    }
    known = {setting(own.scenario.ranker): own.worst.welfare for own in solutions if own.worst}
    best = [name for name, welfare in known.items() if welfare > max(known.values()) - NOTICEABLE]
    title = (
        f"Of these, {best[0]} serves readers best"
        if len(best) == 1
        else f"{len(best)} of these tie for readers' satisfaction"
    )
    return Picture(
        title if known else "No ranker has a known equilibrium", grid(("Ranker", *SHORT.values()), rows), columns
    )


def league_shifts(comparisons: Sequence[Comparison]) -> Picture:
    """Who gains and who loses under each ranker."""

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [
            (_heading(c.policy), *(side(c.policy.scenario, c.effect, write).title for side in (publishers, readers)))
            for c in comparisons
            if c.effect and not policy_text.is_vacuous(c)
        ]

    return named_table(
        f"Who gains and loses, against {setting(comparisons[0].baseline.scenario.ranker)}",
        ("Ranker", "Publishers", "Readers"),
        rows,
    )


def switches(scenario: Scenario, scan: Scan) -> Picture:
    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [policy_text.switch_row(scenario, switch, write) for switch in scan.switches]

    how_often = {0: "never switches", 1: "switches once"}.get(count := len(scan.switches), f"switches {count} times")
    title = f"Under {ranker_name(scan.ranker)} the worst equilibrium {how_often}"
    return named_table(title, ("Randomness", "Who switches", "Welfare"), rows)


def outcome_shares(trial: Trial, family: str) -> Picture:
    shown = {name: share for name, share in trial.shares.items() if name != "undecided" or share.count}
    rows = [
        (
            OUTCOMES[name],
            [Bar([Span(0, s.share, _HUES[name], name == "undecided")], policy_text.interval(s), (s.low, s.high))],
        )
        for name, s in shown.items()
    ]
    title = f"{family} markets"
    if trial.mean is not None:
        margin = "" if trial.margin is None else f" ± {trial.margin * 100:.1f}"
        title += f": {trial.mean * 100:+.1f}{margin} points on average"
    columns = {"Outcome": [OUTCOMES[name] for name in shown]} | {
        field.capitalize(): [getattr(share, field) for share in shown.values()]
        for field in ("count", "share", "low", "high")
    }
    return Picture(title, bars(rows, 0, 1, "Share of markets, from 0 to 100%, with its 95% interval."), columns)
