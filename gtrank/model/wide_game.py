"""A game in which a page may cover any of so many topics that its choices cannot be listed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile
from gtrank.model.documents import set_number, topic_set
from gtrank.model.game import Game
from gtrank.model.tolerances import GAIN


@lru_cache(maxsize=4096)
def _mask(topics: int, choice: int) -> int:
    return sum(1 << topic for topic in topic_set(topics, choice))


@dataclass(frozen=True, eq=False)
class WideGame(Game):
    """`documents` and `costs` hold only the first choices, the pages on one topic. Any other page is a sum of those."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple((1 << len(self.demand)) - 1 + leaves for leaves in self.may_leave.tolist())

    def covered(self, profiles: Ints | Profile) -> Bools:
        """Choices of any shape to which topics each covers, on one more axis."""
        choices, topics = np.asarray(profiles), len(self.demand)
        masks = np.array([_mask(topics, choice) for choice in choices.ravel().tolist()], dtype=np.int64)
        return masks.reshape(*choices.shape, 1) >> np.arange(topics) & 1 == 1

    def strongest(self) -> Ints:
        return np.full(self.publishers, set_number(len(self.demand), range(len(self.demand))))

    def relevance(self, profiles: Ints | Profile) -> Floats:
        return np.moveaxis(self.covered(profiles) * self.alone[0], -2, 0)

    def spent(self, profiles: Ints) -> Floats:
        return (self.covered(profiles) * self.alone[1]).sum(axis=-1)

    def margins(self, profile: Profile, publisher: int) -> Floats:
        """What covering each topic pays `publisher`, less its cost, while the others stay put."""
        relevance = self.relevance(profile)
        relevance[publisher] = self.alone[0][publisher]
        return self.crowd(relevance).earned(publisher) * self.demand - self.alone[1][publisher]

    def menu(self, profile: Profile, publisher: int, also: Iterable[int] = ()) -> dict[int, float]:
        """Its present choice, its best, each with one topic more or fewer, and staying out. Gains count by topic."""
        margins, now = self.margins(profile, publisher), self.covered(profile)[publisher]
        best = np.where(np.abs(margins) > GAIN, margins > 0, now)
        pages = [now, best, *(now ^ np.eye(len(now), dtype=bool)), now & False]
        allowed = (np.flatnonzero(page).tolist() for page in pages if page.any() or self.may_leave[publisher])
        choices = sorted({*(set_number(len(now), page) for page in allowed), *also})
        return dict(zip(choices, (self.covered(np.array(choices)) @ margins).tolist(), strict=True))

    def decisions(self, profile: Profile, publisher: int) -> tuple[Floats, list[int]]:
        """Each topic is left alone, option 0, or covered."""
        return np.outer(self.margins(profile, publisher), (0, 1)), self.covered(profile)[publisher].astype(int).tolist()

    def decided(self, publisher: int, options: list[int], worth: Floats) -> int:
        chosen = np.flatnonzero(options).tolist()
        least = [] if self.may_leave[publisher] else [int(np.diff(worth).argmax())]
        return set_number(len(options), chosen or least)
