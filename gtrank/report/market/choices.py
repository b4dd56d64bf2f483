"""A publisher's choice, and a move from one to another, in words that stay short for a page on many topics."""

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.documents import choice_names, is_out, topics_of
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming

_MOST_NAMED = 3  # topics


def has_long_pages(scenario: Scenario) -> bool:
    """Whether a page can cover more topics than its name lists."""
    return scenario.widest > _MOST_NAMED and any(publisher.quality for publisher in scenario.publishers)


def page(scenario: Scenario, publisher: int, choice: int, write: Naming = isolated) -> str:
    """A choice's name; on many topics, "all topics but Sport" or "Health, Travel and 5 more topics"."""
    covered = topics_of(scenario, publisher, choice)
    if scenario.publishers[publisher].items or len(covered) <= _MOST_NAMED:
        return write(choice_names(scenario)[publisher][choice])
    names = scenario.topic_names
    others = [write(name) for topic, name in enumerate(names) if topic not in covered]
    if len(others) < _MOST_NAMED:
        return f"all topics but {listed(others)}" if others else f"all {len(names)} topics"
    largest = sorted(covered, key=lambda topic: -scenario.topics[topic].demand)
    return f"{listed((write(names[topic]) for topic in largest), _MOST_NAMED)} topics"


def place(scenario: Scenario, publisher: int, choice: int) -> str:
    """ "on Health", or "stays out"."""
    return "stays out" if is_out(scenario, publisher, choice) else f"on {page(scenario, publisher, choice)}"


def covered(scenario: Scenario, publisher: int, choice: int) -> list[str]:
    """The names of a page's topics, as typed."""
    return [scenario.topic_names[topic] for topic in topics_of(scenario, publisher, choice)]


def adds_and_drops(old: list[str], new: list[str], verbs: tuple[str, str], write: Naming = isolated) -> str:
    """ "adds Health and drops Sport", from two lists of topics."""
    changes = ([name for name in new if name not in old], [name for name in old if name not in new])
    return ", and ".join(
        f"{verb} {listed(map(write, names), _MOST_NAMED)}{' topics' if len(names) > _MOST_NAMED else ''}"
        for verb, names in zip(verbs, changes, strict=True)
        if names
    )


def is_told_by_topic(scenario: Scenario, publisher: int) -> bool:
    return has_long_pages(scenario) and not scenario.publishers[publisher].items


def move(
    scenario: Scenario, publisher: int, old: int, new: int, write: Naming = isolated, *, origin: bool = False
) -> str:
    """What a publisher does: "moves to Health", "leaves the market". With `origin`, "moves to Health from Sport"."""
    if is_out(scenario, publisher, new):
        return "leaves the market"
    if is_out(scenario, publisher, old):
        return f"enters with {page(scenario, publisher, new, write)}"
    if is_told_by_topic(scenario, publisher):
        before, after = (covered(scenario, publisher, choice) for choice in (old, new))
        return adds_and_drops(before, after, ("adds", "drops"), write)
    source = f" from {page(scenario, publisher, old, write)}" if origin else ""
    return f"moves to {page(scenario, publisher, new, write)}{source}"


def would_move(scenario: Scenario, publisher: int, old: int, new: int) -> str:
    """ "would leave Sport for Health", "would enter with Health"."""
    if is_out(scenario, publisher, new):
        return "would leave the market"
    if is_out(scenario, publisher, old):
        return f"would enter with {page(scenario, publisher, new)}"
    if is_told_by_topic(scenario, publisher):
        before, after = (covered(scenario, publisher, choice) for choice in (old, new))
        return f"would {adds_and_drops(before, after, ('add', 'drop'))}"
    return f"would leave {page(scenario, publisher, old)} for {page(scenario, publisher, new)}"
