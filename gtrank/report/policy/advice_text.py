"""Advice in sentences. No other sentence of the desk names a best setting."""

from gtrank.analysis.policy.advice import Advice
from gtrank.analysis.policy.design import Floors
from gtrank.basics.user_text import isolated
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import counted, exact_percent, listed, percent, signed, whole
from gtrank.report.policy import study_text
from gtrank.report.policy.axis_text import in_a_sentence
from gtrank.report.policy.policy_text import sides

_BOLDER = 0.01  # how much more a risky setting must gain on average to be worth a mention


def floors(own: Floors) -> str:
    """ "consistency at least 80%"; empty when there are none."""
    return listed(f"{name} at least {exact_percent(floor)}" for name, floor in vars(own).items() if floor)


def headline(advice: Advice, before: Scenario, write: Naming = isolated) -> str:
    limited = " that meets your floors" * bool(floors(advice.floors))
    if not (advice.pick and advice.test):
        if not advice.design.candidates:
            return "There is no advice: no setting tried has a known equilibrium."
        if advice.before_qualifies:
            fault = "meets your floors" if limited else "differs from them"
            return f"Stay with Before's rules: no other setting tried {fault}."
        return "No setting tried meets your floors, and Before does not either. Lower one, or let other levers move."
    old, new = sides(before, advice.pick.scenario, write)
    return {
        "safe": f"The advice is {new}.",
        "risky": f"Nothing tried{limited} is safe. The best bet is {new}.",
        "keep": f"Stay with {old}: no setting tried{limited} does better on nearby markets. "
        f"If the rules must change, the least harmful is {new}.",
        "forced": f"Before misses your floors, and nothing that meets them does better for readers. The best is {new}.",
        "untested": f"No advice could be tested, since nearby markets have no known equilibrium. One to try is {new}.",
    }[advice.kind]


def evidence(advice: Advice) -> str:
    """How the pick does on the user's own numbers and on fresh markets."""
    if not (advice.pick and advice.test):
        return ""
    own, plan = percent(advice.pick.outcome.welfare), advice.test.plan
    against = f", against {percent(advice.before.welfare)} before" if advice.before else ""
    return (
        f"On your numbers it gives readers {own}{against}. Of {counted(plan.markets, 'fresh market')} "
        f"{study_text.off_by(plan)}, {study_text.tally(advice.test.nearby)}."
    )


def cautions(advice: Advice) -> list[str]:
    """What a safe pick gives up, and the assumptions under which a gain is none."""
    notes, pick = [], advice.finalists[:1]
    if (
        advice.kind == "safe"
        and (bold := max(advice.finalists, key=lambda own: own.mean)).mean > pick[0].mean + _BOLDER
    ):
        notes.append(
            f"A bolder setting averages {signed(bold.mean)}, but puts readers at risk in {whole(bold.risk)} of markets."
        )
    losses = [own for own, way, _ in study_text.flips(advice.variants, "better") if way == "worse"]
    if losses and advice.kind in ("safe", "risky"):
        more = f", and under {counted(len(losses) - 1, 'more assumption')}" * (len(losses) > 1)
        notes.append(f"On your numbers, readers lose by the advice if {losses[0].assumption}{more}.")
    return notes


def method(advice: Advice, scenario: Scenario, write: Naming = isolated) -> str:
    found = advice.design
    moved = listed(in_a_sentence(axis, scenario, write) for axis in found.moved)
    text = (
        f"The design moved {moved}, and tried {'a sample of ' * (not found.is_whole)}{counted(found.tried, 'setting')}"
    )
    if advice.test:
        markets = counted(advice.finalists[0].markets, "nearby market")
        text += f". It chose on {markets}, and tested on others (seed {advice.test.plan.seed})"
    unknown, cut = found.tried - len(found.candidates), sum(not own.complete for own in found.candidates)
    text += f". No equilibrium is known for {unknown} of the settings" * bool(unknown)
    return (
        text + f". For {cut} of the settings the search stopped early, so worse equilibria may exist" * bool(cut) + "."
    )
