"""The topic game beside its theory: what the class gave readers each round, in words and pictures."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.market.solution import Solution, headline
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.chart import Chart, named_table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import difference, payoff, payoffs, percent, points, whole
from gtrank.rooms.records import AnyRound, Record, Room, TopicRound, finished
from gtrank.rooms.report import briefing
from gtrank.rooms.rules import anonymity, standings
from gtrank.solvers.budget import PAGE_EFFORT

_LEADERS = 5


@lru_cache(maxsize=16)
def _solved(scenario: Scenario) -> Solution:
    """With the pages' allowance, so that an export agrees with the projector."""
    return headline(scenario, PAGE_EFFORT)


@dataclass(frozen=True)
class Step:
    """A closed round, the one before it, and the theory of its rules."""

    round: TopicRound
    before: TopicRound | None
    solution: Solution

    @property
    def welfare(self) -> float:
        return self.round.result.welfare

    @property
    def changes(self) -> list[str]:
        return briefing.changes(self.before.scenario, self.round.scenario) if self.before else []

    @property
    def worst(self) -> float | None:
        return self.solution.leading.worst_welfare

    @property
    def best(self) -> float | None:
        return self.solution.leading.best_welfare

    @property
    def is_unique(self) -> bool:
        """Whether all the known equilibria serve readers alike."""
        return self.worst is None or self.best is None or percent(self.worst) == percent(self.best)

    @property
    def is_theory_exact(self) -> bool:
        return self.solution.leading.complete and self.solution.basis != "none" and self.solution.optimum_exact

    @property
    def equilibrium(self) -> str:
        """What to call `worst`."""
        kind = ("mixed " if self.solution.basis == "mixed" else "") + "equilibrium"
        return f"{'' if self.is_unique else 'worst '}{kind}{'' if self.solution.leading.complete else ' found'}"

    @property
    def shown_welfare(self) -> str:
        return ("about " if self.round.result.draws else "") + percent(self.welfare)

    @property
    def shown_optimum(self) -> str:
        return ("" if self.solution.optimum_exact else "at least ") + percent(self.solution.optimum)


def steps(room: Room, solve: Callable[[Scenario], Solution] = _solved) -> list[Step]:
    done = finished(room.topic_rounds)
    return [Step(round_, before, solve(round_.scenario)) for before, round_ in zip((None, *done), done, strict=False)]


def figures(step: Step) -> dict[str, object]:
    """A round's numbers, for an export."""
    changes = briefing.changes(step.before.scenario, step.round.scenario, str) if step.before else []
    return {
        "welfare": step.welfare,
        "margin": step.round.result.margin,
        "simulated_draws": step.round.result.draws,
        "worst_equilibrium": step.worst,
        "best_equilibrium": step.best,
        "optimum": step.solution.optimum,
        "theory_exact": "yes" if step.is_theory_exact else "no",
        "changes": "; ".join(changes),
    }


def summary(step: Step) -> str:
    """The class's welfare against the round before, the equilibrium and the optimum."""
    who = "the class" if any(map(any, step.round.result.counts)) else "nobody moved, so robots"
    opening, trend = f"In round {step.round.turn}", ""
    if step.changes:
        opening += f", with {step.changes[0] if len(step.changes) == 1 else 'new rules'},"
    if step.before:
        change = difference(step.before.result.welfare, step.welfare)
        trend = f", {'up' if change > 0 else 'down'} {points(change)}" if change else ", as before"
    theory = "No equilibrium is known,"
    if step.worst is not None and step.best is not None:
        theory = f"The {step.equilibrium} gives {percent(step.worst)},"
        if not step.is_unique:
            theory = f"Equilibria{'' if step.solution.leading.complete else ' found'} give {percent(step.worst)} to "
            theory += f"{percent(step.best)},"
    return (
        f"{opening} {who} gave readers a satisfaction of {step.shown_welfare}{trend}. "
        f"{theory} and the best possible is {step.shown_optimum}."
    )


def best_responders(round_: TopicRound) -> tuple[int, int]:
    """How many students made a best choice for their role, and how many chose."""
    best = sum(
        count
        for counts, offers in zip(round_.result.counts, round_.result.offers, strict=True)
        for count, is_best in zip(counts, np.array(offers) >= max(offers) - GAIN, strict=True)
        if is_best
    )
    return best, sum(map(sum, round_.result.counts))


def who_moved(step: Step) -> str:
    """The largest shift since the round before, and the largest gain that is still to be had."""
    return " ".join(filter(None, (_shift(step.before, step.round) if step.before else "", _regret(step.round))))


