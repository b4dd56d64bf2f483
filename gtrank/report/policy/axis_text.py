"""Axes and tipping points in words."""

from collections.abc import Sequence
from itertools import pairwise

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.policy.axes import RANKER, Axis, Menu, is_continuous
from gtrank.analysis.policy.tipping import Curve, Tip
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.model.levers import RANDOMNESS, Lever
from gtrank.model.payoffs import REWARDS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, exact_percent, percent, ranker_name
from gtrank.report.market import choices
from gtrank.report.market.inputs import lever_name, lever_value
from gtrank.report.policy.tactic_use import is_gamed

_MOST_MOVES = 3
_NOUNS = {
    "share": "the answers' share of readers",
    "fidelity": "the answers' quality",
    "credit": "the pay to sources (credit)",
    "positions": "the length of the list",
}
_IDLE = {"randomness": "this ranker ignores randomness", "detection": "nobody can game the ranker"}


def axis_name(axis: Axis, scenario: Scenario, write: Naming = isolated) -> str:
    if isinstance(axis, Menu):
        return "Ranker" if axis == RANKER else "What publishers are paid for"
    return lever_name(axis, scenario, write)


def in_a_sentence(axis: Axis, scenario: Scenario, write: Naming = isolated) -> str:
    """ "the boost for House Brand"."""
    name = axis_name(axis, scenario, write)
    return _NOUNS.get(axis.key) or ("" if name.startswith("What") else "the ") + mid_sentence(name)


def axis_value(axis: Axis, value: float) -> str:
    if isinstance(axis, Lever):
        return lever_value(axis, value)
    option = axis.options[round(value)]
    if axis != RANKER:
        return capital(REWARDS[option].paid_for)
    return capital(ranker_name(option) if option == "prp" else option)


def moves(scenario: Scenario, old: Outcome, new: Outcome, movers: Sequence[int], write: Naming = isolated) -> str:
    """ "GadgetLab leaves the market and House Brand moves to Garden from Fashion". Exits come first."""

    def move(i: int) -> str:
        return choices.move(scenario, i, old.profile[i], new.profile[i], write, origin=True)

    order = sorted(movers, key=lambda i: (old.out[i] - new.out[i] if new.out[i] else 1 - old.out[i], -old.exposure[i]))
    is_cut = len(order) > _MOST_MOVES
    told = [f"{write(scenario.publisher_names[i])} {move(i)}" for i in order[: _MOST_MOVES - is_cut]]
    told += [f"{len(order) - len(told)} other publishers change"] if is_cut else []
    return "; ".join(told) if told[2:] or scenario.kind == "any" or scenario.tactics else listed(told)


def what_tips(scenario: Scenario, tip: Tip, write: Naming = isolated) -> str:
    old, new = tip.low.found.outcome, tip.high.found.outcome
    if tip.movers and old and new:
        return moves(scenario, old, new, tip.movers, write)
    event = "Publishers begin to settle" if tip.high.found.basis == "pure" else "Publishers no longer settle"
    is_over = old and new and is_gamed(scenario, old) and not is_gamed(scenario, new)
    return f"{event}, and the gaming ends" if is_over else event


def where(axis: Axis, tip: Tip) -> str:
    return f"{axis_value(axis, tip.low.value)} to {axis_value(axis, tip.high.value)}"


def _plainly(axis: Axis, tip: Tip) -> str:
    return " to ".join(map(exact_percent, tip.ends)) if is_continuous(axis) else where(axis, tip)


def leading(curve: Curve, before: Scenario, after: Scenario) -> list[Tip]:
    """The tipping points that matter most first: those between Before and After, then entries and exits."""
    low, high = sorted(map(curve.axis.value, (before, after)))
    return sorted(curve.tips, key=lambda t: (t.high.value > low and t.low.value < high, t.weight), reverse=True)


def finding(curve: Curve, before: Scenario, after: Scenario, write: Naming = isolated) -> str:
    axis, scenario = curve.axis, curve.scenario
    name = in_a_sentence(axis, scenario, write)
    if isinstance(axis, Lever) and not axis.has_effect(scenario):
        why = _IDLE.get(axis.key, "nobody stops at the platform's answer")
        return f"{capital(name)} changes nothing, since {why}."
    if curve.tips:
        tip = leading(curve, before, after)[0]
        old, new = tip.low.found.worst_welfare or 0, tip.high.found.worst_welfare or 0
        event = what_tips(scenario, tip, write)
        felt = f"Readers' satisfaction goes from {percent(old)} to {percent(new)}."
        felt = "Readers feel no difference." if abs(tip.jump) < NOTICEABLE else felt
        more = f" That is one of {counted(len(curve.tips), 'tipping point')} found." if len(curve.tips) > 1 else ""
        effect = f"{event}. {felt}" if tip.movers else f"{event.lower()}."
        if not tip.movers and tip.low.found.outcome and tip.high.found.outcome:
            effect += f" Readers' satisfaction goes from {percent(old)} to {percent(new)}, on average."
        return f"As {name} rises from {_plainly(axis, tip)}, {effect}{more}"
    settled = [level for level in curve.levels if level.found.outcome]
    known = [level.found.worst_welfare for level in settled if level.found.worst_welfare is not None]
    if not known:
        return f"No stable outcome is known, whatever {name} is."
    low, high = percent(min(known)), percent(max(known))
    span = f"stays at {low}" if low == high else f"runs from {low} to {high}"
    if isinstance(axis, Menu):
        return f"With {name}, readers' satisfaction {span}."
    why = "Nobody switches."
    if not all(level.found.extremes_exact for level in curve.levels):
        why = "No tipping point is known for certain."
        steps = [Tip(*pair, ()) for pair in pairwise(settled)]
        if steps and low != high:
            steepest = max(
                steps, key=lambda step: abs((step.high.found.worst_welfare or 0) - (step.low.found.worst_welfare or 0))
            )
            why = f"It changes most from {_plainly(axis, steepest)}. {why}"
    return f"Over the whole range of {name}, readers' satisfaction {span}. {why}"


def method(curve: Curve) -> str:
    """How the levels were chosen, and what the marks mean."""
    notes, bases = [], {level.found.basis for level in curve.levels}
    if curve.axis == RANDOMNESS:
        notes.append(f"The ranker is {ranker_name(curve.scenario.ranker.name)}.")
    if is_continuous(curve.axis):
        notes.append(
            f"Levels were tried every {axis_value(curve.axis, curve.step).lstrip('+')}, then more finely around "
            "tipping points; one that comes and goes between two levels would be missed."
        )
    if "mixed" in bases:
        notes.append("Squares mark a mixed equilibrium, where no stable outcome is known.")
    if any(level.found.basis == "mixed" and not level.found.extremes_exact for level in curve.levels):
        notes.append("Worse mixed ones may exist.")
    if "lower bound" in bases:
        notes.append("Triangles mark a lower bound on every mixed equilibrium, where none is known.")
    if "none" in bases:
        notes.append("In a gap no stable outcome is known, and the market is too large to seek a mixed equilibrium.")
    if any(level.found.basis == "pure" and not level.found.extremes_exact for level in curve.levels):
        notes.append("At open circles the search stopped early, so worse stable outcomes may exist.")
    return " ".join(notes)
