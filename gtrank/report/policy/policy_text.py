"""A comparison, a design and a study in sentences that stay true whatever the answer."""

from collections.abc import Iterable, Sequence

from gtrank.analysis.market.compare import Comparison, Effect, Verdict, verdict_of
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.assessment import Assessment
from gtrank.analysis.policy.design import Design, Floors, Scan, Switch
from gtrank.analysis.policy.study import Share, Study, Trial
from gtrank.basics.user_text import isolated
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import (
    capital,
    counted,
    difference,
    level,
    listed,
    number,
    percent,
    points,
    ranker_name,
    setting,
    signed,
    whole,
)


def _name(solution: Solution) -> str:
    return setting(solution.scenario.ranker)


def is_vacuous(comparison: Comparison) -> bool:
    return comparison.baseline.scenario.ranker.is_same_rule(comparison.policy.scenario.ranker)


def finding(comparison: Comparison) -> str:
    old, new, effect = _name(comparison.baseline), _name(comparison.policy), comparison.effect
    if is_vacuous(comparison):
        return f"{capital(new)} is the same rule as {old if old != new else 'the baseline'}, so nothing changes."
    if effect is None:
        lacking = listed(_name(side) for side in (comparison.baseline, comparison.policy) if not side.worst)
        return f"{capital(new)} cannot be compared with {old}: no equilibrium is known under {lacking}."
    before, after = percent(effect.before.welfare), percent(effect.after.welfare)
    span = comparison.span
    case = "the worst equilibria found" if not comparison.exact else "the worst case" if span and _varies(span) else ""
    lead = f"In {case}, {new}" if case else capital(new)
    if _verdict(effect) == "same" and before != after:
        return f"{lead} makes next to no difference to readers: {after} satisfaction, against {before} under {old}."
    if _verdict(effect) == "same":
        return f"{lead} makes no difference to readers: their satisfaction is {after}, as under {old}."
    return (
        f"{lead} leaves readers {_verdict(effect)} off than {old}: "
        f"once publishers adapt, their satisfaction goes from {before} to {after}."
    )


def _verdict(effect: Effect) -> Verdict:
    """No gain or loss is claimed between two figures that read the same."""
    return verdict_of(effect.change) if difference(effect.before.welfare, effect.after.welfare) else "same"


def _varies(span: tuple[float, float]) -> bool:
    return span[1] - span[0] >= NOTICEABLE


def qualifications(comparison: Comparison) -> list[str]:
    """What a reader must know before quoting the finding."""
    notes = []
    for side in (comparison.baseline, comparison.policy)[is_vacuous(comparison) :]:
        if side.basis == "mixed":
            which = "the worst mixed equilibrium" if side.leading.complete else "one mixed equilibrium; worse may exist"
            lacks = "publishers never settle" if side.pure.complete else "no pure equilibrium was found"
            notes.append(f"Under {_name(side)} {lacks}, so its figures are averages in {which}.")
        elif side.basis == "none" and side.coarse_correlated:
            floor = percent(side.coarse_correlated.worst_welfare)
            notes.append(f"Under {_name(side)}, satisfaction is at least {floor} in any mixed equilibrium.")
        elif not side.pure.complete:
            notes.append(f"The search under {_name(side)} stopped early, so worse equilibria may exist.")
    if (span := comparison.span) and _varies(span) and not is_vacuous(comparison):
        ends = {verdict_of(end) for end in span}
        direction = "The direction is the same in all." if len(ends) == 1 else "So the finding depends on which arises."
        old, new = comparison.baseline.leading, comparison.policy.leading
        least = difference(old.best_welfare or 0, new.worst_welfare or 0)
        most = difference(old.worst_welfare or 0, new.best_welfare or 0)
        notes.append(
            f"There are several equilibria. Across {'them' if comparison.exact else 'those found'}, the change runs "
            f"from {signed(least)} to {signed(most)}. {direction}"
        )
    return notes


def mechanism(effect: Effect) -> str:
    def act(before: Outcome, after: Outcome) -> str:
        change = difference(before.welfare, after.welfare)
        return {"better": f"adds {points(change)}", "worse": f"costs {points(change)}", "same": "changes nothing"}[
            verdict_of(change)
        ]

    first, then = act(effect.before, effect.unadapted), act(effect.unadapted, effect.after)
    return f"At first the new ranker {first}; publishers' response then {then}"


def shift(names: Iterable[str], changes: Sequence[float], gain: str, loss: str, neither: str) -> str:
    """ "More traffic for A; less for B"."""
    ranked = sorted(zip(changes, names, strict=True), key=lambda pair: -abs(pair[0]))
    up, down = ([name for change, name in ranked if verdict_of(change) == kind] for kind in ("better", "worse"))
    parts = [f"{words} {listed(group, 4)}" for words, group in ((gain, up), (loss, down)) if group]
    return capital("; ".join(parts) or neither)


def advice(found: Design) -> str:
    floors = "" if found.floors == Floors() else " that meets your floors"
    doubt = f" {counted(found.unsettled, 'setting')} could not be searched in full, and might do better."
    doubt *= bool(found.unsettled)
    if found.advice is None and floors:
        return f"No setting with a pure equilibrium is known to meet your floors. Lower one of them.{doubt}"
    if found.advice is None:
        return f"No setting is known to have a pure equilibrium.{doubt}"
    welfare, name = percent(found.advice.outcome.welfare), setting(found.advice.ranking)
    if found.advice.ranking.name == "prp":
        return f"The PRP is already best here: no setting{floors} beats its satisfaction of {welfare}.{doubt}"
    if found.prp.worst_welfare is None:
        against = "while the PRP has no known pure equilibrium"
    else:
        against = f"against {'at most ' * (not found.prp.complete)}{percent(found.prp.worst_welfare)} under the PRP"
        against += ", which misses your floors" * bool(found.prp.worst and not found.floors.allow(found.prp.worst))
    result = f"Readers' satisfaction in its worst equilibrium is {welfare}, {against}."
    return f"On this market the advised setting is {name}. {result}{doubt}"


