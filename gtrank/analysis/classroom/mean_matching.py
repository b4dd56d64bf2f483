"""Mean matching: what each choice pays, on average, against one student drawn from each other role.

Profiles are never listed. Payoffs add up over topics, so it is enough to know the chance of each crowd on each topic.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats, Ints, expected, slices
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.estimates import student
from gtrank.model.game import Game
from gtrank.model.games import as_listed, game_of
from gtrank.model.rankers import Guarantee
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import TIE
from gtrank.solvers.subsets import subsets

_ALLOWANCE = 20_000_000  # cells of work; about 0.4 seconds
_FEWEST_DRAWS, _MOST_DRAWS = 10, 20_000
_MOST_IN_SUBSETS = 12
_MOST_AXES = 30  # of a NumPy array


@dataclass(frozen=True)
class Matching:
    """`offers[i][c]` is what choice c pays in role i.

    `draws` is 0 when all is exact. Otherwise payoffs average so many draws of each topic's crowd, and `margin` is half
    of the 95% interval of welfare, which takes more draws.
    """

    offers: tuple[tuple[float, ...], ...]
    welfare: float
    draws: int = 0
    margin: float = 0.0


@dataclass(frozen=True)
class _Topic:
    """For each role: its distinct relevances on one topic, each choice's among them, and the chance of each."""

    levels: list[Floats]
    level_of: list[Ints]
    chances: list[Floats]

    @property
    def crowds(self) -> int:
        return math.prod(int(np.count_nonzero(chance)) for chance in self.chances)

    def work(self, game: Game) -> float:
        """Of one crowd of the usual size, with one more document."""
        size = sum(float(chance @ (level.real > TIE)) for level, chance in zip(self.levels, self.chances, strict=True))
        return _work(game, min(math.ceil(size + math.sqrt(size)) + 1, game.publishers))

    def offer_work(self, game: Game) -> float:
        """Of trying every relevance of every role against one crowd."""
        return self.work(game) * sum(len(_paid(game, level)) for level in self.levels)

    def drawn(self, draws: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Crowds as relevances (publishers, crowds), and their weights: all of them, if there are at most `draws`."""
        if (count := self.crowds) <= draws:
            picks, number = list[Ints](), np.arange(count)
            for played in map(np.flatnonzero, self.chances):
                number, digit = np.divmod(number, len(played))
                picks.append(played[digit])
            weights = np.prod([chance[pick] for chance, pick in zip(self.chances, picks, strict=True)], axis=0)
        else:
            # A Latin hypercube: each role's choices come up in their true proportions, in an order of its own.
            luck = ((rng.permutation(draws) + rng.random()) / draws for _ in self.chances)
            edges = (chance.cumsum()[:-1] for chance in self.chances)
            picks = [edge.searchsorted(u, "right") for edge, u in zip(edges, luck, strict=True)]
            weights = np.full(draws, 1 / draws)
        return np.array([level[pick] for level, pick in zip(self.levels, picks, strict=True)]), weights


def _work(game: Game, documents: int) -> float:
    """With one position, the Shapley ranker passes over all the publishers once for each."""
    is_banded = game.rules.ranker.name == "shapley" and len(game.rules.attention) == 1
    return game.rules.work(game.publishers, documents) + is_banded * game.publishers**2 / 12


def _paid(game: Game, levels: Floats) -> Ints:
    """Which of a role's relevances can earn anything."""
    return np.flatnonzero((levels.real > 0) | (Guarantee.NEEDS_RELEVANCE not in game.rules.guarantees))


def _topics(game: Game, strategies: Sequence[Floats]) -> list[_Topic]:
    found = []
    for topic in range(len(game.demand)):
        distinct = (np.unique(documents[:, topic], return_inverse=True) for documents in game.documents)
        levels, level_of = map(list, zip(*distinct, strict=True))
        chances = [np.bincount(*pair).astype(float) for pair in zip(level_of, strategies, strict=True)]
        found.append(_Topic(levels, level_of, chances))
    return found


def check_in_reach(scenario: Scenario) -> None:
    """Refuse a market in which even a small simulation would keep a class waiting."""
    game = game_of(scenario)
    topics = _topics(game, [np.full(choices, 1 / choices) for choices in game.shape])
    work = sum(min(topic.crowds, _FEWEST_DRAWS) * topic.offer_work(game) for topic in topics)
    if work > 2 * _ALLOWANCE and not _has_subsets(game) and not _is_small(game, topics):
        shorten = ", or show fewer results in the list" if len(scenario.attention) > 1 else ""
        raise InputError(
            f"Working out what each of this market's {sum(game.shape):,} choices pays would take over a second "
            f"a round; remove some publishers or choices{shorten}."
        )


def mean_matching(scenario: Scenario, hands: Sequence[Sequence[int]], seed: int = 0) -> Matching:
    """`hands[i][c]` students chose c in role i, and every role has some. Exact wherever that is quick."""
    game, strategies = game_of(scenario), tuple(np.array(counts) / sum(counts) for counts in hands)
    topics, draws, margin = _topics(game, strategies), 0, 0.0
    if _is_small(game, topics):
        offers, welfare = as_listed(game).mixed_offers(strategies)
    elif _has_subsets(game):
        offers, welfare = _over_subsets(game, strategies)
    else:
        rng = np.random.default_rng(seed)
        draws = _affordable(topics, [topic.offer_work(game) for topic in topics], _ALLOWANCE)
        offers = _offers(game, topics, draws, rng)
        more = _affordable(topics, [topic.work(game) + 3 * game.publishers for topic in topics], _ALLOWANCE / 5)
        welfare, margin = _welfare(game, topics, max(more, draws), rng)
        draws *= any(topic.crowds > draws for topic in topics)
    return Matching(tuple(tuple(offer.tolist()) for offer in offers), welfare, draws, margin)


def _is_small(game: Game, topics: list[_Topic]) -> bool:
    crowds = sum(math.prod(map(len, topic.levels)) for topic in topics)
    return game.publishers <= _MOST_AXES and crowds <= _ALLOWANCE / _work(game, game.publishers)


def _has_subsets(game: Game) -> bool:
    is_local = Guarantee.NEEDS_RELEVANCE in game.rules.guarantees
    return game.quality is not None and game.publishers <= _MOST_IN_SUBSETS and is_local


def _over_subsets(game: Game, strategies: Sequence[Floats]) -> tuple[list[Floats], float]:
    """With one topic a page, a crowd is a set of roles, and lists are quick to work out for all the sets at once."""
    member = subsets(game.publishers).member
    offers, welfare, shape = [np.zeros(choices) for choices in game.shape], 0.0, (2,) * game.publishers
    for topic in range(len(game.demand)):
        payoff, _, served = as_listed(game).on_topics(np.array([topic]), member, np.array([game.randomness]))
        chances = tuple(np.array([1 - strategy[topic], strategy[topic]]) for strategy in strategies)
        welfare += float(expected(served.reshape(shape).T, chances))
        for role, earned in enumerate(payoff):
            offers[role][topic] = expected(earned.reshape(shape).T, chances, (role,))[1]
    return offers, welfare


def _affordable(topics: list[_Topic], work: list[float], allowance: float) -> int:
    """The most crowds that each topic can have. One that has fewer leaves its allowance to the others."""
    left = sum(work)
    for crowds, cells in sorted(zip((topic.crowds for topic in topics), work, strict=True)):
        if crowds > _MOST_DRAWS or crowds * left > allowance:
            return int(np.clip(allowance / max(left, 1), _FEWEST_DRAWS, _MOST_DRAWS))
        allowance, left = allowance - crowds * cells, left - cells
    return _MOST_DRAWS


def _offers(game: Game, topics: list[_Topic], draws: int, rng: np.random.Generator) -> list[Floats]:
    """All of a role's choices meet the same crowds, so their differences are surer than their levels."""
    samples = [topic.drawn(draws, rng) for topic in topics]
    relevance, weights = (np.concatenate(parts, axis=-1) for parts in zip(*samples, strict=True))
    ends = np.cumsum([0, *(len(weights) for _, weights in samples)])
    offers = []
    for role in range(game.publishers):
        levels = np.concatenate([topic.levels[role] for topic in topics])
        starts = np.cumsum([0, *(len(topic.levels[role]) for topic in topics)])
        # Each of the role's relevances on each topic, against each of that topic's crowds.
        paid = [starts[t] + _paid(game, topic.levels[role]) for t, topic in enumerate(topics)]
        level = np.concatenate([levels.repeat(ends[t + 1] - ends[t]) for t, levels in enumerate(paid)])
        crowd = np.concatenate([np.tile(np.arange(ends[t], ends[t + 1]), len(levels)) for t, levels in enumerate(paid)])
        earned = np.zeros(len(levels))
        for some in slices(len(level), game.publishers):
            tried = relevance.take(crowd[some], axis=1)
            tried[role] = levels[level[some]]
            earned += np.bincount(level[some], game.crowd(tried).earned(role) * weights[crowd[some]], len(levels))
        by_choice = np.array([earned[starts[t] + topic.level_of[role]] for t, topic in enumerate(topics)])
        offers.append(game.demand @ by_choice - game.costs[role])
    return offers


def _welfare(game: Game, topics: list[_Topic], draws: int, rng: np.random.Generator) -> tuple[float, float]:
    """The margin is that of independent draws, which a Latin hypercube's hardly ever exceeds."""
    welfare = variance = 0.0
    for demand, topic in zip(game.demand, topics, strict=True):
        relevance, weights = topic.drawn(draws, rng)
        runs = slices(len(weights), game.publishers)
        served = np.concatenate([game.crowd(relevance[:, some]).welfare for some in runs])
        welfare += demand * served @ weights
        if topic.crowds > draws:
            variance += demand**2 * served.var(ddof=1) / draws
    return float(welfare), student(draws) * math.sqrt(variance)


@dataclass(frozen=True)
class Poll:
    """`offers[i][c]` is what choice c pays in role i against the rest of the class; `payoff[i]` is the role's mean."""

    welfare: float
    payoff: tuple[float, ...]
    offers: tuple[tuple[float, ...], ...]


def poll(scenario: Scenario, hands: Sequence[Sequence[int]]) -> Poll:
    """A show of hands: `mean_matching`, refused unless it is exact."""
    for name, counts in zip(scenario.publisher_names, hands, strict=True):
        if not sum(counts):
            raise InputError(f"Nobody plays {quoted(name)} yet; give each role at least one hand.")
    check_in_reach(scenario)
    if (found := mean_matching(scenario, hands)).draws:
        raise InputError("This market has too many combinations for a show of hands; reduce the publishers or choices.")
    payoff = (float(np.average(offers, weights=counts)) for offers, counts in zip(found.offers, hands, strict=True))
    return Poll(found.welfare, tuple(payoff), found.offers)
