"""The topic game: each student plays a role, and is paid against one student drawn from each other role."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from gtrank.analysis.classroom.mean_matching import check_in_reach, mean_matching
from gtrank.basics.errors import InputError
from gtrank.model.documents import choice_names
from gtrank.model.games import as_listed, game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.rooms.records import TopicResult, TopicRound, TopicSetup

Offers = Sequence[Sequence[float]]
_WHIM = 0.07  # a robot student is e times less likely to make a choice that scores this much lower
_HABIT = 0.2  # the chance that it repeats its last choice without thinking


@lru_cache(maxsize=16)
def check_playable(scenario: Scenario) -> None:
    if scenario.is_wide:
        ways = f", each in one of {scenario.most_ways} ways" if scenario.most_ways > 1 else ""
        raise InputError(
            f"A page here may cover any of {len(scenario.topics)} topics at once{ways}, which gives a student more "
            "choices than a phone can list; allow one topic a page, or use a catalogue."
        )
    check_in_reach(scenario)


def is_same_market(old: Scenario, new: Scenario) -> bool:
    return (old.publisher_names, old.topic_names) == (new.publisher_names, new.topic_names)


def check_follows(old: Scenario, new: Scenario) -> None:
    check_playable(new)
    if not is_same_market(old, new):
        raise InputError(
            "The students have their roles, so the market must keep its publishers and topics, in the same order; "
            "open another room for another market."
        )


def hands(result: TopicResult) -> list[list[int]]:
    """The counts, with a robot's choice in each role that sent none."""
    pairs = zip(result.counts, result.robots, strict=True)
    return [[count + (choice == robot) for choice, count in enumerate(row)] for row, robot in pairs]


def _alone(scenario: Scenario) -> Offers:
    """What each choice pays a publisher that has no rivals."""
    games = (game_of(scenario.model_copy(update={"publishers": (publisher,)})) for publisher in scenario.publishers)
    return [as_listed(game).offers(np.zeros((1, 1), dtype=np.intp), 0)[0].tolist() for game in games]


def followed(last: TopicRound, scenario: Scenario) -> list[list[int | None]]:
    """Each of the last round's choices among today's, by name. One whose tactic is gone is made as usual."""
    found = []
    for names, parts, today in zip(last.choices, last.parts, choice_names(scenario), strict=True):
        number = {name: choice for choice, name in enumerate(today)}
        found.append([number.get(name, number.get(made.topic)) for name, made in zip(names, parts, strict=True)])
    return found


def _carried(last: TopicRound, scenario: Scenario) -> list[list[int]]:
    """The last round's hands in today's choices. A role whose choices are all gone takes its best alone."""
    rows = [[0] * len(names) for names in choice_names(scenario)]
    for row, choices, counts in zip(rows, followed(last, scenario), hands(last.result), strict=True):
        for choice, count in zip(choices, counts, strict=True):
            if choice is not None:
                row[choice] += count
    if not all(map(any, rows)):
        for row, offers in zip(rows, _alone(scenario), strict=True):
            row[int(np.argmax(offers))] += not any(row)
    return rows


def prospects(scenario: Scenario, last: TopicRound | None, seed: int) -> tuple[TopicSetup, Offers]:
    """The robots' choices, and what they go by: each choice's pay under these rules if all play as they last did.

    Of equally good choices a robot takes the one that its role made most often.
    """
    if last is None:
        offers = _alone(scenario)
        before = [[0] * len(row) for row in offers]
    elif last.scenario == scenario:
        before, offers = hands(last.result), last.result.offers
    else:
        before = _carried(last, scenario)
        offers = mean_matching(scenario, before, seed).offers
    best = (np.where(np.array(row) >= max(row) - GAIN, counts, -1) for row, counts in zip(offers, before, strict=True))
    return TopicSetup(stand_ins=tuple(int(row.argmax()) for row in best)), offers


def result(scenario: Scenario, setup: TopicSetup, moves: Iterable[tuple[int, int]], seed: int) -> TopicResult:
    """`moves` holds a (role, choice) for each student who sent one."""
    counts = [[0] * len(names) for names in choice_names(scenario)]
    for role, choice in moves:
        counts[role][choice] += 1
    robots = tuple(None if any(row) else choice for row, choice in zip(counts, setup.stand_ins, strict=True))
    played = TopicResult(counts=tuple(map(tuple, counts)), robots=robots, offers=(), welfare=0.0)
    found = mean_matching(scenario, hands(played), seed)
    simulated = {"draws": found.draws, "seed": seed, "margin": found.margin} if found.draws else {}
    return played.model_copy(update={"offers": found.offers, "welfare": found.welfare, **simulated})


def scores(offers: Sequence[float]) -> list[float]:
    """Each choice's place between a role's worst and best, from 0 to 1. All get 1 when none pays more than another."""
    low, high = min(offers), max(offers)
    return [1.0 if offer >= high - GAIN else (offer - low) / (high - low) for offer in offers]


def rehearsed(offers: Sequence[float], last: int | None, rng: np.random.Generator) -> int:
    """A robot student's choice: out of habit, or a logit response to `offers`."""
    if last is not None and rng.random() < _HABIT:
        return last
    weight = np.exp(np.array(scores(offers)) / _WHIM)
    return int(rng.choice(len(weight), p=weight / weight.sum()))
