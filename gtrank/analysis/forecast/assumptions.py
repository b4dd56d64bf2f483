"""The same comparison under other assumptions."""

from dataclasses import dataclass, replace
from typing import Literal

from gtrank.analysis.forecast.nearby import Spread, spread
from gtrank.analysis.forecast.remedies import Comparison, leaders
from gtrank.model.forecast.entry import Market
from gtrank.solvers.budget import Progress, silent

Assumption = Literal["answer_share", "cut", "answer_fidelity", "theta"]
CUT = 0.1


@dataclass(frozen=True, eq=False)
class Variant:
    """`spread` is that of the change with no remedy, and `leaders` the best of the comparison's options."""

    assumption: Assumption
    value: float
    spread: Spread
    leaders: tuple[int, ...]


def _variant(comparison: Comparison, assumption: Assumption, value: float) -> Variant:
    table, plan = comparison.table, comparison.plan
    change = plan.change if assumption == "cut" else plan.change.model_copy(update={assumption: value})
    spreads = []
    for option in comparison.options:
        remedy, known = option.forecast.remedy, option.spread
        if assumption in ("theta", "answer_fidelity"):  # these affect only readers
            spreads.append(replace(known, readers=Market(table, change, remedy).readers(known.is_open)))
        else:
            cut = value if assumption == "cut" else 0.0
            spreads.append(spread(table, plan.model_copy(update={"change": change}), remedy, cut))
    return Variant(assumption, value, spreads[0], leaders(spreads, plan.aim))


def variants(comparison: Comparison, progress: Progress = silent) -> tuple[Variant, ...]:
    change, tried = comparison.plan.change, list[tuple[Assumption, float]]()
    if share := change.answer_share:
        tried += [("answer_share", other) for step in (-0.1, 0.1) if 0 < (other := round(share + step, 9)) <= 1]
        tried += [("answer_fidelity", round(0.8 * change.answer_fidelity, 9))] if change.answer_fidelity else []
    tried.append(("cut", CUT))
    tried += [("theta", theta) for theta in (2.0, 8.0) if theta != change.theta]
    found = []
    for done, (assumption, value) in enumerate(tried):
        progress(done / len(tried))
        found.append(_variant(comparison, assumption, value))
    return tuple(found)
