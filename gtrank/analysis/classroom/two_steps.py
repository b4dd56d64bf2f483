"""A choice as a student makes it: first a topic, page or item, and then a way of making it."""

from functools import lru_cache
from typing import NamedTuple

from gtrank.model.documents import choice_names, split
from gtrank.model.scenario import Scenario


class Parts(NamedTuple):
    """`document` is the choice's number in the market without tactics, and `topic` its name there.

    `ways` names one for an item, one for each topic of a page, and none for staying out.
    """

    document: int
    topic: str
    ways: tuple[str, ...]

    @property
    def is_mixed(self) -> bool:
        return len(set(self.ways)) > 1

    @property
    def tactic(self) -> str:
        """ "Invest", or for a page whose topics differ, "Invest + As usual"."""
        return " + ".join(self.ways if self.is_mixed else self.ways[:1])


def without_tactics(scenario: Scenario) -> Scenario:
    return scenario.model_copy(update={"tactics": ()})


@lru_cache(maxsize=16)
def parts(scenario: Scenario) -> tuple[tuple[Parts, ...], ...]:
    """Of each choice of each role."""
    documents, choices = choice_names(without_tactics(scenario)), choice_names(scenario)

    def of(role: int) -> tuple[Parts, ...]:
        names, ways = documents[role], scenario.ways(scenario.publishers[role])
        splits = (split(scenario, role, choice) for choice in range(len(choices[role])))
        return tuple(Parts(made, names[made], tuple(ways[way].name for way in taken)) for made, taken in splits)

    return tuple(map(of, range(len(choices))))
