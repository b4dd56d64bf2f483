"""A scenario's names as they go into sentences and labels. Exports take them from the scenario, as typed."""

from collections.abc import Callable

from gtrank.basics.user_text import isolated
from gtrank.model.scenario import Scenario

# For text that is both shown and exported: `isolated` writes a name for the screen, and `str` for a file.
Naming = Callable[[str], str]


def publisher_labels(scenario: Scenario) -> tuple[str, ...]:
    return tuple(map(isolated, scenario.publisher_names))


def topic_labels(scenario: Scenario) -> tuple[str, ...]:
    return tuple(map(isolated, scenario.topic_names))
