"""A comparison in sentences that stay true whatever the answer."""

from collections.abc import Iterable, Sequence

from gtrank.analysis.market.compare import Comparison, Direction, Effect, closures, direction_of, unread
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, difference, percent, points, setting, signed
from gtrank.report.market.inputs import differences, in_common, short_rules

TOO_CLOSE = "too close to call"
_MOST_NAMED = 3


def sides(before: Scenario, after: Scenario, write: Naming = isolated) -> tuple[str, str]:
    """What sets each side apart: ("no boost for Ada", "a boost of +0.30 for Ada")."""
    if not (pairs := differences(before, after, write)):
        return short_rules(before, write), short_rules(after, write)
    return listed(old for old, _ in pairs), listed(new for _, new in pairs)


def shared_rules(before: Scenario, after: Scenario, write: Naming = isolated) -> str:
    """Every rule that is on, on both sides alike."""
    ranker = "the best result first (PRP)" if after.ranker.is_prp else setting(after.ranker)
    both = [ranker] if before.ranker.is_same_rule(after.ranker) else []
    both += in_common(before, after, write)
    return listed(both, len(both))


def _sides(comparison: Comparison, write: Naming) -> tuple[str, str]:
    return sides(comparison.baseline.scenario, comparison.policy.scenario, write)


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
    return f"{far_from_working(comparison)} {finding(comparison, write)}".lstrip()


def finding(comparison: Comparison, write: Naming = isolated) -> str:
    (old, new), effect = _sides(comparison, write), comparison.effect
    if comparison.is_vacuous:
        return "Before and After have the same rules, so nothing changes."
    if effect is None:
        lacking = (name for name, side in ((old, comparison.baseline), (new, comparison.policy)) if not side.worst)
        return f"The two cannot be compared: no equilibrium is known with {listed(lacking, last='or with')}."
    before, after = percent(effect.before.welfare), percent(effect.after.welfare)
    if comparison.is_too_close:
        return (
            f"It is {TOO_CLOSE}. The worst equilibrium found gives readers {after} with {new} and {before} with "
            f"{old}, but the search stopped early, and its own results lie further apart than that."
        )
    lead = ""
    if not comparison.exact or _varies(comparison):
        lead = f"comparing each side's worst equilibrium{'' if comparison.exact else ' found'}, "
    if (way := direction(effect.before.welfare, effect.after.welfare)) != "same":
        text = f"readers are {way} off with {new} than with {old}: once publishers adapt, their satisfaction goes"
        return capital(f"{lead}{text} from {before} to {after}.")
    if before != after:
        return capital(f"{lead}readers get nearly the same with {new} as with {old}: {after}, against {before}.")
    return capital(f"{lead}it makes no difference to readers: their satisfaction is {after} with {new}, as with {old}.")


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
    notes, cut = [], []
    names = _sides(comparison, isolated) if by_rules else ("Before", "After")
    for name, side in list(zip(names, (comparison.baseline, comparison.policy), strict=True))[comparison.is_vacuous :]:
        rules = name if by_rules else f"{name}'s rules"
        if side.basis == "mixed":
            which = "the worst mixed equilibrium" if side.leading.complete else "one mixed equilibrium; worse may exist"
            lacks = "publishers never settle" if side.pure.complete else "no stable outcome was found"
            notes.append(f"Under {rules} {lacks}, so its figures are averages in {which}.")
        elif side.basis == "none" and side.lower_bound is not None:
            notes.append(
                f"Under {rules}, satisfaction is at least {percent(side.lower_bound)} in any mixed equilibrium."
            )
        elif not side.pure.extremes_exact:
            cut.append(name)
    if cut:
        notes.append(f"The search stopped early for {listed(cut)}, so worse equilibria may exist.")
    if _varies(comparison):
        least, most = (signed(difference(*pair)) for pair in _span(comparison))
        way = "The direction is the same in all." if comparison.exact else "Others may go the other way."
        way = "So the finding depends on which arises." if depends_on_equilibrium(comparison) else way
        notes.append(
            f"There are several equilibria. Across {'them' if comparison.exact else 'those found'}, the change runs "
            f"from {least} to {most}. {way}"
        )
    return notes


def _felt(before: float, after: float) -> str:
    size = points(difference(before, after))
    return {"better": f"a gain of {size}", "worse": f"a loss of {size}", "same": "no change"}[direction(before, after)]


def mechanism(effect: Effect, is_too_close: bool = False) -> str:
    first, then = (_felt(effect.before.welfare, end.welfare) for end in (effect.unadapted, effect.after))
    if is_too_close:
        return f"An A/B test would show {first}; once publishers adapt, it is {TOO_CLOSE}"
    if first == then:
        return f"An A/B test would show {first}, which is also the result once publishers adapt"
    return f"An A/B test would show {first}; once publishers adapt, there is {then}"


def harms(scenario: Scenario, before: Outcome | None, after: Outcome, write: Naming = isolated) -> str:
    """Whom a setting closes, and which publishers and readers lose most."""
    names, closed = [write(name) for name in scenario.publisher_names], closures(before, after)
    deed = "closes" if all(after.out[i] > 0.5 for i in closed) else "closes, or leaves with no readers,"
    text = f"It {deed} {len(closed) or 'none'} of the {counted(len(names), 'publisher')}"
    text += f": {listed((names[i] for i in closed), _MOST_NAMED + 1)}." if closed else "."
    if before is None:
        return text

    def losers(labels: Sequence[str], old: Sequence[float], new: Sequence[float]) -> list[str]:
        ranked = sorted(zip(labels, old, new, strict=True), key=lambda row: (round(row[2] - row[1], 9), row[0]))
        return [f"{name} ({percent(a)} to {percent(b)})" for name, a, b in ranked if direction(a, b) == "worse"]

    publishers = losers(names, before.exposure, after.exposure)[:_MOST_NAMED]
    text += f" Traffic falls most for {listed(publishers)}." if publishers else " No publisher loses traffic."
    wanted = [t for t, topic in enumerate(scenario.topics) if topic.demand]
    topics = losers(
        [write(scenario.topic_names[t]) for t in wanted],
        *([end.by_topic[t] for t in wanted] for end in (before, after)),
    )
    return text + (f" Readers lose most on {topics[0]}." if topics else "")


def shift(names: Iterable[str], changes: Sequence[float], gain: str, loss: str, neither: str) -> str:
    """ "More traffic for A; less for B"."""
    ranked = sorted(zip(changes, names, strict=True), key=lambda pair: -abs(pair[0]))
    up, down = ([name for change, name in ranked if direction_of(change) == kind] for kind in ("better", "worse"))
    parts = [f"{words} {listed(group, 4)}" for words, group in ((gain, up), (loss, down)) if group]
    return capital("; ".join(parts) or neither)
