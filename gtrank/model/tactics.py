"""What a tactic does to a document, and three that are ready to use."""

from collections.abc import Sequence

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Written
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.model.documents import page_ways, relevances, split, tactics_of
from gtrank.model.scenario import Publisher, Scenario, Tactic
from gtrank.model.tolerances import TIE

INVEST = Tactic(name="Invest", quality=0.1, cost=0.02)
CUT_CORNERS = Tactic(name="Cut corners", quality=-0.1, cost=-0.01)
GAME = Tactic(name="Game the ranker", quality=-0.2, appeal=0.4, cost=0.01)
READY_MADE = (INVEST, CUT_CORNERS, GAME)
SHORT_NAMES = dict(zip(("invest", "cut-corners", "game"), READY_MADE, strict=True))


def ready_made(name: str) -> Tactic:
    """By its short name or its own, in any case."""
    for short, tactic in SHORT_NAMES.items():
        if name.casefold() in (short, tactic.name.casefold()):
            return tactic
    advice = nearest(name, SHORT_NAMES) or f"; use {', '.join(SHORT_NAMES)}, or give its quality, appeal and cost"
    raise InputError(f"{quoted(name)} is not a ready-made tactic{advice}.")


def improved(usual: Floats, quality: Floats | float) -> Floats:
    """`s0 + quality`, within 0 and 1, where the usual relevance s0 is above 0."""
    return np.where(usual > 0, np.clip(usual + quality, 0, 1), 0.0)


def applied(scenario: Scenario, publisher: Publisher, usual: Floats, widest: int) -> tuple[Written, Floats]:
    """The documents and the costs of a publisher's choices, from the relevances of its `usual` documents.

    Only pages on up to `widest` topics are included, and staying out is not.
    """
    ways = scenario.ways(publisher)
    quality, appeal, cost = np.array([(way.quality, way.appeal, way.cost) for way in ways]).T
    way: Ints
    if publisher.items:
        document, way = np.divmod(np.arange(len(publisher.items) * len(ways)), len(ways))
        costs, way = np.maximum(publisher.costs[0] + cost[way], 0), way[:, None]
    else:
        document, way = page_ways(len(scenario.topics), widest, len(ways))
        costs = (np.maximum(publisher.costs + cost[way], 0) * (way >= 0)).sum(axis=1)
    relevance = improved(usual[document], quality[way])
    return (relevance + 1j * appeal[way] * (relevance > TIE) if scenario.has_appeal else relevance), costs


def best_way(ways: Sequence[Tactic]) -> int:
    """The one that is best for readers, on any topic."""
    return max(range(len(ways)), key=lambda way: ways[way].quality)


def wasted(scenario: Scenario, publisher: int, choice: int) -> float:
    """The part of a choice's cost that buys readers nothing.

    A tactic's extra cost is divided between the relevance and the appeal that it adds, in proportion. Where it adds
    no relevance, all of it is wasted.
    """
    writer, (document, ways) = scenario.publishers[publisher], split(scenario, publisher, choice)
    if not any(ways):
        return 0.0
    tactics = tactics_of(scenario, publisher, choice)
    usual = np.array(writer.rows[0]) if scenario.is_wide else relevances(scenario, writer)[document]

    def part(tactic: Tactic, relevance: Floats) -> float:
        gain = float((improved(relevance, tactic.quality) - relevance).max(initial=0))
        return max(tactic.cost, 0) * (1 - gain / (gain + max(tactic.appeal, 0)) if gain > TIE else 1)

    if writer.items:
        return part(scenario.ways(writer)[ways[0]], usual)
    return sum(part(tactic, usual[[topic]]) for topic, tactic in tactics.items())
