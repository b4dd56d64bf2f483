"""Rules that each break something that the built-in ones guarantee, in the slow style of the reference."""

from dataclasses import replace

import numpy as np

from gtrank.model.games import game_of
from gtrank.model.rankers import Guarantee, Ranker
from tests.reference import Slow, chances


def busy_topics(r, s):
    """Readers come to topics with many documents, so rivals help."""
    return [min(x, 1) * sum(y > 0 for y in s) / 25 for x in s]


def runner_up(r, s):
    """The second best relevance wins, if there is one. A loser decides who wins, and a newcomer can revive a loser."""
    return chances("prp", 0, [x * (x < max(s)) for x in s] if len({*s, 0}) > 2 else s)


def distraction(r, s):
    """The PRP, but each loser drives some readers away."""
    return [p / (1 + r * sum(0 < x < max(s) for x in s)) for p in chances("prp", 0, s)]


def seniority(r, s):
    """A tie goes to the publisher who is listed first."""
    return [float(x > 0 and i == list(s).index(max(s))) for i, x in enumerate(s)]


def blind(r, s):
    """With chance r, any publisher is shown, whatever it wrote."""
    return [(1 - r) * p + r / len(s) for p in chances("prp", 0, s)]


def backwards(r, s):
    """A lottery whose dial runs the other way."""
    return chances("lottery", 1 - r, s)


BREAKS = {
    busy_topics: Guarantee.BEST_ALONE
    | Guarantee.PRP_AT_ZERO
    | Guarantee.RIVALS_NEVER_HELP
    | Guarantee.WEAKER_NEVER_HELP,
    runner_up: Guarantee.HARMLESS_LOSERS | Guarantee.PRP_AT_ZERO | Guarantee.RIVALS_NEVER_HELP,
    distraction: Guarantee.HARMLESS_LOSERS,
    seniority: Guarantee.ANONYMOUS | Guarantee.PRP_AT_ZERO,
    blind: Guarantee.NEEDS_RELEVANCE,
    backwards: Guarantee.PRP_AT_ZERO,
}


def ranker_of(rule, guarantees):
    each = np.vectorize(lambda r, s: np.array(rule(float(r), s.tolist()), float), signature="(),(n)->(n)")

    def shares(relevance, randomness):
        return np.moveaxis(each(randomness, np.moveaxis(relevance, 0, -1)), -1, 0)

    return Ranker(rule.__name__, rule.__name__, shares, True, False, "a test", guarantees)


def under(scenario, rule, guarantees):
    """A market under a trial rule: for the engine, and for brute force."""
    slow = Slow(scenario)
    slow.chances = lambda column: rule(scenario.ranker.randomness_used, column)
    game = game_of(scenario)
    return replace(game, rules=replace(game.rules, ranker=ranker_of(rule, guarantees))), slow
