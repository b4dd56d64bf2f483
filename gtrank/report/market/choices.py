"""A publisher's choice, and a move from one to another, in words that stay short for a page on many topics."""

from collections import Counter
from typing import Literal, NamedTuple

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.documents import choice_names, is_out, joined, split, tactics_of, topics_of
from gtrank.model.scenario import Scenario
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from gtrank.report.drawing.names import Naming

_MOST_NAMED = 3  # topics
Choice = tuple[Scenario, int, int]  # a publisher's position in the scenario, and its choice
Tense = Literal["plain", "present", "past", "state"]


class Verb(NamedTuple):
    """ "invest", "invests" and "investing"."""

    plain: str
    present: str
    ongoing: str


_VERBS = {
    INVEST.name: Verb("invest", "invests", "investing"),
    CUT_CORNERS.name: Verb("cut corners", "cuts corners", "cutting corners"),
    GAME.name: Verb("game the ranker", "games the ranker", "gaming the ranker"),
}
_STOPS_AND_STARTS: dict[Tense, tuple[str, str]] = {
    "plain": ("stop {0.ongoing}", "start to {0.plain}"),
    "present": ("stops {0.ongoing}", "starts to {0.plain}"),
    "past": ("stopped {0.ongoing}", "started to {0.plain}"),
    "state": ("does not {0.plain}", "{0.present}"),
}


def verb(tactic: str, write: Naming = isolated) -> Verb:
    """What those do who use the tactic of this name. A user's own name is quoted: "uses “Clickbait”"."""
    return _VERBS.get(tactic) or Verb(*(f"{use} “{write(tactic)}”" for use in ("use", "uses", "using")))


def has_long_pages(scenario: Scenario) -> bool:
    """Whether a page can cover more topics than its name lists."""
    return scenario.widest > _MOST_NAMED and any(publisher.quality for publisher in scenario.publishers)


def page(scenario: Scenario, publisher: int, choice: int, write: Naming = isolated) -> str:
    """A choice's name; on many topics, "all topics but Sport" or "Health, Travel and 5 more topics (Invest on 2)"."""
    covered = topics_of(scenario, publisher, choice)
    if scenario.publishers[publisher].items or len(covered) <= _MOST_NAMED:
        return write(choice_names(scenario)[publisher][choice])
    used = Counter(tactic.name for tactic in tactics_of(scenario, publisher, choice).values())
    ways = ", ".join(f"{write(name)} on {'each' if count == len(covered) else count}" for name, count in used.items())
    return _many_topics(scenario, covered, write) + (f" ({ways})" if ways else "")


def _many_topics(scenario: Scenario, covered: tuple[int, ...], write: Naming) -> str:
    names = scenario.topic_names
    others = [write(name) for topic, name in enumerate(names) if topic not in covered]
    if len(others) < _MOST_NAMED:
        return f"all topics but {listed(others)}" if others else f"all {len(names)} topics"
    largest = sorted(covered, key=lambda topic: -scenario.topics[topic].demand)
    return f"{listed((write(names[topic]) for topic in largest), _MOST_NAMED)} topics"


def document(scenario: Scenario, publisher: int, choice: int, write: Naming = isolated) -> str:
    """As `page`, without its tactics."""
    return page(scenario, publisher, joined(scenario, publisher, split(scenario, publisher, choice)[0], [0]), write)


def place(scenario: Scenario, publisher: int, choice: int) -> str:
    """ "on Health", or "stays out"."""
    return "stays out" if is_out(scenario, publisher, choice) else f"on {page(scenario, publisher, choice)}"


def covered(scenario: Scenario, publisher: int, choice: int) -> list[str]:
    """The names of a page's topics, as typed."""
    return [scenario.topic_names[topic] for topic in topics_of(scenario, publisher, choice)]


def _topics(names: list[str], write: Naming) -> str:
    return listed(map(write, names), _MOST_NAMED) + (" topics" if len(names) > _MOST_NAMED else "")


