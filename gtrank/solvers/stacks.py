"""The pure equilibria of a whole stack of small markets, from their payoff tables, all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.model.game import Game
from gtrank.model.measures import EDIT, Measures, measure_documents
from gtrank.model.tolerances import GAIN, TIE
from gtrank.solvers.pure import by_topic, groups
from gtrank.solvers.subsets import subsets
from gtrank.solvers.table import every_profile

_MOST_PROFILES = 4096
_MOST_CELLS = 20_000  # in the table of one market whose documents cover several topics
_CELLS_AT_ONCE = 250_000
_APART = 10 * GAIN  # two groups of equilibria whose welfare is closer than this need the full search to order them


@dataclass(frozen=True, eq=False)
class Stack:
    """Single-topic markets, one a row, with the size, rules and costs of the game `like`.

    `demands` is (rows, topics) and sums to 1, `qualities` is (publishers, rows, topics), and `levels` is (rows).
    """

    like: Game
    demands: Floats
    qualities: Floats
    levels: Floats

    @staticmethod
    def of(like: Game, demands: Floats, qualities: Floats, levels: Floats) -> "Stack":
        demands = demands / demands.max(axis=1, keepdims=True)
        return Stack(like, demands / demands.sum(axis=1, keepdims=True), qualities, levels)

    def take(self, rows: Ints | slice) -> "Stack":
        return Stack(self.like, self.demands[rows], self.qualities[:, rows], self.levels[rows])

    def relevance(self, profiles: Ints) -> Floats:
        """One profile for each market, as (publishers, rows, topics)."""
        return np.asarray(self.qualities * (profiles.T[:, :, None] == np.arange(self.demands.shape[1])))

    def measure(self, profiles: Ints) -> Measures:
        def summed(values: Floats) -> Floats:
            return np.asarray(np.einsum("...rt,rt->...r", values, self.demands))

        return measure_documents(self.like, profiles, self.relevance(profiles), summed, self.levels, EDIT)


class Tables(NamedTuple):
    """`payoff` is (publishers, profiles, markets); `welfare` and `is_stable` lack its first axis."""

    profiles: Ints
    payoff: Floats
    welfare: Floats
    is_stable: Bools
    optimum: Floats

    @property
    def worst(self) -> Floats:
        """The welfare of each market's worst equilibrium; infinite where it has none."""
        return np.asarray(self.welfare.min(axis=0, where=self.is_stable, initial=np.inf))


def applies(game: Game) -> bool:
    return game.profiles <= _MOST_PROFILES and game.publishers <= 8 and by_topic.is_by_subsets(game)


