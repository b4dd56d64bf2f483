"""A study of other markets, and of other assumptions, in sentences."""

from collections.abc import Sequence

from gtrank.analysis.market.compare import Direction
from gtrank.analysis.policy.assumptions import Variant
from gtrank.analysis.policy.study import Share, Study, Trial
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, difference, exact_percent, signed, whole
from gtrank.report.policy.policy_text import direction, sides

_MOST_FLIPS = 2


def interval(share: Share) -> str:
    return f"{whole(share.share)} ({share.low * 100:.0f}–{share.high:.0%})"


def how_often(share: Share) -> str:
    return f"{whole(share.share) if share.count else 'none'} of the reruns"


def tally(trial: Trial) -> str:
    words = {"better": "gain in", "same": "see no difference in", "worse": "lose in"}
    parts = [
        f"{words[name]} {whole(share.share)}" for name, share in trial.shares.items() if name in words and share.count
    ]
    undecided = trial.shares["undecided"]
    if not parts:
        return "the outcome could not be settled"
    unsettled = f", with {whole(undecided.share)} unsettled" if undecided.count else ""
    return f"readers {listed(parts)}{unsettled}; the average is {signed(trial.mean or 0)}"


def nearby(found: Study, subject: str = "The change") -> str:
    off = f"with each number up to {exact_percent(found.plan.uncertainty)} off"
    return f"{subject} was tried in {counted(found.plan.markets, 'rerun')} {off}: {tally(found.nearby)}."


def unrelated(found: Study) -> str:
    return f"Of {counted(found.plan.markets, 'unrelated market')}, {tally(found.unrelated)}." if found.unrelated else ""


def driver(trial: Trial, write: Naming = isolated) -> str:
    if trial.driver is None:
        return "No single input stands out beyond chance."
    label, correlation = trial.driver
    return (
        f"The input that matters most is the {write(mid_sentence(label))}: the higher it is, the "
        f"{'better' if correlation > 0 else 'worse'} the change turns out (rank correlation {correlation:+.2f})."
    )


def partial(found: Study) -> str:
    cut = sum(trial.partial for trial in (found.nearby, found.unrelated) if trial)
    text = f" In {counted(cut, 'market')} a search stopped early, so the change is between the worst outcomes found."
    return text if cut else ""


def basis(found: Study, write: Naming = isolated) -> str:
    plan = found.plan
    old, new = sides(plan.baseline, plan.scenario, write)
    return (
        f"{capital(new)} against {old}, seed {plan.seed}. Each rerun is on a nearby market, in which each demand, "
        f"quality and cost is off by up to {exact_percent(plan.uncertainty)} of itself. Intervals are 95% and cover "
        f"the random draws only.{partial(found)}"
    )


def flips(variants: Sequence[Variant], way: Direction) -> list[tuple[Variant, Direction, tuple[float, float]]]:
    """The variants in which the change does not go `way`: losses, then gains, then neither; exact ones first."""
    found = [
        (variant, direction(*pair), pair) for variant in variants if (pair := variant.ends) and direction(*pair) != way
    ]
    order = ("worse", "better", "same")
    return sorted(found, key=lambda flip: (order.index(flip[1]), not flip[0].complete))


def under_other_assumptions(variants: Sequence[Variant], way: Direction) -> str:
    """Names the assumptions that flip a change which goes `way`."""
    flipped, unknown = flips(variants, way), sum(variant.ends is None for variant in variants)
    doubt = f" Under {counted(unknown, 'other assumption')} no stable outcome is known." if unknown else ""
    if not flipped:
        tried = [variant.assumption for variant in variants if variant.ends]
        others = counted(len(tried), "other assumption")
        none = f"None of the {others} tried (say, that {tried[-1]}) changes the finding." if tried else ""
        return (none + doubt).strip()
    what = {"better": "The proposal's gain", "worse": "The proposal's loss", "same": "No difference"}[way]
    fates = {"better": "turns into a gain", "worse": "turns into a loss", "same": "vanishes"}
    clauses, last = [], None
    for variant, now, (old, new) in flipped[:_MOST_FLIPS]:
        notes = [] if now == "same" else [signed(difference(old, new))]
        notes += [] if variant.complete else ["in a partial search"]
        figures = f" ({', '.join(notes)})" if notes else ""
        fate = "or" if now == last else ("and " if last else "") + fates[now]
        clauses.append(f"{fate} if {variant.assumption}{figures}")
        last = now
    more = len(flipped) - _MOST_FLIPS
    rest = f" It also changes under {counted(more, 'more assumption')}." if more > 0 else ""
    return f"{what} {', '.join(clauses)}.{rest}{doubt}"
