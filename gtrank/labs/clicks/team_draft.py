"""Team-draft interleaving (Radlinski, Kurup and Joachims, 2008). Team 0 is the current ranker, team 1 the candidate."""

import numpy as np

from gtrank.basics.arrays import Ints


def turns(coins: Ints) -> Ints:
    """Who picks at each place: a coin (0 or 1) names the first of each two picks. ... x rounds to ... x 2 rounds."""
    teams = np.repeat(coins, 2, axis=-1)
    teams[..., 1::2] ^= 1
    return teams


def team_draft(rankings: Ints, teams: Ints) -> Ints:
    """At each place the team whose turn it is adds its best document not yet shown.

    `rankings` is lists x 2 x places, best first; `teams` and the result are lists x places.
    """
    count, places = teams.shape
    lists, width = np.arange(count), int(rankings.max()) + 1
    offsets = lists * width  # every list numbers its documents apart, so that one flat array marks the used ones
    wishes = (rankings + offsets[:, None, None])[lists, teams.T]
    used = np.zeros(count * width, dtype=bool)
    shown = np.empty((places, count), dtype=np.intp)
    for place, wish in enumerate(wishes):
        shown[place] = picks = wish[lists, used.take(wish).argmin(axis=1)]
        used[picks] = True
    return (shown - offsets).T
