"""A comparison in sentences that stay true whatever the answer."""

from collections.abc import Iterable, Sequence

from gtrank.analysis.market.compare import Comparison, Direction, Effect, closures, direction_of, unread
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, difference, percent, points, signed
from gtrank.report.market.inputs import EXACT, Phrasing, differences, in_common, short_rules
from gtrank.report.policy.plain_rules import PLAIN

TOO_CLOSE = "too close to call"
_GUESSING = "publishers keep each other guessing"
_MOST_NAMED = 3


def sides(before: Scenario, after: Scenario, write: Naming = isolated, phrasing: Phrasing = EXACT) -> tuple[str, str]:
    """What sets each side apart: ("no boost for Ada", "a boost of +0.30 for Ada")."""
    if not (pairs := differences(before, after, write, phrasing)):
        return short_rules(before, write, phrasing), short_rules(after, write, phrasing)
    return listed(old for old, _ in pairs), listed(new for _, new in pairs)


def shared_rules(before: Scenario, after: Scenario, write: Naming, phrasing: Phrasing) -> str:
    """Every rule that is on, on both sides alike."""
    both = [phrasing.ranker(after.ranker)] if before.ranker.is_same_rule(after.ranker) else []
    both += in_common(before, after, write, phrasing)
    return listed(both, len(both))


def _sides(comparison: Comparison, write: Naming, phrasing: Phrasing) -> tuple[str, str]:
    return sides(comparison.baseline.scenario, comparison.policy.scenario, write, phrasing)


def direction(before: float, after: float) -> Direction:
    """No gain or loss is claimed between two figures that read the same."""
    return direction_of(after - before) if difference(before, after) else "same"


def far_from_working(comparison: Comparison) -> str:
    """Empty, unless most publishers have no readers even in Before."""
    before = comparison.baseline.worst
    if before is None or 2 * len(unread(before)) <= len(before.exposure):
        return ""
    return (
        f"Before is far from a working market: {len(unread(before))} of its {len(before.exposure)} publishers have no "
        "readers, even with nothing changed."
    )


def headline(comparison: Comparison, write: Naming = isolated) -> str:
    """What the change does to readers and to publishers, in one sentence after any warning."""
    text, effect = finding(comparison, write), comparison.effect
    if effect and not comparison.is_vacuous:
        deeds = to_publishers(comparison.policy.scenario, effect.before, effect.after, write)
        text = f"{text.removesuffix('.')}; the change {deeds}."
    return f"{far_from_working(comparison)} {text}".lstrip()


def finding(comparison: Comparison, write: Naming = isolated, phrasing: Phrasing = PLAIN) -> str:
    (old, new), effect = _sides(comparison, write, phrasing), comparison.effect
    if comparison.is_vacuous:
        return "Before and After have the same rules, so nothing changes."
    if effect is None:
        lacking = (name for name, side in ((old, comparison.baseline), (new, comparison.policy)) if not side.worst)
        return f"The two cannot be compared: no stable outcome is known with {listed(lacking, last='or with')}."
    before, after = percent(effect.before.welfare), percent(effect.after.welfare)
    if comparison.is_too_close:
        why = "the search for stable outcomes stopped early, and its own results lie further apart than that"
        why = why if comparison.stopped_early else "publishers never settle, and only one such case was measured"
        return f"It is {TOO_CLOSE}: readers' satisfaction is {after} with {new} and {before} with {old}, but {why}."
    lead = "Once publishers adapt"
    if comparison.stopped_early or (_varies(comparison) and comparison.exact):
        lead += f", and comparing each side's worst stable outcome{'' if comparison.exact else ' found'}"
    elif not comparison.exact:
        lead += ", and on average where they never settle"
    if (way := direction(effect.before.welfare, effect.after.welfare)) != "same":
        text = f"readers are {way} off with {new} than with {old}"
        return f"{lead}, {text}: their satisfaction goes from {before} to {after}."
    if before != after:
        return f"{lead}, readers get nearly the same with {new} as with {old}: {after}, against {before}."
    return f"{lead}, it makes no difference to readers: their satisfaction is {after} with {new}, as with {old}."


def _varies(comparison: Comparison) -> bool:
    return bool((span := comparison.span) and span[1] - span[0] >= NOTICEABLE and not comparison.is_vacuous)


def _span(comparison: Comparison) -> tuple[tuple[float, float], tuple[float, float]]:
    """Before and after in the least favourable pair of equilibria, and in the most."""
    old, new = comparison.baseline.leading, comparison.policy.leading
    return (old.best_welfare or 0, new.worst_welfare or 0), (old.worst_welfare or 0, new.best_welfare or 0)


def depends_on_equilibrium(comparison: Comparison) -> bool:
    return _varies(comparison) and len({direction(*pair) for pair in _span(comparison)}) > 1


