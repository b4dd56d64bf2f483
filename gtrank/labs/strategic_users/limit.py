"""Where the platform's belief ends, and the way of clicking that serves the user best."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Bools, Floats
from gtrank.basics.errors import InputError
from gtrank.labs.strategic_users.platform import Platform, log_chances

TOLERANCE = 1e-10


@dataclass(frozen=True)
class Outcome:
    """The long run of one way of clicking. Payoffs are per item shown.

    `survivors` are the models on which the belief can end. With several, `welfare` and `click_rate` are worst cases,
    the ranges give both ends, and `feed` is the one that is worst for her. `answers` lists the items that she was
    asked about and says she likes.
    """

    clicks: tuple[int, ...]
    answers: tuple[int, ...]
    survivors: tuple[int, ...]
    feed: tuple[float, ...]
    welfare_range: tuple[float, float]
    click_rate_range: tuple[float, float]

    @property
    def welfare(self) -> float:
        """Her payoff: +1 for a click on an item she likes, -1 for any other click."""
        return self.welfare_range[0]

    @property
    def click_rate(self) -> float:
        """The platform's payoff: 1 for each click."""
        return self.click_rate_range[0]

    @property
    def exact(self) -> bool:
        """Whether both payoffs are the same wherever the belief ends."""
        return all(high - low <= TOLERANCE for low, high in (self.welfare_range, self.click_rate_range))


@dataclass(frozen=True)
class Option:
    """One strategy: the items on which she hides her taste, and her worst-case welfare."""

    departures: tuple[int, ...]
    welfare: float


@dataclass(frozen=True)
class Response:
    """Naive play, the best strategy, and every strategy that was tried."""

    naive: Outcome
    strategic: Outcome
    options: tuple[Option, ...]

    @property
    def gain(self) -> float:
        """What gaming adds to her worst-case welfare."""
        return self.strategic.welfare - self.naive.welfare

    @property
    def trusts(self) -> bool:
        """The trust test: no strategy beats clicking what she likes."""
        return self.gain <= TOLERANCE

    @property
    def exact(self) -> bool:
        return self.naive.exact and self.strategic.exact


def settle(platform: Platform, likes: Iterable[int], clicks: Iterable[int]) -> Outcome:
    """The long run when she clicks the items in `clicks` whenever they are shown, and no others."""
    clicked = platform.mask(clicks, "clicks")
    feeds, alive = _limits(platform, clicked[None], np.zeros_like(clicked))
    return outcome(feeds[0], alive[0], platform.mask(likes, "likes"), clicked)


def respond(platform: Platform, likes: Iterable[int], asked: Iterable[int] = ()) -> Response:
    """Try every set of clicks, and keep the one with the best worst-case welfare. Ties go to the most honest.

    On an item in `asked` the platform takes her word in place of her clicks, so there she clicks as she likes and
    chooses her answer instead.
    """
    liked, surveyed = platform.mask(likes, "likes"), platform.mask(asked, "items asked about")
    if not liked.any():
        raise InputError("She must like at least one item.")
    departures = (np.arange(2**platform.items)[:, None] >> np.arange(platform.items) & 1).astype(bool)
    departures = departures[np.argsort(departures.sum(axis=1), kind="stable")]
    if surveyed.any():  # no to every question and no click can leave a model with nothing to show
        departures = departures[(departures ^ liked).any(axis=1)]
    signals = departures ^ liked
    clicks = np.where(surveyed, liked, signals)
    feeds, alive = _limits(platform, signals, surveyed)
    welfare = np.einsum("sjz,sz->sj", feeds, clicks * np.where(liked, 1.0, -1.0))
    worst = welfare.min(axis=1, where=alive, initial=np.inf)
    best = int(np.argmax(worst >= worst.max() - TOLERANCE))
    naive, strategic = (outcome(feeds[s], alive[s], liked, clicks[s], signals[s] & surveyed) for s in (0, best))
    options = tuple(Option(_listed(row), value) for row, value in zip(departures, worst.tolist(), strict=True))
    return Response(naive, strategic, options)


def outcome(feeds: Floats, alive: Bools, liked: Bools, clicked: Bools, answers: Bools | None = None) -> Outcome:
    """Both payoffs over the feeds (models, items) of the models that are `alive`."""
    possible = feeds[alive]
    welfare, click_rate = possible @ (clicked * np.where(liked, 1.0, -1.0)), possible @ clicked
    return Outcome(
        _listed(clicked),
        () if answers is None else _listed(answers),
        _listed(alive),
        tuple(possible[welfare.argmin()].tolist()),
        (float(welfare.min()), float(welfare.max())),
        (float(click_rate.min()), float(click_rate.max())),
    )


def _limits(platform: Platform, signals: Bools, surveyed: Bools) -> tuple[Floats, Bools]:
    """For each row of `signals` (strategies, items): every model's feed, and the models that survive.

    A model goes when it gives one of her responses chance 0, or when one surviving rival has a higher expected
    log-likelihood under every survivor's feed. The feed of a mixed belief is a weighted average of its models' feeds,
    so those are the only feeds to check.
    """
    rates = np.where(surveyed, signals[:, None], np.asarray(platform.models))
    feeds = platform.feed(rates)
    logs = log_chances(rates, signals[:, None])
    alive: Bools = logs.min(axis=2) > -np.inf
    fit = np.einsum("sjz,sfz->sjf", np.where(alive[:, :, None], logs, 0), feeds)
    while True:
        beaten = np.zeros_like(alive)
        for rival in range(alive.shape[1]):
            better = fit[:, [rival]] > fit + TOLERANCE
            beaten |= alive[:, [rival]] & (better | ~alive[:, None]).all(axis=2)
        if not (alive & beaten).any():
            return feeds, alive
        alive &= ~beaten


def _listed(flags: Bools) -> tuple[int, ...]:
    return tuple(np.flatnonzero(flags).tolist())
