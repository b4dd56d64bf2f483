"""Why a result differs from another: who moved, and the two payoffs that decided it."""

from gtrank.analysis.market.change import Change, Mover, Shown, change_between, is_same_market
from gtrank.analysis.market.compare import Comparison
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.basics.user_text import isolated
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import listed, payoffs, setting
from gtrank.report.market.equilibria import lottery
from gtrank.report.market.market_text import urge


def explanation(now: Shown, previous: Shown | None, baseline: Shown | None) -> str:
    """Against what was shown before, when that change moved someone; otherwise against the PRP's worst equilibrium."""
    last = change_between(previous, now) if previous and is_same_market(previous.scenario, now.scenario) else None
    if last and last.moves_anyone:
        return f"{_since(last)}, {_account(last)}"
    is_prp = now.scenario.ranker.is_prp
    overall = change_between(baseline, now) if baseline and not (is_prp and baseline.outcome == now.outcome) else None
    # A step of the slider that moves nobody reads the same as a link to where it ends.
    edit = f"{_since(last)}, {_nobody(last)}." if last and not _is_of_ranker(last) else ""
    if overall is None or (edit and not overall.moves_anyone):
        return f"{_since(last)}, {_account(last)}" if last and last.causes else ""
    return f"{edit} Compared with {'the worst equilibrium' if is_prp else 'the PRP'}, {_account(overall)}".strip()


def of_comparison(comparison: Comparison) -> str:
    """Who chooses differently under the new ranker; nothing when either side has no known equilibrium."""
    before, after = Shown.worst_of(comparison.baseline), Shown.worst_of(comparison.policy)
    if not (before and after):
        return ""
    return f"Compared with {setting(before.scenario.ranker)}, {_account(change_between(before, after))}"


def _is_of_ranker(change: Change) -> bool:
    return {*change.causes} <= {"ranker", "randomness"}


def _since(change: Change) -> str:
    old = change.before.scenario.ranker
    if not change.causes:
        return "Compared with what you saw before"
    if _is_of_ranker(change):
        return f"Compared with {'the PRP' if old.is_prp else setting(old)}"
    causes = listed("possible pages" if cause == "documents" else cause for cause in change.causes)
    return f"After the change of {causes}"


def _nobody(change: Change) -> str:
    return "only idle or identical publishers changed places" if change.is_reshuffled else "nobody moved"


def _account(change: Change) -> str:
    """Whole sentences, but for the capital of the first."""
    if not change.moves_anyone:
        if change.is_reshuffled or not change.causes:
            return f"{_nobody(change)}."
        if _is_of_ranker(change):
            return "nobody moved: any difference comes from how the ranker shares readers among the same pages."
        return "nobody moved: any difference in the figures comes from that change alone."
    comings, switches = _comings(change), _switches(change)
    return f"{comings}; {switches}" if comings and switches else switches or f"{comings}."


def _comings(change: Change) -> str:
    names, outcome = publisher_labels(change.after.scenario), change.after.outcome
    parts = [f"{isolated(name)} is gone" for name in change.gone]
    for i in change.joined:
        if outcome.strategies:
            parts.append(f"{names[i]} joined")
        elif outcome.payoff[i] > GAIN:
            earns, _ = payoffs(outcome.payoff[i], 0)
            parts.append(f"{names[i]} joined on {isolated(outcome.choices[i])}, where it earns {earns}")
        else:
            parts.append(f"{names[i]} joined, and wins nothing wherever it goes")
    return listed(parts, 3)


def _switches(change: Change) -> str:
    if change.after.outcome.strategies:
        return _mixing(change) if change.remixed else ""
    if not change.movers:
        return ""
    if change.before.outcome.strategies:
        return f"publishers now settle instead of drawing pages at random. {_told(change.movers, 'stays on')}"
    if change.movers[0].is_first:
        return _told(change.movers, "moved to")
    # Nobody was drawn to where it is now, so the payoffs say why it stays there, and not why it went.
    if change.restless is None:
        return f"another equilibrium is shown, though the earlier one is stable too. {_told(change.movers, 'is on')}"
    trigger = urge(change.after.scenario, change.restless)
    return f"the earlier arrangement does not hold: {trigger}. In this one, {_told(change.movers, 'is on', 1)}"


def _told(movers: tuple[Mover, ...], verb: str, most: int = 2) -> str:
    sentences = [_mover(mover, verb, verb == "moved to" and not mover.is_first) for mover in movers[:most]]
    if others := [isolated(mover.name) for mover in movers[most:]]:
        sentences.append(f"{listed(others, 3)} also changed pages.")
    return " ".join(sentences)


def _mover(mover: Mover, verb: str, follows: bool) -> str:
    name, left, taken = map(isolated, (mover.name, mover.left, mover.taken))
    if mover.would_earn is None:
        return f"{name} {verb} {taken}, since it can no longer choose {left}."
    if mover.earns <= GAIN:
        return f"{name} is now idle: it wins nothing on {left} or anywhere else."
    if mover.traffic <= NOTICEABLE:
        return f"{name} {verb} {taken}, and wins next to nothing there."
    earns, other = payoffs(mover.earns, mover.would_earn)
    pays = f"{earns} against {other}" if mover.earns > mover.would_earn + GAIN else f"{earns}, as it would"
    return f"{name} {'then ' * follows}{verb} {taken}, where it now earns {pays} on {left}."


def _mixing(change: Change) -> str:
    scenario, strategies = change.after.scenario, change.after.outcome.strategies or ()
    if not change.before.outcome.strategies:
        reason = f": in the earlier arrangement {urge(scenario, change.restless)}" if change.restless else ""
        return f"publishers now draw their pages at random{reason}."
    who = max(range(len(strategies)), key=lambda i: sum(map(bool, strategies[i])))
    pays, _ = payoffs(change.after.outcome.payoff[who], 0)
    return (
        f"publishers still draw their pages at random, but with other chances. {publisher_labels(scenario)[who]} now "
        f"draws {lottery(scenario, who, strategies[who])}; each pays it {pays} on average, and nothing pays more."
    )