def adds_and_drops(old: list[str], new: list[str], verbs: tuple[str, str], write: Naming = isolated) -> str:
    """ "adds Health and drops Sport", from two lists of topics."""
    changes = ([name for name in new if name not in old], [name for name in old if name not in new])
    return ", and ".join(f"{deed} {_topics(names, write)}" for deed, names in zip(verbs, changes, strict=True) if names)


def _ways(scenario: Scenario, publisher: int, choice: int) -> dict[str, str]:
    """The name of the tactic on each topic of a choice, or "" for as usual."""
    used, names = tactics_of(scenario, publisher, choice), scenario.topic_names
    return {names[t]: used[t].name if t in used else "" for t in topics_of(scenario, publisher, choice)}


def change_of_ways(old: Choice, new: Choice, tense: Tense, write: Naming = isolated) -> str:
    """ "stops gaming the ranker and starts to invest", naming the topics of a page on several; empty for no change."""
    before, after = _ways(*old), _ways(*new)
    if new[0].publishers[new[1]].items or max(len(before), len(after)) == 1:
        before, after = ({"": next(iter(ways.values()), "")} for ways in (before, after))
    changed = [topic for topic, way in after.items() if way != before.get(topic, "")]
    deeds = []
    for form, ways in zip(_STOPS_AND_STARTS[tense], (before, after), strict=True):
        for tactic in filter(None, dict.fromkeys(map(ways.get, changed))):
            topics = [topic for topic in changed if topic and ways.get(topic) == tactic]
            where = counted(len(topics), "topic") if len(topics) > 2 else _topics(topics, write)
            deeds.append(form.format(verb(tactic, write)) + (f" on {where}" if topics else ""))
    return together(*(deeds[::-1] if tense == "state" else deeds))


def together(*deeds: str) -> str:
    """Those that are not empty, as one phrase."""
    return (", and " if any(" and " in deed for deed in deeds) else " and ").join(filter(None, deeds))


def ways_taken(scenario: Scenario, publisher: int, choice: int) -> str:
    """ "invests", or "invests on Health"; empty for a page as usual."""
    usual = joined(scenario, publisher, split(scenario, publisher, choice)[0], [0])
    return change_of_ways((scenario, publisher, usual), (scenario, publisher, choice), "state")


def is_told_by_topic(scenario: Scenario, publisher: int) -> bool:
    return has_long_pages(scenario) and not scenario.publishers[publisher].items


def move(
    scenario: Scenario, publisher: int, old: int, new: int, write: Naming = isolated, *, origin: bool = False
) -> str:
    """What a publisher does: "moves to Health", "starts to invest". With `origin`, "moves to Health from Sport"."""
    if is_out(scenario, publisher, new):
        return "leaves the market"
    if is_out(scenario, publisher, old):
        return f"enters with {page(scenario, publisher, new, write)}"
    before, after = (scenario, publisher, old), (scenario, publisher, new)
    step = ""
    if is_told_by_topic(scenario, publisher):
        step = adds_and_drops(covered(*before), covered(*after), ("adds", "drops"), write)
    elif split(*before)[0] != split(*after)[0]:
        step = f"moves to {document(*after, write)}" + (f" from {document(*before, write)}" if origin else "")
    return together(step, change_of_ways(before, after, "present", write)) or f"stays on {page(*after, write)}"


def would_move(scenario: Scenario, publisher: int, old: int, new: int) -> str:
    """ "would leave Sport for Health", "would enter with Health", "would start to invest"."""
    if is_out(scenario, publisher, new):
        return "would leave the market"
    if is_out(scenario, publisher, old):
        return f"would enter with {page(scenario, publisher, new)}"
    before, after = (scenario, publisher, old), (scenario, publisher, new)
    step = ""
    if is_told_by_topic(scenario, publisher):
        step = adds_and_drops(covered(*before), covered(*after), ("add", "drop"))
    elif split(*before)[0] != split(*after)[0]:
        step = f"leave {document(*before)} for {document(*after)}"
    return f"would {together(step, change_of_ways(before, after, 'plain'))}"