def markets_at_once(game: Game) -> int:
    if game.quality is None:
        return max(1, _CELLS_AT_ONCE // (game.profiles * game.cells))
    return max(1, _CELLS_AT_ONCE // (game.publishers * max(game.profiles, len(game.demand) << game.publishers)))


def tabulate(stack: Stack, spent: Floats | None = None) -> Tables:
    """`spent`, of the payoffs' shape, is for markets whose costs differ."""
    like = stack.like
    sets, profiles, topics = subsets(like.publishers), every_profile(like), len(like.demand)
    crowds = ((profiles[:, :, None] == np.arange(topics)) * sets.bit[:, None]).sum(axis=1)
    relevance = stack.qualities.transpose(0, 2, 1)[:, :, None] * sets.member.T[:, None, :, None]
    crowd, demand = like.rules.crowd(relevance, stack.levels), stack.demands.T[:, None]
    place, everyone = np.minimum(profiles, topics - 1), np.arange(like.publishers)[:, None]
    earned = (crowd.earned() * demand)[everyone, place.T, np.take_along_axis(crowds, place, axis=1).T]
    earned[like.is_out(profiles).T] = 0
    payoff = earned - (like.spent(profiles).T[..., None] if spent is None else spent)
    welfare, available = (
        (values * demand)[np.arange(topics)[:, None], crowds.T].sum(axis=0)
        for values in (crowd.welfare, like.rules.worth(relevance))
    )
    return Tables(profiles, payoff, welfare, _stable(like, payoff), available.max(axis=0))


def is_small(game: Game) -> bool:
    """Whether `tabulate_each` is quicker than a search of each market."""
    if game.quality is not None:
        return applies(game)
    return game.profiles * game.cells <= _MOST_CELLS and game.profiles * game.cells * game.cell_cost <= 2 * _MOST_CELLS


def tabulate_each(games: Sequence[Game], like: Game) -> Tables:
    """For small markets with any kind of page, under the rules of `like`, whose shape they have."""
    profiles, demands = every_profile(like), np.array([game.demand for game in games])
    choices = list(enumerate(profiles.T))
    spent = np.array([np.array([game.costs[i] for game in games]).T[choice] for i, choice in choices])
    if like.quality is not None:
        qualities = np.array([game.quality for game in games]).swapaxes(0, 1)
        return tabulate(Stack.of(like, demands, qualities, np.full(len(games), like.randomness)), spent)
    relevance = np.array([np.stack([game.documents[i] for game in games], axis=1)[choice] for i, choice in choices])
    crowd = like.crowd(relevance)
    earned, welfare, available = (
        np.einsum("...mt,mt->...m", values, demands)
        for values in (crowd.earned(), crowd.welfare, like.rules.worth(crowd.relevance))
    )
    return Tables(profiles, earned - spent, welfare, _stable(like, earned - spent), available.max(axis=0))


def _stable(game: Game, payoff: Floats) -> Bools:
    is_stable = np.ones((*game.shape, payoff.shape[-1]), dtype=bool)
    for publisher, pay in enumerate(payoff.reshape(-1, *is_stable.shape)):
        is_stable &= pay >= pay.max(axis=publisher, keepdims=True) - GAIN
    return is_stable.reshape(payoff.shape[1:])


def worst_profiles(stack: Stack, tables: Tables) -> tuple[Ints, Ints, Floats, Bools]:
    """The markets that have an equilibrium, the worst of each and the best welfare; and of all, which results stand.

    The others have ties that only the full search breaks as it does for one market.
    """
    like = stack.like
    market, profile = np.nonzero(tables.is_stable.T)
    each, profiles = stack.take(market), tables.profiles[profile]
    idle = (np.abs(tables.payoff[:, profile, market].T) <= GAIN) & like.may_idle
    score = like.rules.scores(each.relevance(profiles))
    distance = (groups.lag(each.demands, score, score.max(axis=0)).min(axis=2).T * idle).sum(axis=1)
    group = np.where(idle, 0, profiles + 1) @ (len(like.demand) + 2) ** np.arange(like.publishers)

    # Each group stands as the member whose idle publishers come closest to winning.
    order = np.lexsort((distance, group, market))
    leads = _starts(market[order]) | _starts(group[order])
    is_tied = np.append(~leads[1:] & (np.diff(distance[order]) < TIE), False)[: len(order)] & leads
    is_faint = (stack.qualities > 0) & (stack.qualities < 1e-3)
    doubtful = [market[order[is_tied]], np.flatnonzero(is_faint.any(axis=(0, 2)))]
    shown = order[leads]
    shown = shown[np.lexsort((tables.welfare[profile[shown], market[shown]], market[shown]))]
    owner, welfare = market[shown], tables.welfare[profile[shown], market[shown]]
    worst = _starts(owner)
    doubtful.append(owner[1:][worst[:-1] & ~worst[1:] & (np.diff(welfare) < _APART)])

    stands = ~np.isin(np.arange(len(stack.levels)), np.concatenate(doubtful))
    return owner[worst], profiles[shown[worst]], welfare[np.roll(worst, -1)], stands


def _starts(values: Ints) -> Bools:
    return np.diff(values, prepend=-1) != 0