def _shift(old: TopicRound, new: TopicRound) -> str:
    shifts = []
    for role, (before, now) in enumerate(zip(old.result.counts, new.result.counts, strict=True)):
        if any(before) and any(now):
            was, then, total = dict(zip(old.choices[role], before, strict=True)), sum(before), sum(now)
            for name, count in zip(new.choices[role], now, strict=True):
                earlier = was.get(name, 0)
                growth = count / total - earlier / then
                shifts.append((growth, -role, name, f"{count} of {total}", f"{earlier} of {then}"))
    if not shifts:
        return ""
    size, role, name, after, at_first = max(shifts)
    if size <= GAIN:
        return "Every role chose as it did in the round before."
    publisher = isolated(new.scenario.publisher_names[-role])
    return f"{publisher} moved most: {after} chose “{isolated(name)}”, up from {at_first}."


def _regret(round_: TopicRound) -> str:
    losses = [
        (count * (high - offer), -role, choice)
        for role, (counts, offers) in enumerate(zip(round_.result.counts, round_.result.offers, strict=True))
        for high in [max(offers)]
        for choice, (count, offer) in enumerate(zip(counts, offers, strict=True))
        if count and high - offer >= NOTICEABLE
    ]
    if not losses:
        has_moves = any(map(any, round_.result.counts))
        return "No student could have earned noticeably more by choosing otherwise." if has_moves else ""
    _, role, choice = max(losses)
    offers, names = round_.result.offers[-role], round_.choices[-role]
    best = offers.index(max(offers))
    got, could = payoffs(offers[choice], offers[best], round_.scenario.reward)
    return (
        f"{isolated(round_.scenario.publisher_names[-role])} had most to gain: “{isolated(names[choice])}” paid {got}, "
        f"and “{isolated(names[best])}” would have paid {could}."
    )


def basis(step: Step) -> str:
    result = step.round.result
    note = "The class's figures are averages over every way to draw one student from each role."
    if result.draws:
        margin = points(max(math.ceil(result.margin * 1000), 1) / 1000)
        note = (
            f"Payoffs average {result.draws:,} draws of one student from each role, seed {result.seed}. "
            f"Satisfaction takes more draws, and is within {margin} (95% interval)."
        )
    names = zip(step.round.scenario.publisher_names, result.robots, strict=True)
    if robots := [isolated(name) for name, choice in names if choice is not None]:
        note += f" A robot played {listed(robots, 4)}."
    if not step.solution.leading.complete:
        note += " The search for equilibria is not complete, so others may exist."
    return note


def choices(step: Step) -> Chart:
    """Each role's choices, beside what paid best and what the equilibrium has it do."""
    round_, outcome = step.round, step.solution.worst

    def rows(write: Naming) -> list[tuple[str, ...]]:
        found = []
        roles = zip(round_.choices, round_.result.counts, round_.result.offers, strict=True)
        for role, (names, counts, offers) in enumerate(roles):
            made = sorted((choice for choice, count in enumerate(counts) if count), key=lambda choice: -counts[choice])
            chosen = listed((f"{write(names[choice])} ({counts[choice]})" for choice in made), 4)
            if (robot := round_.result.robots[role]) is not None:
                chosen = f"{write(names[robot])} (a robot)"
            top = max(offers)
            best = [write(names[choice]) for choice, offer in enumerate(offers) if offer >= top - GAIN]
            paid = "All alike" if len(best) == len(names) > 1 else listed(best, 3)
            paid += f" ({payoff(top, as_share=True)})" if write is str else f" ({payoff(top)} in 100)"
            theory = []
            if outcome and outcome.strategies:
                drawn = sorted(zip(outcome.strategies[role], names, strict=True), key=lambda pair: -pair[0])
                theory = [listed((f"{write(name)} {whole(chance)}" for chance, name in drawn if chance), 3, "or")]
            elif outcome:
                theory = [write(names[outcome.profile[role]])]
            found.append((write(round_.scenario.publisher_names[role]), chosen, paid, *theory))
        return found

    header = ("Role", "Chose (students)", "Paid best", *([f"In the {step.equilibrium}"] if outcome else []))
    return named_table(f"Who chose what in round {round_.turn}", header, rows)


def leaders(record: Record, rounds: Sequence[AnyRound]) -> Chart:
    """Players with equal points share a place."""
    totals = {n: total for n, total in standings.totals(record, rounds).items() if not record.players[n].removed}
    ordered = list(totals.values())

    def rows(write: Naming) -> list[tuple[object, ...]]:
        first = list(totals.items())[:_LEADERS]
        return [(ordered.index(total) + 1, write(record.room.label(record.players[n])), total) for n, total in first]

    tied = ordered[_LEADERS:].count(ordered[_LEADERS - 1]) if ordered[_LEADERS:] else 0
    more = f" ({tied} more on {ordered[_LEADERS - 1]} points)" if tied else ""
    if any(anonymity.anonymous(record.room, record.players, round_) for round_ in rounds):
        more += ", not counting what was sent without a name"
    return named_table(f"The leaders after {counted(len(rounds), 'round')}{more}", ("Place", "Player", "Points"), rows)
