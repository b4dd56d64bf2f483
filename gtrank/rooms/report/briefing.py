"""The topic game as a student is told it: the rules, the market's numbers, and how her choice fared."""

import numpy as np

from gtrank.analysis.classroom.two_steps import without_tactics
from gtrank.analysis.market.change import causes
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.content.glossary import tip
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario, Tactic
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.names import Naming, topic_labels
from gtrank.report.drawing.words import capital, exact_percent, level, number, payoff, payoff_unit, percent, whole
from gtrank.report.market import inputs, market_text
from gtrank.rooms.records import TopicRound
from gtrank.rooms.rules.standings import POINTS, Play

_MARKET_CHANGES = {"demand": "new demands", "quality": "new qualities", "cost": "new costs", "documents": "new choices"}
_MOST_CELLS = 400


def changes(old: Scenario, new: Scenario, name: Naming = isolated) -> list[str]:
    """What is different now, as phrases: "softmax at 0.20", "new demands"."""
    market = [_MARKET_CHANGES[cause] for cause in causes(old, new) if cause in _MARKET_CHANGES]
    if any(old.ways(before) != new.ways(now) for before, now in zip(old.publishers, new.publishers, strict=False)):
        market.append("new tactics" if new.tactics else "no tactics")
    return [now for _, now in inputs.differences(old, new, name)] + market


def _ranker(scenario: Scenario) -> str:
    ranking = scenario.ranker
    if ranking.is_prp:
        best = "page that looks best to the ranker" if scenario.has_appeal else "best page on a topic"
        return f"The {best} is shown first, and ties split evenly."
    example = f" {market_text.randomness_example(ranking)}" if ranking.randomness_used else ""
    return tip(ranking.name) + example


def news(old: Scenario, new: Scenario) -> str:
    """The changes as sentences, with what a new ranker does. Empty when there are none."""
    if not (found := changes(old, new)):
        return ""
    return f"{capital(listed(found))}." + ("" if old.ranker.is_same_rule(new.ranker) else f" {_ranker(new)}")


def _tactic(scenario: Scenario, tactic: Tactic, role: int) -> str:
    """What it does to the quality, to what the ranker sees and to the cost, and who may use it."""
    quality = "leaves a page's quality as it is"
    if tactic.quality:
        change, limit = ("raises", "up to 1") if tactic.quality > 0 else ("lowers", "down to 0")
        quality = f"{change} a page's quality by {number(abs(tactic.quality))} ({limit})"
    seen = "The ranker is not fooled by it"
    if appeal := round(tactic.appeal * (1 - scenario.detection), 12):
        seen = f"The ranker treats the page as {number(abs(appeal))} {'better' if appeal > 0 else 'worse'} than it is"
    cost = "costs nothing extra"
    if tactic.cost:
        cost = f"{'costs an extra' if tactic.cost > 0 else 'saves up to'} {payoff(abs(tactic.cost))} readers in 100"
        cost += " on each topic" if scenario.kind in ("several", "any") else ""
    users = [i for i, publisher in enumerate(scenario.publishers) if tactic in scenario.ways(publisher)]
    names = (isolated(scenario.publisher_names[i]) for i in users if i != role)
    who = "Every role" if len(users) == len(scenario.publishers) else "Nobody"
    if 0 < len(users) < len(scenario.publishers):
        who = f"Only {listed([*(['you'] if role in users else []), *names], 5)}"
    return f"“{isolated(tactic.name)}” {quality}. {seen}. It {cost}. {who} may use it."


def rules(scenario: Scenario, role: int) -> list[str]:
    publisher = scenario.publishers[role]
    lines = [_ranker(scenario), inputs.rules(without_tactics(scenario))]
    lines += [_tactic(scenario, tactic, role) for tactic in scenario.tactics]
    if scenario.has_appeal and scenario.detection:
        lines.append(f"The ranker sees through {exact_percent(scenario.detection)} of any gaming, as counted above.")
    if publisher.boost:
        way = "better" if publisher.boost > 0 else "worse"
        lines.append(f"The ranker treats your page as {level(abs(publisher.boost))} {way} than it is.")
    less = ", less its cost" if publisher.may_leave or any(way.cost > 0 for way in scenario.ways(publisher)) else ""
    return [
        *lines,
        f"Your payoff is what your choice earns on average against one student from each other role{less}. "
        f"It counts {payoff_unit(scenario.reward)}. Students who share your role are not your rivals.",
        f"Your role's best choice in a round scores {POINTS} points, and its worst 0.",
    ]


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
    corner += " as usual" if scenario.tactics else ""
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
