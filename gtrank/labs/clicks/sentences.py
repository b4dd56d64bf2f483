"""The lab's results in words. A simulated difference counts only when its 95% interval leaves out zero."""

import math

from gtrank.basics.estimates import Estimate, estimate
from gtrank.labs.clicks.comparison import Comparison, letter
from gtrank.labs.clicks.dataset import Dataset
from gtrank.labs.clicks.effects import Outcomes, effect
from gtrank.labs.clicks.fresh import Fresh
from gtrank.labs.clicks.learning import Learning
from gtrank.labs.clicks.settings import SAFEGUARDS
from gtrank.labs.clicks.users import User

TEAMS = ("current ranker", "candidate")
VISIBLE = 0.01  # the least difference in nDCG that two decimals always show


def verdict(change: Estimate, up: str, level: str, down: str, least: float = VISIBLE) -> str:
    return {1: up, 0: level, -1: down}[change.sign(least)]


def with_margin(value: Estimate, digits: int = 2) -> str:
    """The margin is rounded up, so that a simulated number never looks exact."""
    return f"{value.mean:,.{digits}f} ± {max(math.ceil(value.margin * 10**digits), 1) / 10**digits:.{digits}f}"


def signed(value: Estimate, digits: int = 2) -> str:
    """A change with its sign and margin; no sign when it rounds to 0."""
    mean = round(value.mean, digits) + 0.0
    return "+" * (mean > 0) + with_margin(Estimate(mean, value.margin), digits).replace("± ", "±\N{NO-BREAK SPACE}")


def change_note(change: Estimate, baseline: str) -> str:
    """A key figure's change. It starts with a sign only when the change is clear."""
    return f"{change.mean:+.2f} against {baseline}" if change.sign(VISIBLE) else f"close to {baseline}"


def against_production(result: Learning) -> tuple[Estimate, Estimate]:
    """How far the final ranker, and the lists shown meanwhile, are above the production ranker."""
    return estimate(result.finals - result.production), estimate(result.experiences - result.production_shown)


def served_note(result: Learning) -> str | None:
    """The old ranker is chosen on the training queries, so it can score higher there than on held-out ones."""
    served, held_out = (f"{values.mean():.2f}" for values in (result.production_shown, result.production))
    return f"{served} on the queries users sent" if served != held_out else None


def _queries_behind(result: Learning) -> int:
    """How long the lists shown stay clearly below the old ranker's, from the first query on."""
    behind = [estimate(lists - result.production_shown).sign(VISIBLE) < 0 for lists in result.shown.T]
    return int(result.queries[[*behind, False].index(False)])


def learning_answer(result: Learning, user: User) -> str:
    final, shown = against_production(result)
    ends = verdict(final, "better than", "not clearly different from", "worse than")
    early = _queries_behind(result)
    at_first = f", though clearly worse for the first {early:,} queries" if early else ""
    meanwhile = verdict(
        shown,
        f"better lists on average{at_first}",
        f"lists of about the same quality on average{at_first}",
        "worse lists on average",
    )
    return (
        f"After {result.queries[-1]:,} queries from {user} users the ranker scores {result.final.mean:.2f} out of 1, "
        f"{ends} the old ranker ({result.production.mean():.2f}). Meanwhile users saw {meanwhile}."
    )


def safeguard_names(safeguards: tuple[str, ...]) -> str:
    return " + ".join(SAFEGUARDS[name] for name in safeguards) or "No safeguard"


def safeguards_answer(guarded: Outcomes, free: Outcomes, honest: User, safeguards: tuple[str, ...]) -> str:
    good, bad, start = free[honest].final.mean, free["misleading"].final.mean, free[honest].production.mean()
    if not safeguards:
        return (
            f"With no safeguard, the ranker starts at {start:.2f} out of 1. It ends at {good:.2f} with {honest} users "
            f"and at {bad:.2f} with misleading ones."
        )
    change = effect(guarded, free, honest)
    saves = verdict(change.misled_final, "limits the harm of", "makes no clear difference to", "adds to the harm of")
    costs = verdict(change.honest_final, "helps learning", "has no clear cost", "slows learning")
    subject = f"“{safeguard_names(safeguards)}”" if len(safeguards) == 1 else "This set of safeguards"
    return (
        f"{subject} {saves} misleading clicks: the ranker ends at {guarded['misleading'].final.mean:.2f} out of 1, "
        f"against {bad:.2f} without it. With {honest} users it {costs}: {guarded[honest].final.mean:.2f} "
        f"against {good:.2f}."
    )


def comparison_answer(comparison: Comparison, step: int) -> str:
    """Step 0 is the two rankings; then comes one step a pick, one for the clicks and one for the verdict."""
    places = len(comparison.shown)
    if step == 0:
        return (
            "The current ranker and a candidate each rank the documents for one query. "
            "They take turns to build one list, and the user's clicks pick the winner. Press Next."
        )
    if step <= places:
        return _pick(comparison, step - 1)
    if step == places + 1:
        clicked = ", ".join(map(letter, comparison.shown[comparison.clicked])) or "nothing"
        read = int(comparison.read.sum())
        reads = "reads the whole list" if read == places else f"reads as far as place {read}"
        return f"The user, who sees neither grades nor teams, {reads} and clicks {clicked}."
    current, candidate = comparison.credit
    if current == candidate:
        return f"The clicks are level, {current} to {candidate}, so the ranker stays as it is."
    winner = int(candidate > current)
    ahead = round(comparison.quality[winner], 2) - round(comparison.quality[1 - winner], 2)
    truth = "was indeed better" if ahead > 0 else "was in fact worse" if ahead < 0 else "was about as good as the other"
    moves = "takes a small step toward it" if winner else "stays as it is"
    return (
        f"The {TEAMS[winner]} wins on clicks, {max(current, candidate)} to {min(current, candidate)}, "
        f"so the ranker {moves}. The winner's list {truth}."
    )


def _pick(comparison: Comparison, place: int) -> str:
    team, document = comparison.teams[place], comparison.shown[place]
    why = "has fewer picks, so it" if place % 2 else "wins the coin toss and"
    which = "first choice" if comparison.rankings[team, 0] == document else "best document not yet in the list"
    return f"Place {place + 1}: the {TEAMS[team]} {why} adds {letter(document)}, its {which}."


def fresh_answer(result: Fresh, share: float) -> str:
    def gain(clicks: Estimate) -> str:
        change = Estimate(clicks.mean - result.never, clicks.margin)
        size = f"{abs(change.mean):,.0f}"
        unit = "click" if size == "1" else "clicks"
        return verdict(change, f"gains {size} {unit}", "makes no clear difference", f"loses {size} {unit}", 0.5)

    rule = (
        f"Exploring {chance(share)} of the time"
        if share
        else "With no share set aside, just showing whichever document looks better so far"
    )
    return (
        f"Keeping the old document on top earns {result.never:,.0f} clicks in {result.queries[-1]:,} queries. "
        f"{rule} {gain(result.fixed_share)}, and Thompson sampling {gain(result.thompson)}."
    )


def chance(value: float) -> str:
    """A chance in whole per cent that never rounds to certainty."""
    return "under 1%" if 0 < value < 0.01 else "over 99%" if 0.99 < value < 1 - 1e-12 else f"{value:.0%}"


def describe(data: Dataset) -> str:
    features = data.features.shape[1]
    return (
        f"{data.name}: {len(data.sizes):,} queries, {len(data.grades):,} documents, "
        f"{features:,} usable feature{'s' * (features > 1)}, grades 0 to {data.top_grade}"
    )
