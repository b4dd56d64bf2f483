"""A study of other markets, and of other assumptions, in sentences."""

from collections.abc import Sequence

from gtrank.analysis.market.compare import Direction
from gtrank.analysis.policy import added_tactics
from gtrank.analysis.policy.assumptions import ERRING, GAMING, INVESTING, Gap, Variant, noise
from gtrank.analysis.policy.study import Share, Study, Trial
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, difference, exact_percent, number, percent, signed, whole
from gtrank.report.market.inputs import tactic_effects
from gtrank.report.policy.policy_text import direction, sides

_MOST_FLIPS, _MOST_GAPS = 2, 3
GAPS: dict[Gap, str] = {
    "out of reach": "not tested: out of reach",
    "unsettled": "no known stable outcome",
    "stopped early": "partial search",
    "one mixed": "partial: one mixed equilibrium",
}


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
    why = "a search stopped early"
    why += " or gave one mixed equilibrium of perhaps several" if found.plan.scenario.has_appeal else ""
    text = f" In {counted(cut, 'market')} {why}, so the change is between the worst outcomes found."
    return text if cut else ""


def basis(found: Study, write: Naming = isolated) -> str:
    plan = found.plan
    old, new = sides(plan.baseline, plan.scenario, write)
    inputs = "quality, cost and number of a tactic" if plan.scenario.tactics else "quality and cost"
    return (
        f"{capital(new)} against {old}, seed {plan.seed}. Each rerun is on a nearby market, in which each demand, "
        f"{inputs} is off by up to {exact_percent(plan.uncertainty)} of itself. Intervals are 95% and cover "
        f"the random draws only.{partial(found)}"
    )


def flips(variants: Sequence[Variant], way: Direction) -> list[tuple[Variant, Direction, tuple[float, float]]]:
    """The variants in which the change does not go `way`: losses, then gains, then neither; exact ones first."""
    found = [
        (variant, direction(*pair), pair) for variant in variants if (pair := variant.ends) and direction(*pair) != way
    ]
    order = ("worse", "better", "same")
    return sorted(found, key=lambda flip: (order.index(flip[1]), not flip[0].complete))


def size(variant: Variant) -> str:
    """Of the change under an assumption that has a result."""
    assert variant.ends
    return signed(difference(*variant.ends)) + ("" if variant.complete else ", in a partial search")


def under_other_assumptions(variants: Sequence[Variant], way: Direction) -> str:
    """Names the assumptions that flip a change which goes `way`, and then those that could not be fully tested."""
    flipped = flips(variants, way)
    agreeing = [v for v in variants if v not in [variant for variant, *_ in flipped]]
    if flipped:
        return f"{_flipped(flipped, way)} {_gaps(agreeing)}".strip()
    tried = [variant.assumption for variant in variants if variant.complete]
    none = f"The finding is the same if {tried[0]}" if tried else ""
    none += f", and under {counted(len(tried) - 1, 'other assumption')}." if tried[1:] else "." if tried else ""
    return f"{none} {_gaps(agreeing)}".strip()


def _flipped(flipped: Sequence[tuple[Variant, Direction, tuple[float, float]]], way: Direction) -> str:
    what = {"better": "The proposal's gain", "worse": "The proposal's loss", "same": "No difference"}[way]
    fates = {"better": "turns into a gain", "worse": "turns into a loss", "same": "vanishes"}
    clauses, last = [], None
    for variant, now, _ in flipped[:_MOST_FLIPS]:
        figures = "" if now == "same" and variant.complete else f" ({size(variant)})"
        fate = "or" if now == last else ("and " if last else "") + fates[now]
        clauses.append(f"{fate} if {variant.assumption}{figures}")
        last = now
    more = len(flipped) - _MOST_FLIPS
    rest = f" It also changes under {counted(more, 'more assumption')}." if more > 0 else ""
    return f"{what} {', '.join(clauses)}.{rest}"


def _gaps(variants: Sequence[Variant]) -> str:
    def named(some: Sequence[Variant]) -> str:
        if len(some) >= _MOST_GAPS:
            return f"under {counted(len(some), 'other assumption')}"
        return listed((f"if {variant.assumption}" for variant in some), last="or")

    untested, cut = [v for v in variants if not v.ends], [v for v in variants if v.ends and not v.complete]
    told = [
        f"{words} {named(some)}" for words, some in (("no result", untested), ("only a partial result", cut)) if some
    ]
    return f"There is {', and '.join(told)}." if told else ""


def on_investment(variant: Variant, way: Direction) -> str:
    """Empty unless that assumption flips a change which goes `way`."""
    for _, _, (old, new) in flips([variant], way):
        return (
            f"This finding depends on investment: if {variant.assumption}, readers' satisfaction goes from "
            f"{percent(old)} to {percent(new)} ({size(variant)})."
        )
    return ""


def assumed(market: Scenario, variants: Sequence[Variant]) -> str:
    """The numbers behind the assumptions about how publishers behave."""
    told = {
        INVESTING: f"investing has {tactic_effects(added_tactics.investment(market))}",
        GAMING: f"gaming has {tactic_effects(added_tactics.gaming(market))}",
        ERRING: f"mistakes are the logit equilibrium at a noise of {number(100 * noise(market), 3)} readers in 100",
    }
    return f"In these tests, {'; '.join(told[v.assumption] for v in variants if v.assumption in told)}."
