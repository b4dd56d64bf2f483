"""Three ways to restrain a learner. Schuth (2014) proposed them in words; the formulas are ours."""

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.labs.clicks.dataset import Dataset

SAMPLE_PAIRS = 500
LABELLED_QUERIES = 30
SIGNIFICANCE = 0.05


def sample_pairs(data: Dataset, random: np.random.Generator) -> Floats:
    """Feature differences of random pairs of documents, each pair from one random query: features x pairs."""
    queries = random.choice(np.flatnonzero(data.sizes > 1), SAMPLE_PAIRS)
    starts, sizes = data.starts[queries], data.sizes[queries]
    first = random.integers(sizes)
    second = (first + random.integers(1, sizes)) % sizes
    gaps = (data.matrix[starts + first] - data.matrix[starts + second]).T
    return gaps if isinstance(gaps, np.ndarray) else gaps.toarray()


def longest_step(weights: Floats, directions: Floats, pairs: Floats, minimum: float) -> Floats:
    """The largest delta at which `w + delta u` keeps Kendall's tau with w, `1 - 2 swapped / pairs`, at `minimum`.

    A pair with feature difference d swaps once delta passes `-(w.d) / (u.d)`, so the answer is an order statistic
    of those points, or infinite when too few pairs can swap. A pair that w ties has no order to lose.
    `weights` and `directions` are ... x rankers x features, `pairs` is ... x features x pairs.
    """
    gaps, slopes = weights @ pairs, directions @ pairs
    gaps[gaps == 0] = np.inf
    slopes /= gaps
    allowed = int(pairs.shape[-1] * (1 - minimum) / 2 + 1e-9)
    slopes.partition(allowed)
    closing = -slopes[..., allowed]
    return np.divide(1 - 1e-9, closing, out=np.full_like(closing, np.inf), where=closing > 0)


def wins_needed(comparisons: int) -> int:
    """The fewest wins that a fair coin reaches at most 5% of the time: a one-sided sign test."""
    from scipy.special import bdtrc

    return int(np.argmax(bdtrc(np.arange(comparisons + 1), comparisons, 0.5) <= SIGNIFICANCE)) + 1


class Gate:
    """Keeps each candidate for a fixed number of decisive comparisons. With none, one query settles it."""

    def __init__(self, comparisons: int | None, shape: tuple[int, ...]) -> None:
        self._comparisons = comparisons
        self._needed = wins_needed(comparisons) if comparisons else 1
        self._wins = np.zeros(shape, dtype=np.intp)
        self._decisive = np.zeros(shape, dtype=np.intp)

    def judge(self, lead: Ints) -> tuple[Bools, Bools]:
        """From each candidate's lead in clicks on one query: which trials end now, and which candidates pass."""
        self._wins += lead > 0
        self._decisive += lead != 0
        ended = self._decisive >= (self._comparisons or 0)
        passed = ended & (self._wins >= self._needed)
        self.restart(ended)
        return ended, passed

    def restart(self, which: Bools) -> None:
        self._wins[which] = self._decisive[which] = 0


class Monitor:
    """Remembers each learner's best weights on its labelled queries, and restores them after a fall."""

    def __init__(self, data: Dataset, labelled: list[Ints], weights: Floats, tolerance: float) -> None:
        self._data, self._labelled, self._tolerance = data, labelled, tolerance
        self._best, self._saved = data.qualities(weights, labelled), weights.copy()

    def check(self, weights: Floats) -> Bools:
        """Roll back, in place, the `weights` (runs x users x features) that fell too far, and say which did."""
        score = self._data.qualities(weights, self._labelled)
        better, fallen = score > self._best, score < self._best - self._tolerance
        self._best[better], self._saved[better] = score[better], weights[better]
        weights[fallen] = self._saved[fallen]
        return fallen
