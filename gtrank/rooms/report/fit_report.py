"""A round beside the logit equilibrium that fits it best, and beside the equilibrium without mistakes."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gtrank.analysis.classroom.noise_fit import Fit, fit
from gtrank.analysis.classroom.two_steps import Parts
from gtrank.basics.arrays import Floats
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.report.drawing.chart import BarRows, Chart, leading, plain_bar
from gtrank.report.drawing.colours import BLUE, ORANGE, PINK
from gtrank.report.drawing.words import number, payoff_unit, percent, whole
from gtrank.rooms.report.topic_report import Step, best_responders

_fitted = lru_cache(maxsize=128)(fit)
_SERIES = (("class", "Class", BLUE), ("logit", "Fit", PINK), ("nash", "Nash", ORANGE))


class Share(NamedTuple):
    """One choice of a role: its students, and its share of the role in the class, the fit and the equilibrium."""

    role: int
    choice: int
    students: int
    shares: dict[str, float]


def fit_of(step: Step) -> Fit | None:
    """For a download. Nothing that closes a round or answers a phone may wait for it."""
    return _fitted(step.round.scenario, step.round.result.counts)


def _in_100(noise: float) -> str:
    return number(100 * noise, 2)


def short(found: Fit | None) -> str:
    """For a table's cell, in readers in 100."""
    if found is None:
        return "no fit"
    if found.verdict in ("noise", "at most"):
        return ("at most " if found.verdict == "at most" else "") + _in_100(found.noise)
    return "no better than dice" if found.verdict == "dice" else found.verdict


def sentence(step: Step, found: Fit | None) -> str:
    if not any(map(any, step.round.result.counts)):
        return ""
    if found is None:
        return "This market has too many combinations to fit the equilibrium with mistakes (logit) to the class."
    if found.verdict == "dice":
        return "The class chose no better than dice: no equilibrium with mistakes fits its moves better than chance."
    if found.verdict == "no mistakes":
        return "The class chose like publishers who make no mistakes: the noise that fits best is 0."
    if found.verdict == "any noise":
        return "Every noise fits the class alike, since its choices are as likely with mistakes as without."
    return (
        f"The class chose like publishers who make mistakes, with a noise of {short(found)} "
        f"{payoff_unit(step.round.scenario.reward)}: a choice that pays that much more is made 2.7 times as often."
    )


def basis(step: Step, found: Fit | None) -> str:
    if found is None or found.verdict == "any noise":
        return ""
    best, moves = best_responders(step.round)
    high = "dice" if found.high == math.inf else _in_100(found.high)
    note = (
        f"The fit is the logit equilibrium that makes the students' {counted(moves, 'move')} most likely, and gives "
        f"readers {percent(found.welfare)}. Noises from {_in_100(found.low)} to {high} fit nearly as well "
        "(95% likelihood interval)."
    )
    if found.reached:
        note += f" The search stopped at a noise of {_in_100(found.reached)}, so a lower one may fit better."
    if best == moves and found.verdict in ("noise", "dice"):
        note += " Yet every student made a best choice against the class as it played, which the fit does not look at."
    return note


def figures(found: Fit | None) -> dict[str, object]:
    """For an export, in the unit of payoffs. An infinite noise is left empty."""
    if found is None:
        return {}
    noises = {"noise": found.noise, "noise_low": found.low, "noise_high": found.high}
    finite = {key: noise for key, noise in noises.items() if noise < math.inf}
    return {"fit": found.verdict, **finite, "log_likelihood": found.log_likelihood, "logit_welfare": found.welfare}


def shares(step: Step, found: Fit | None) -> Iterator[Share]:
    """In the roles that students played, every choice that the class, the fit or the equilibrium makes."""
    nash = step.solution.worst
    for role, counts in enumerate(step.round.result.counts):
        if not any(counts):
            continue
        known: dict[str, Floats] = {"class": np.array(counts) / sum(counts)}
        if found:
            known["logit"] = np.array(found.strategies[role])
        if nash:
            pure = np.arange(len(counts)) == nash.profile[role]
            known["nash"] = np.array(nash.strategies[role] if nash.strategies else pure, dtype=float)
        for choice in np.flatnonzero(np.any([*known.values()], axis=0)).tolist():
            yield Share(role, choice, counts[choice], {key: float(row[choice]) for key, row in known.items()})


def _way(parts: Parts) -> str:
    return "Differs by topic" if parts.is_mixed else parts.tactic or parts.topic


def charts(step: Step, found: Fit | None) -> dict[str, Chart]:
    """The shares by topic and, with tactics, by way. There are none when nobody moved."""
    if not (rows := sorted(shares(step, found), key=lambda row: row.choice)):
        return {}
    scenario = step.round.scenario
    what = {"single": "topic", "catalogue": "item"}.get(scenario.kind, "page")
    drawn = {"by_topic": _chart(step, rows, what, lambda parts: parts.topic)}
    return drawn | ({"by_way": _chart(step, rows, "way", _way)} if scenario.tactics else {})


def _chart(step: Step, rows: list[Share], what: str, label: Callable[[Parts], str]) -> Chart:
    """Each role counts by its students, in the theory too, so that the three can be compared."""
    round_, series = step.round, [entry for entry in _SERIES if entry[0] in rows[0].shares]
    students = [sum(counts) for counts in round_.result.counts]
    totals: dict[str, Floats] = defaultdict(lambda: np.zeros(len(series)))
    for row in rows:
        weight = students[row.role] / sum(students)
        totals[label(round_.parts[row.role][row.choice])] += [weight * row.shares[key] for key, _, _ in series]
    bars = [
        (
            isolated(name),
            [plain_bar(0, x, hue, f"{who} {whole(x)}") for x, (_, who, hue) in zip(total, series, strict=True)],
        )
        for name, total in totals.items()
    ]
    bars, shown = leading(bars, [total.max() for total in totals.values()])
    scale = "Shares of the students who moved, from 0 to 100%."
    scale += " Fit: the equilibrium with mistakes (logit)." if "logit" in rows[0].shares else ""
    scale += f" Nash: the {step.equilibrium}, with no mistakes." if "nash" in rows[0].shares else ""
    columns = {key: [float(total[k]) for total in totals.values()] for k, (key, _, _) in enumerate(series)}
    title = f"Round {round_.turn} beside the theory, by {what}"
    return Chart(title, BarRows(bars, 0, 1, scale, shown), {what: list(totals), **columns})
