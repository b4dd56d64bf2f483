"""A game in which a page may cover any of so many topics that its choices cannot be listed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile, Written
from gtrank.model.documents import page_number, page_of
from gtrank.model.game import Game
from gtrank.model.tolerances import GAIN


@lru_cache(maxsize=4096)
def _digits(topics: int, ways: int, choice: int) -> int:
    """A page's state on each topic, as the digits of one number."""
    return sum((way + 1) * (ways + 1) ** topic for topic, way in page_of(topics, ways, choice))


def choice_in(states: Ints, ways: int) -> int:
    """The page that is in these of `Game.states`, one for each topic."""
    return page_number(len(states), ways, ((topic, state - 1) for topic, state in enumerate(states.tolist()) if state))


@dataclass(frozen=True, eq=False)
class WideGame(Game):
    """`documents` and `costs` hold only the first choices, the pages on one topic. Any other page is a sum of those."""

    @property
    def shape(self) -> tuple[int, ...]:
        exits = self.may_leave.tolist()
        return tuple((ways + 1) ** len(self.demand) - 1 + out for ways, out in zip(self.ways, exits, strict=True))

    def _states(self, choices: Ints | Profile, ways: Ints | Profile) -> Ints:
        """Choices of any shape to each one's state on each topic, on one more axis. `ways` goes along their last."""
        chosen, base = np.broadcast_arrays(choices, ways)
        topics, pairs = len(self.demand), zip(base.ravel().tolist(), chosen.ravel().tolist(), strict=True)
        numbers = np.array([_digits(topics, *pair) for pair in pairs], dtype=np.int64).reshape(*chosen.shape, 1)
        radix = np.array(ways)[:, None] + 1
        return numbers // radix ** np.arange(topics) % radix

    def _taken(self, table: Written, profiles: Ints | Profile) -> Written:
        return table[
            np.arange(self.publishers)[:, None], np.arange(len(self.demand)), self._states(profiles, self.ways)
        ]

    def strongest(self) -> Ints:
        best = 1 + self.states[0].real[..., 1:].argmax(axis=2)
        return np.array(list(map(choice_in, best, self.ways)))

    def written(self, profiles: Ints | Profile) -> Written:
        return np.moveaxis(self._taken(self.states[0], profiles), -2, 0)

    def spent(self, profiles: Ints) -> Floats:
        return self._taken(self.states[1], profiles).sum(axis=-1)

    def decisions(self, profile: Profile, publisher: int) -> tuple[Floats, list[int]]:
        """Each topic is left alone, option 0, or covered in one of the publisher's ways."""
        ways = self.ways[publisher]
        documents, costs = (table[publisher, :, 1 : 1 + ways] for table in self.states)
        tried = np.repeat(self.written(profile)[..., None], ways, axis=2)
        tried[publisher] = documents
        paid = self.crowd(tried).earned(publisher) * self.demand[:, None] - costs
        return np.pad(paid, ((0, 0), (1, 0))), self._states((profile[publisher],), (ways,))[0].tolist()

    def menu(self, profile: Profile, publisher: int, also: Iterable[int] = ()) -> dict[int, float]:
        """Its present choice, its best, each with one topic changed, and staying out. Gains count by topic."""
        (paid, taken), ways = self.decisions(profile, publisher), self.ways[publisher]
        now, topics = np.array(taken), np.arange(len(taken))
        best = np.where(paid.max(axis=1) > paid[topics, now] + GAIN, paid.argmax(axis=1), now)
        changed = (np.where(topics == topic, state, now) for topic in topics for state in range(ways + 1))
        pages = (page for page in (now, best, *changed, 0 * now) if page.any() or self.may_leave[publisher])
        choices = sorted({*(choice_in(page, ways) for page in pages), *also})
        return dict(zip(choices, paid[topics, self._states(tuple(choices), (ways,))].sum(axis=1).tolist(), strict=True))

    def decided(self, publisher: int, options: list[int], worth: Floats) -> int:
        states = np.array(options)
        if not (states.any() or self.may_leave[publisher]):
            topic, way = divmod(int((worth[:, 1:] - worth[:, :1]).argmax()), self.ways[publisher])
            states[topic] = 1 + way
        return choice_in(states, self.ways[publisher])
