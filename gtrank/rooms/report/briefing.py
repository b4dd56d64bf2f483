"""The topic game as a student is told it: the rules, her choices, the market's numbers, and how her choice fared."""

import numpy as np

from gtrank.analysis.market.change import causes
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.content.glossary import tip
from gtrank.model.documents import choice_names, is_out
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.names import Naming, topic_labels
from gtrank.report.drawing.words import capital, level, number, payoff, payoff_unit, percent, whole
from gtrank.report.market import inputs, market_text
from gtrank.rooms.records import TopicRound
from gtrank.rooms.rules.standings import POINTS, Play

_MARKET_CHANGES = {"demand": "new demands", "quality": "new qualities", "cost": "new costs", "documents": "new choices"}
_MOST_TOPICS_NAMED = 3
_MOST_CELLS = 400


def changes(old: Scenario, new: Scenario, name: Naming = isolated) -> list[str]:
    """What is different now, as phrases: "softmax at 0.20", "new demands"."""
    market = [_MARKET_CHANGES[cause] for cause in causes(old, new) if cause in _MARKET_CHANGES]
    return [now for _, now in inputs.differences(old, new, name)] + market


def _ranker(scenario: Scenario) -> str:
    ranking = scenario.ranker
    if ranking.is_prp:
        return "The best page on a topic is shown first, and ties split evenly."
    example = f" {market_text.randomness_example(ranking)}" if ranking.randomness_used else ""
    return tip(ranking.name) + example


def news(old: Scenario, new: Scenario) -> str:
    """The changes as sentences, with what a new ranker does. Empty when there are none."""
    if not (found := changes(old, new)):
        return ""
    return f"{capital(listed(found))}." + ("" if old.ranker.is_same_rule(new.ranker) else f" {_ranker(new)}")


def rules(scenario: Scenario, role: int) -> list[str]:
    publisher = scenario.publishers[role]
    lines = [_ranker(scenario), inputs.rules(scenario)]
    if publisher.boost:
        way = "better" if publisher.boost > 0 else "worse"
        lines.append(f"The ranker treats your page as {level(abs(publisher.boost))} {way} than it is.")
    less = ", less its cost" if publisher.may_leave else ""
    return [
        *lines,
        f"Your payoff is what your choice earns on average against one student from each other role{less}. "
        f"It counts {payoff_unit(scenario.reward)}. Students who share your role are not your rivals.",
        f"Your role's best choice in a round scores {POINTS} points, and its worst 0.",
    ]


def choices(scenario: Scenario, role: int) -> list[tuple[str, str]]:
    """Each choice's name, and what there is to know of it."""
    game, topics = game_of(scenario), topic_labels(scenario)

    def note(choice: int) -> str:
        if is_out(scenario, role, choice):
            return "You pay nothing and earn nothing."
        relevance, cost = game.documents[role][choice], game.costs[role][choice]
        if scenario.kind == "single":
            parts = [f"{whole(game.demand[choice])} of readers", f"your quality {number(relevance[choice], 3)}"]
        else:
            best = [topic for topic in (-relevance).argsort(kind="stable") if relevance[topic]]
            served = listed((f"{number(relevance[t], 3)} for {topics[t]}" for t in best), _MOST_TOPICS_NAMED + 1)
            parts = [f"Worth {served}" if best else "Suits no topic"]
        return " · ".join(parts + ([f"costs {payoff(cost)} readers in 100"] if cost else []))

    return [(name, note(choice)) for choice, name in enumerate(choice_names(scenario)[role])]


def numbers(scenario: Scenario, role: int) -> dict[str, object]:
    """The demands and everyone's qualities; in a catalogue, each one's best. `own` is the student's row.

    A large market leaves out her rivals.
    """
    is_whole = len(scenario.publishers) * len(scenario.topics) <= _MOST_CELLS
    shown = range(len(scenario.publishers)) if is_whole else [role]
    rows = [["Share of readers", *map(whole, game_of(scenario).demand)]]
    for index in shown:
        publisher = scenario.publishers[index]
        name = isolated(publisher.name) + (" (you)" if index == role else "")
        rows.append([name, *(number(value, 3) for value in publisher.best)])
    corner = "Best item's worth" if scenario.kind == "catalogue" else "Quality"
    return {"header": [corner, *topic_labels(scenario)], "rows": rows, "own": 1 + shown.index(role)}


def feedback(round_: TopicRound, role: int, play: Play | None, is_late: bool) -> str:
    offers, about = round_.result.offers[role], "about " if round_.result.draws else ""
    best = isolated(round_.choices[role][int(np.argmax(offers))])
    readers = f"Readers' satisfaction was {about}{percent(round_.result.welfare)}."
    if round_.result.draws:
        readers += " These figures are simulated."
    if is_late:
        return f"Round {round_.turn} was played before you joined. {readers}"
    if play is None:
        return f"You sent no choice, so you were left out of this round. {readers}"
    verdict = f"“{best}” would have paid most."
    if max(offers) - min(offers) <= GAIN:
        verdict = "Every choice paid the same."
    elif play.payoff is not None and play.payoff >= max(offers) - GAIN:
        verdict = "Nothing would have paid more."
    return f"You chose “{isolated(play.choice)}” and scored {play.points} of {POINTS}. {verdict} {readers}"
