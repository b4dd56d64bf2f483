"""Many contests among the rival strategies, at every level of randomness."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import validated
from gtrank.basics.estimates import Estimate, estimate
from gtrank.labs.contest.competition import Competition, Entry
from gtrank.labs.contest.game import Arena, round_entries, vocabulary
from gtrank.labs.contest.rivals import STRATEGIES, author_names
from gtrank.labs.contest.settings import SimulationRules
from gtrank.labs.contest.texts import TEXT_SETS, TextSet
from gtrank.labs.contest.words import likeness, share_lost, unique_words
from gtrank.solvers.budget import Progress

LEVELS = tuple(step / 10 for step in range(11))


@dataclass(frozen=True)
class Outcome:
    """The contests at one level of randomness.

    `wins` is the share of rounds that one author of each strategy wins, best first. `lead` is the first strategy's
    lead over the second. `likeness` and `unique_lost` are those of the last round, and each `_change` compares
    the same contests with no randomness.
    """

    randomness: float
    wins: Mapping[str, Estimate]
    lead: Estimate | None
    likeness: Estimate
    likeness_change: Estimate
    unique_lost: Estimate
    unique_lost_change: Estimate


@dataclass(frozen=True)
class Simulation:
    rules: SimulationRules
    starting_likeness: float
    outcomes: tuple[Outcome, ...]

    def at(self, randomness: float) -> Outcome:
        """The outcome at the nearest of the levels 0, 0.1, ..., 1."""
        return min(self.outcomes, key=lambda outcome: abs(outcome.randomness - randomness))


def simulate(progress: Progress | None = None, **rules: object) -> Simulation:
    """Run the same contests at each level of randomness. The keywords are the fields of `SimulationRules`.

    Each contest draws a set of starting texts and deals them at random, so no strategy starts ahead.
    """
    chosen = validated(SimulationRules, rules)
    openings = _deal(chosen.contests, len(chosen.authors), np.random.default_rng([chosen.seed, 0]))
    starts = [[vocabulary(text) for text in opening.texts] for opening in openings]
    uniques = [unique_words(start) for start in starts]
    outcomes, baseline = [], None
    for randomness in LEVELS:
        arena = Arena(openings, chosen.ranker, chosen.dial, randomness, np.random.default_rng([chosen.seed, 1]))
        wins = _win_shares(arena, chosen)
        ends = [[vocabulary(text) for text in texts] for texts in arena.texts]
        alike, lost = variety = np.array([list(map(likeness, ends)), list(map(share_lost, uniques, ends))])
        baseline = variety if baseline is None else baseline
        alike_change, lost_change = (estimate(change) for change in variety - baseline)
        shares = {name: estimate(share, signed=False) for name, share in wins.items()}
        lead = next((estimate(first - second) for first, second in combinations(wins.values(), 2)), None)
        mean_alike, mean_lost = estimate(alike, signed=False), estimate(lost, signed=False)
        outcomes.append(Outcome(randomness, shares, lead, mean_alike, alike_change, mean_lost, lost_change))
        if progress:
            progress(len(outcomes) / len(LEVELS))
    return Simulation(chosen, float(np.mean(list(map(likeness, starts)))), tuple(outcomes))


def _deal(contests: int, authors: int, rng: np.random.Generator) -> list[TextSet]:
    sets = list(TEXT_SETS.values())
    return [
        TextSet(dealt.query, tuple(dealt.texts[index] for index in rng.permutation(len(dealt.texts))[:authors]))
        for dealt in (sets[index] for index in rng.integers(len(sets), size=contests))
    ]


def _win_shares(arena: Arena, rules: SimulationRules) -> dict[str, Floats]:
    """Play every round. For each strategy, best first: the share of rounds won by one such author, in each contest."""
    winners = []
    for _ in range(rules.rounds):
        arena.rewrite(rules.authors, rules.give_up)
        arena.rank()
        winners.append(arena.positions.argmin(axis=0))
    winning = np.array(rules.authors)[np.array(winners)]
    shares = {
        name: (winning == name).mean(axis=0) / rules.authors.count(name) for name in STRATEGIES if name in rules.authors
    }
    return dict(sorted(shares.items(), key=lambda item: -item[1].mean()))


@cache
def sample_competition() -> Competition:
    """Twelve simulated games of six rounds, under the stuffing penalty with a little randomness."""
    rng, authors = np.random.default_rng(1), ("imitate", "imitate", "imitate", "stuff", "stay")
    arena = Arena(_deal(12, len(authors), rng), "penalised", "softmax", 0.1, rng)
    labels = [f"{query} #{number}" for number, query in enumerate(arena.queries, 1)]
    entries: list[Entry] = []
    for number in range(1, 7):
        for label, texts, positions in zip(labels, arena.texts, arena.positions.T.tolist(), strict=True):
            entries += round_entries(label, number, author_names(authors), texts, positions)
        arena.rewrite(authors)
        arena.rank()
    entries.sort(key=lambda entry: labels.index(entry.key.query))
    return Competition(tuple(entries), {label: label for label in labels})
