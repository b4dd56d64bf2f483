"""A mixed strategy, summed by what it offers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.documents import is_out, split, topics_of
from gtrank.model.scenario import Scenario


class Chances(NamedTuple):
    """`offered` (names, ways) is the chance of covering each topic, or of offering each item, in each way."""

    names: Sequence[str]
    offered: Floats
    out: float


def chances_of(scenario: Scenario, publisher: int, strategy: Sequence[float]) -> Chances:
    writer = scenario.publishers[publisher]
    names = writer.item_names or scenario.topic_names
    offered, out = np.zeros((len(names), len(scenario.ways(writer)))), 0.0
    for choice, chance in enumerate(strategy):
        if is_out(scenario, publisher, choice):
            out = chance
        elif chance:
            document, ways = split(scenario, publisher, choice)
            offered[(document,) if writer.items else topics_of(scenario, publisher, choice), ways] += chance
    return Chances(names, offered, out)