def qualifications(comparison: Comparison, by_rules: bool = False) -> list[str]:
    """What a reader must know of the equilibria before quoting the finding.

    `by_rules` names each side as the finding does, for a reader who has not met Before and After.
    """
    notes, cut, mixing = [], [], dict[tuple[str, str], list[str]]()
    names = _sides(comparison, isolated, EXACT) if by_rules else ("Before", "After")
    for name, side in list(zip(names, (comparison.baseline, comparison.policy), strict=True))[comparison.is_vacuous :]:
        rules = name if by_rules else f"{name}'s rules"
        if side.basis == "mixed":
            which = "the worst such case" if side.leading.complete else "one such case; worse may exist"
            lacks = "publishers never settle" if side.pure.complete else "no stable outcome was found"
            mixing.setdefault((lacks, which), []).append(rules)
        elif side.basis == "none" and side.lower_bound is not None:
            notes.append(f"Under {rules}, satisfaction averages at least {percent(side.lower_bound)} if {_GUESSING}.")
        elif not side.pure.extremes_exact:
            cut.append(name)
    for (lacks, which), both in mixing.items():
        whose = "the" if both[1:] else "its"
        notes.append(f"Under {listed(both)} {lacks}, so {whose} figures are averages while {_GUESSING} ({which}).")
    if cut:
        notes.append(f"The search stopped early for {listed(cut)}, so worse stable outcomes may exist.")
    if _varies(comparison):
        least, most = (signed(difference(*pair)) for pair in _span(comparison))
        way = "The direction is the same in all." if comparison.exact else "Others may go the other way."
        way = "So the finding depends on which arises." if depends_on_equilibrium(comparison) else way
        notes.append(
            f"There are several stable outcomes. Across {'them' if comparison.exact else 'those found'}, the change "
            f"runs from {least} to {most}. {way}"
        )
    return notes


def _felt(before: float, after: float) -> str:
    """As the figures beside it read."""
    change = difference(before, after)
    size = points(change)
    return {"better": f"a gain of {size}", "worse": f"a loss of {size}", "same": "no change"}[direction_of(change)]


def mechanism(effect: Effect, is_too_close: bool = False) -> str:
    first, then = (_felt(effect.before.welfare, end.welfare) for end in (effect.unadapted, effect.after))
    if is_too_close:
        return f"A short trial (A/B test) would show {first}; once publishers adapt, it is {TOO_CLOSE}"
    if first == then:
        return f"A short trial (A/B test) would show {first}, which is also the result once publishers adapt"
    return f"A short trial (A/B test) would show {first}; once publishers adapt, there is {then}"


def _losers(old: Sequence[float], new: Sequence[float], names: Sequence[str]) -> list[int]:
    """From the largest loss."""
    losers = (i for i in range(len(names)) if direction(old[i], new[i]) == "worse")
    return sorted(losers, key=lambda i: (round(new[i] - old[i], 9), names[i]))


def to_publishers(scenario: Scenario, before: Outcome | None, after: Outcome, write: Naming = isolated) -> str:
    """ "closes 1 of the 5 publishers (Ada) and costs Bo the most traffic"."""
    names, closed = scenario.publisher_names, closures(before, after)

    def named(some: Sequence[int]) -> str:
        return listed((write(names[i]) for i in some), _MOST_NAMED)

    deed = "closes" if all(after.out[i] > 0.5 for i in closed) else "closes, or leaves with no readers,"
    closing = f"{deed} {len(closed) or 'none'} of the {counted(len(names), 'publisher')}"
    deeds = [f"{closing} ({named(closed)})" if closed else closing]
    if before:
        if opened := closures(after, before):
            deeds.insert(0, f"brings readers to {named(opened)} (with none before)")
        if not (losers := _losers(before.exposure, after.exposure, names)):
            deeds.append("takes traffic from none")
        elif losers[0] not in closed[: _MOST_NAMED - 1]:
            deeds.append(f"costs {named(losers[:1])} the most traffic")
    return listed(deeds)


def losses(scenario: Scenario, before: Outcome, after: Outcome, write: Naming = isolated) -> list[str]:
    """Which publishers and readers lose most, and how much."""

    def told(old: Sequence[float], new: Sequence[float], names: Sequence[str]) -> dict[int, str]:
        return {i: f"{write(names[i])} ({percent(old[i])} to {percent(new[i])})" for i in _losers(old, new, names)}

    publishers = list(told(before.exposure, after.exposure, scenario.publisher_names).values())[:_MOST_NAMED]
    topics = told(before.by_topic, after.by_topic, scenario.topic_names)
    wanted = [text for t, text in topics.items() if scenario.topics[t].demand]
    return [
        *([f"Traffic falls most for {listed(publishers)}."] if publishers else []),
        *(f"Readers lose most on {topic}." for topic in wanted[:1]),
    ]


def shift(names: Iterable[str], changes: Sequence[float], gain: str, loss: str, neither: str) -> str:
    """ "More traffic for A; less for B"."""
    ranked = sorted(zip(changes, names, strict=True), key=lambda pair: -abs(pair[0]))
    up, down = ([name for change, name in ranked if direction_of(change) == kind] for kind in ("better", "worse"))
    parts = [f"{words} {listed(group, 4)}" for words, group in ((gain, up), (loss, down)) if group]
    return capital("; ".join(parts) or neither)