def margin(found: Design) -> str:
    """Why the advice is not simply the peak."""
    if not (found.advice and found.peak) or found.advice.ranking.name == "prp":
        return ""
    peak = f"The very best is {setting(found.peak.ranking)}, with {percent(found.peak.outcome.welfare)}"
    peak += "." if found.peak.ranking.name == found.advice.ranking.name else ", but its good range is no wider."
    peak = "" if found.peak.ranking == found.advice.ranking else peak
    if found.good_range is None:
        return f"It has no dial to get wrong. {peak}".strip()
    low, high = map(level, found.good_range)
    if low == high:
        return f"It is a knife edge: the neighbouring levels that were tried do worse or miss a floor. {peak}".strip()
    return (
        f"Every level tried from {low} to {high} comes within half a point of the best, and the advice is the middle "
        f"of that range. {peak}"
    ).strip()


def switch_row(scenario: Scenario, switch: Switch, write: Naming) -> tuple[str, str, str]:
    """Where, who, and what it does to welfare."""
    before, after = switch.before.worst, switch.after.worst
    where = f"{switch.before.randomness:.3f} to {switch.after.randomness:.3f}"
    if not (before and after):
        who = "A pure equilibrium appears" if after else "The last pure equilibrium disappears"
    else:
        names = scenario.publisher_names
        who = "; ".join(
            f"{write(names[i])} from {write(before.choices[i])} to {write(after.choices[i])}" for i in switch.movers
        )
    return where, who, " → ".join(percent(end.welfare) if end else "none" for end in (before, after))


def scan_note(scan: Scan) -> str:
    if not RANKERS[scan.ranker].is_dial:
        return f"{capital(ranker_name(scan.ranker))} has no dial, so it has no switch points."
    note = f"Levels were tried every {number(scan.step)}"
    if scan.step > 0.001:
        note += ", then more finely around each switch; one that comes and goes between two such levels would be missed"
    return note + "." + " Levels whose search stopped early are left out." * any(not p.complete for p in scan.points)


def interval(share: Share) -> str:
    return f"{whole(share.share)} ({share.low * 100:.0f}–{share.high:.0%})"


def _tally(trial: Trial) -> str:
    words = {"better": "gain in", "same": "see no difference in", "worse": "lose in"}
    parts = [
        f"{words[name]} {whole(share.share)}" for name, share in trial.shares.items() if name in words and share.count
    ]
    undecided = trial.shares["undecided"]
    if not parts:
        return "the outcome could not be settled"
    unsettled = f", with {whole(undecided.share)} unsettled" * bool(undecided.count)
    return f"readers {listed(parts)}{unsettled}; over all of them the average is {signed(trial.mean or 0)}"


def holds_up(found: Study) -> str:
    plan = found.plan
    return (
        f"Of {counted(plan.markets, 'market')} near this one, {_tally(found.nearby)}. "
        f"Of {counted(plan.markets, 'unrelated one')}, {_tally(found.unrelated)}."
    )


def advice_check(found: Study) -> str:
    plan = found.plan
    return (
        f"That advice is tuned to these very inputs. Of {counted(plan.markets, 'market')} with inputs up to "
        f"{number(100 * plan.uncertainty)}% off (seed {plan.seed}), {_tally(found.nearby)}. "
        f"Each share is good to about ±{100 / plan.markets**0.5:.0f} points."
    )


def steadiness(comparison: Comparison, found: Study) -> str:
    """Whether the finding survives errors in the inputs; nothing when there is no finding."""
    if comparison.effect is None:
        return ""
    agree = found.nearby.shares[_verdict(comparison.effect)]
    if found.nearby.shares["undecided"].share > 0.2:
        return "Too many nearby markets are unsettled to say whether the finding holds up."
    judgement = "holds up" if agree.low >= 0.8 else "usually holds" if agree.low > 0.5 else "is not safe"
    return f"The finding {judgement} if the inputs are off by up to {number(100 * found.plan.uncertainty)}%."


def driver(trial: Trial, write: Naming = isolated) -> str:
    if trial.driver is None:
        return "No single input stands out beyond chance."
    label, correlation = trial.driver
    return (
        f"The input that matters most is the {write(label[0].lower() + label[1:])}: the higher it is, the "
        f"{'better' if correlation > 0 else 'worse'} the change turns out (rank correlation {correlation:+.2f})."
    )


def study_basis(found: Study) -> str:
    plan = found.plan
    return (
        f"{capital(setting(plan.scenario.ranker))} against {setting(plan.baseline)}, seed {plan.seed}. "
        f"In a nearby market every input is off by up to {number(100 * plan.uncertainty)}% of itself. "
        "Intervals are 95% and cover the random draws only."
    )


def subject(assessment: Assessment) -> str:
    """Why the brief assesses this ranker, when it is not the user's own."""
    if not assessment.given.ranker.is_prp:
        return ""
    ranking = assessment.comparison.policy.scenario.ranker
    advised = assessment.design and assessment.design.advice and assessment.design.advice.ranking == ranking
    why = "the advised setting for this market" if advised else "as an example of mild randomness"
    return f"The scenario's own ranker is the PRP, so this assesses {setting(ranking)}, {why}."
