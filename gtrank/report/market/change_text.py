"""Why a result differs from another: who moved, and the two payoffs that decided it."""

from gtrank.analysis.market.change import Cause, Change, Mover, Shown, change_between, is_same_market
from gtrank.analysis.market.compare import Comparison
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.documents import is_out
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import payoff, payoffs, rule_name, setting
from gtrank.report.market import choices, inputs
from gtrank.report.market.equilibria import lottery
from gtrank.report.market.market_text import urge

_RULES: set[Cause] = {"ranker", "randomness", "attention", "answer", "boost", "detection"}
_CAUSES: dict[Cause, str] = {"documents": "possible pages", "answer": "answers", "boost": "boosts", "cost": "costs"}


def explanation(now: Shown, previous: Shown | None, baseline: Shown | None) -> str:
    """Against what was shown before, when that change moved someone; otherwise against `baseline`."""
    last = change_between(previous, now) if previous and is_same_market(previous.scenario, now.scenario) else None
    if last and last.moves_anyone:
        return f"{_since(last)}, {_account(last)}"
    rules = _earlier_rules(baseline, now) if baseline else ""
    overall = change_between(baseline, now) if baseline and (rules or baseline.outcome != now.outcome) else None
    # A step of the slider that moves nobody reads the same as a link to where it ends.
    edit = f"{_since(last)}, {_nobody(last)}." if last and not _is_of_ranker(last) else ""
    if overall is None or (edit and not overall.moves_anyone):
        return f"{_since(last)}, {_account(last)}" if last and last.causes else ""
    return f"{edit} Compared with {rules or 'the worst stable outcome'}, {_account(overall)}".strip()


def of_comparison(comparison: Comparison) -> str:
    """Who chooses differently under the new rules; nothing when either side has no known equilibrium."""
    before, after = Shown.worst_of(comparison.baseline), Shown.worst_of(comparison.policy)
    if not (before and after):
        return ""
    rules = _earlier_rules(before, after) or setting(before.scenario.ranker)
    return f"Compared with {rules}, {_account(change_between(before, after))}"


def _earlier_rules(before: Shown, after: Shown) -> str:
    """Those that have changed since."""
    tactics = ["no tactics"] if after.scenario.tactics and not before.scenario.tactics else []
    return listed([*(old for old, _ in inputs.differences(before.scenario, after.scenario)), *tactics])


def _is_of_ranker(change: Change) -> bool:
    return {*change.causes} <= {"ranker", "randomness"}


def _since(change: Change) -> str:
    old = change.before.scenario.ranker
    if not change.causes:
        return "Compared with what you saw before"
    if _is_of_ranker(change):
        return f"Compared with {rule_name(old)}"
    if change.causes == ("tactics",) and not (change.before.scenario.tactics and change.after.scenario.tactics):
        return "Compared with no tactics" if change.after.scenario.tactics else "With the tactics off"
    if {*change.causes} <= _RULES and (rules := _earlier_rules(change.before, change.after)):
        return f"Compared with {rules}"
    causes = listed(_CAUSES.get(cause, cause) for cause in change.causes)
    return f"After the change of {causes}"


def _nobody(change: Change) -> str:
    if change.after.outcome.strategies:
        return "publishers draw their pages with the same chances"
    return "only publishers that are alike or earn nothing changed places" if change.is_reshuffled else "nobody moved"


def _account(change: Change) -> str:
    """Whole sentences, but for the capital of the first."""
    if not change.moves_anyone:
        if change.is_reshuffled or not change.causes:
            return f"{_nobody(change)}."
        if _is_of_ranker(change):
            return f"{_nobody(change)}: any difference comes from how the ranker shares readers among the same pages."
        return f"{_nobody(change)}: any difference in the figures comes from that change alone."
    comings, switches = _comings(change), _switches(change)
    return f"{comings}; {switches}" if comings and switches else switches or f"{comings}."


def _comings(change: Change) -> str:
    scenario, outcome = change.after.scenario, change.after.outcome
    names, parts = publisher_labels(scenario), [f"{isolated(name)} is gone" for name in change.gone]
    for i in change.joined:
        if outcome.strategies:
            parts.append(f"{names[i]} joined")
        elif is_out(scenario, i, outcome.profile[i]):
            parts.append(f"{names[i]} was added, and stays out since no page would make it a profit")
        elif outcome.payoff[i] > GAIN:
            earns, _ = payoffs(outcome.payoff[i], 0, scenario.reward)
            parts.append(f"{names[i]} joined {choices.place(scenario, i, outcome.profile[i])}, where it earns {earns}")
        else:
            parts.append(f"{names[i]} joined, and earns nothing wherever it goes")
    return listed(parts, 3)


