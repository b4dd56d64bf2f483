"""The policy questions: the lever that each is about, what Before is, and the options to set side by side."""

from dataclasses import dataclass
from typing import Literal

from gtrank.analysis.market.compare import rules_key
from gtrank.analysis.policy.added_tactics import is_assumed, with_gaming, without
from gtrank.analysis.policy.axes import MILD, RANKER, REWARD, Axis, levels
from gtrank.analysis.policy.before import Before
from gtrank.model.edits import changed
from gtrank.model.levers import CREDIT, DETECTION, RANDOMNESS, SHARE, boost
from gtrank.model.scenario import Answer, Ranking, Scenario

QuestionKey = Literal["randomise", "own-brand", "prominence", "answers", "pay", "detection"]


@dataclass(frozen=True)
class Question:
    """`start` is where its lever is put in a market that has it off. `example` is a preset's key."""

    key: QuestionKey
    lever: Literal["ranker", "boost", "answer", "reward", "detection"]
    start: float
    example: str
    name: str
    title: str
    summary: str

    def axis(self, favoured: int) -> Axis:
        """What its curve and its map run along."""
        usual: dict[str, Axis] = {
            "ranker": RANDOMNESS,
            "boost": boost(favoured),
            "answer": SHARE,
            "reward": REWARD,
            "detection": DETECTION,
        }
        return usual[self.lever]

    def movable(self, favoured: int) -> tuple[Axis, ...]:
        """What its design moves, until the user ticks other levers."""
        if self.lever == "ranker":
            return RANKER, RANDOMNESS
        return (CREDIT if self.lever == "answer" else self.axis(favoured),)

    def without(self, scenario: Scenario, favoured: int) -> Before:
        """Its lever, off."""
        return {
            "ranker": Before(ranker=Ranking()),
            "boost": Before(boosts=((scenario.publisher_names[favoured], 0.0),)),
            "answer": Before(answer=Answer(fidelity=scenario.answer.fidelity)),
            "reward": Before(reward="satisfaction"),
            "detection": Before(detection=0.0),
        }[self.lever]

    def withdrawn(self, scenario: Scenario, favoured: int) -> Scenario:
        """The scenario with its lever off, and without the tactic that `trial` gave it."""
        off = self.without(scenario, favoured).on(scenario)
        return without(off, lambda tactic: is_assumed(tactic, off)) if self.lever == "detection" else off

    def trial(self, scenario: Scenario, favoured: int) -> Scenario:
        """The scenario with its lever at the starting point. Detection gets gaming to detect, where there is none."""
        if self.lever == "answer" and scenario.answer == Answer():
            scenario = changed(scenario, ("answer", "fidelity"), _FIDELITY)
        if self.lever == "ranker":
            return scenario.under(MILD)
        if self.lever == "detection" and (gamed := with_gaming(scenario)) != scenario:
            return DETECTION.apply(gamed, scenario.detection or self.start)
        return self.axis(favoured).apply(scenario, self.start)

    def asked_of(self, scenario: Scenario, favoured: int) -> Scenario:
        """The scenario itself, when its lever is on already."""
        is_off = rules_key(self.without(scenario, favoured).on(scenario)) == rules_key(scenario)
        return self.trial(scenario, favoured) if is_off else scenario

    def options(self, after: Scenario, favoured: int) -> list[Scenario]:
        """After, among the settings that a reader would ask about next."""
        axis, start = self.movable(favoured)[0], after
        now, values = axis.value(after), levels(axis, 2)
        if self.lever == "ranker" and not after.ranker.randomness_used:
            start = after.with_ranker(randomness=MILD.randomness)
        if self.lever == "boost":
            values = [min(max(round(factor * (now or self.start), 3), -1), 1) for factor in (0.5, 1, 2)]
        found = [after if value == now else axis.apply(start, value) for value in sorted({*values, now})]
        if self.lever == "detection":
            found.append(changed(DETECTION.apply(after, 0), ("reward",), "contribution"))
        return list({rules_key(option): option for option in found}.values())


_FIDELITY = 0.9
QUESTIONS: dict[QuestionKey, Question] = {
    question.key: question
    for question in (
        Question(
            "randomise",
            "ranker",
            MILD.randomness,
            "newsroom",
            "Randomise the ranking",
            "Should this platform randomise its rankings?",
            "Runners-up sometimes get the top place. Does that draw good writers to neglected topics?",
        ),
        Question(
            "own-brand",
            "boost",
            0.3,
            "own-brand",
            "Favour the platform's own brand",
            "What if the platform favours its own brand?",
            "The ranker adds a little to one seller's score. Do shoppers lose, and do rivals close?",
        ),
        Question(
            "prominence",
            "boost",
            0.1,
            "prominence",
            "Give someone prominence",
            "Should one publisher be given prominence?",
            "A duty to rank public media higher. Does it keep an outlet open, or only move traffic?",
        ),
        Question(
            "answers",
            "answer",
            0.4,
            "answers",
            "Answer with AI",
            "What if the platform answers with AI?",
            "Readers stop at the platform's own answer. Who still publishes, with and without credit?",
        ),
        Question(
            "pay",
            "reward",
            REWARD.options.index("contribution"),
            "contribution",
            "Change how publishers are paid",
            "Should publishers be paid another way?",
            "Pay for what readers would miss, and not for clicks. Does that end the copying?",
        ),
        Question(
            "detection",
            "detection",
            0.5,
            "arms-race",
            "Catch those who game the ranker",
            "Is it worth catching those who game the ranker?",
            "Pages made to please the ranker win, and readers pay. How much must it see through to end the race?",
        ),
    )
}


def _boosts_moved(after: Scenario, before: Scenario | None) -> list[float]:
    return [abs(p.boost - (before.publishers[i].boost if before else 0)) for i, p in enumerate(after.publishers)]


def most_boosted(after: Scenario, before: Scenario | None = None) -> int:
    """The publisher whose boost is furthest from what it was `before`, or from 0."""
    moved = _boosts_moved(after, before)
    return moved.index(max(moved))


def raised_by(after: Scenario, before: Scenario | None = None) -> QuestionKey:
    """The question of the first lever that differs from `before`, or without one, of the first that is on.

    Pay for visits says what publishers want, so by itself it raises none.
    """
    old = before or after
    differs: dict[QuestionKey, bool] = {
        "randomise": not after.ranker.is_same_rule(old.ranker if before else Ranking()),
        "answers": after.answer != old.answer if before else after.answer.share > 0,
        "prominence": any(_boosts_moved(after, before)),
        "pay": after.reward != old.reward if before else after.reward == "contribution",
        "detection": after.detection != old.detection if before else after.has_appeal and after.detection > 0,
    }
    return next((key for key, is_raised in differs.items() if is_raised), "randomise")