def _switches(change: Change) -> str:
    if change.after.outcome.strategies:
        return _mixing(change) if change.remixed else ""
    if not change.movers:
        return ""
    if change.before.outcome.strategies:
        return f"publishers now settle instead of drawing pages at random. {_told(change, 'stays on')}"
    if change.movers[0].is_first:
        return _told(change, "moved to")
    # Nobody was drawn to where it is now, so the payoffs say why it stays there, and not why it went.
    if change.restless is None:
        return f"another stable outcome is shown, though the earlier one is stable too. {_told(change, 'is on')}"
    trigger = urge(change.after.scenario, change.restless)
    return f"the earlier arrangement does not hold: {trigger}. In this one, {_told(change, 'is on', 1)}"


def _told(change: Change, verb: str, most: int = 2) -> str:
    """The first movers in full, and always one who enters or leaves, if any does; then the others by name."""
    told = list(change.movers[:most])
    if not any(mover.enters or mover.leaves for mover in told):
        told += [mover for mover in change.movers if mover.enters or mover.leaves][:1]
    sentences, rest = [_mover(change, mover, verb) for mover in told], [m for m in change.movers if m not in told]
    has_tactics = change.before.scenario.tactics or change.after.scenario.tactics
    changed = "changed pages or tactics" if has_tactics else "changed pages"
    for deed, others in (
        ("left the market", [mover for mover in rest if mover.leaves]),
        ("entered", [mover for mover in rest if mover.enters]),
        (changed, [mover for mover in rest if not (mover.enters or mover.leaves)]),
    ):
        if others:
            sentences.append(f"{listed((isolated(mover.name) for mover in others), 3)} also {deed}.")
    return " ".join(sentences)


def _mover(change: Change, mover: Mover, verb: str) -> str:
    old = (change.before.scenario, mover.old_publisher, mover.old_choice)
    new = (change.after.scenario, mover.publisher, mover.choice)
    name, left, taken = isolated(mover.name), choices.page(*old), choices.page(*new)
    has_moved, reward = verb == "moved to", change.after.scenario.reward
    then = "then " if has_moved and not mover.is_first else ""
    if mover.leaves:
        deed = f"{name} {then}{'left the market' if has_moved else 'stays out'}"
        if mover.would_earn is None:
            return f"{deed}: it can no longer choose {left}, and no other page would make it a profit."
        income, cost = payoffs(mover.would_earn + mover.would_cost, mover.would_cost, reward)
        return f"{deed}: on {left} it would earn {income} against a cost of {cost}."
    if mover.enters:
        deed = f"{name} {then}{'entered with' if has_moved else verb} {taken}"
        if mover.would_earn is None:
            return f"{deed}, since it no longer has any cost."
        income, cost = payoffs(mover.earns + mover.cost, mover.cost, reward)
        return f"{deed}, where it earns {income} against a cost of {cost}."
    is_by_topic = choices.is_told_by_topic(*old[:2]) and choices.is_told_by_topic(*new[:2])
    ways = choices.change_of_ways(old, new, "past" if has_moved else "state")
    deed = f"{verb} {taken}"
    if ways:
        was, now = choices.document(*old), choices.document(*new)
        deed = ways if was == now else choices.together(f"{verb} {now}", ways)
    if mover.would_earn is None:
        return f"{name} {deed}, since it can no longer choose {left}."
    if mover.earns <= GAIN and mover.traffic <= NOTICEABLE and not mover.would_cost:
        return f"{name} now earns nothing, on {left} or anywhere else."
    if mover.traffic <= NOTICEABLE and not (mover.cost or mover.would_cost):
        return f"{name} {deed}, and wins next to nothing there."
    earns, other = payoffs(mover.earns, mover.would_earn, reward)
    earns += " after costs" if mover.cost or mover.would_cost else ""
    pays = f"{earns}, against {other}" if mover.earns > mover.would_earn + GAIN else f"{earns}, as it would"
    if is_by_topic:
        verbs = ("added", "dropped") if has_moved else ("covers", "leaves out")
        topics = choices.adds_and_drops(choices.covered(*old), choices.covered(*new), verbs)
        deed = choices.together(topics, ways)
    if is_by_topic or ways:
        other_page = f"on {left}" if change.before.outcome.strategies and not is_by_topic else "with its earlier page"
        return f"{name} {then}{deed}; it now earns {pays} {other_page}."
    return f"{name} {then}{deed}, where it now earns {pays} on {left}."


def _mixing(change: Change) -> str:
    scenario, strategies = change.after.scenario, change.after.outcome.strategies or ()
    if not change.before.outcome.strategies:
        reason = f": in the earlier arrangement {urge(scenario, change.restless)}" if change.restless else ""
        return f"publishers now draw their pages at random{reason}."
    traffic = change.after.outcome.exposure
    who = max(range(len(strategies)), key=lambda i: (max(strategies[i]) < 1 - NOTICEABLE, traffic[i]))
    pays = payoff(change.after.outcome.payoff[who], scenario.reward)
    return (
        f"publishers still draw their pages at random, but with other chances. {publisher_labels(scenario)[who]} now "
        f"draws {lottery(scenario, who, strategies[who])}; each pays it {pays} on average, and nothing pays more."
    )
