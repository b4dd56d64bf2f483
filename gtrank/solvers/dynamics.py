"""How publishers might find their way: best responses, fictitious play, no-regret learning and replicator dynamics."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile
from gtrank.model.game import Game
from gtrank.model.tolerances import GAIN, TIE
from gtrank.solvers.budget import Progress, silent


@dataclass(frozen=True, eq=False)
class Path:
    """`profiles` (steps + 1, publishers) begins with the start. In a cycle, the last row repeats row `cycle_from`."""

    profiles: Ints
    cycle_from: int | None = None
    regret: Floats | None = None  # after each round, the most that any publisher's best fixed choice would have added


def best_reply(game: Game, profile: Profile, publisher: int) -> int:
    """A publisher's best choice; it stays put unless another pays more."""
    offers = game.menu(profile, publisher)
    if (most := max(offers.values())) <= offers[profile[publisher]] + GAIN:
        return profile[publisher]
    return next(choice for choice, offer in offers.items() if offer >= most - GAIN / 2)


def best_responses(game: Game, start: Profile, most_moves: int, progress: Progress = silent) -> Path:
    """Publishers take turns. It ends when nobody moves, or an arrangement returns with the same publisher to move."""
    path: list[Profile] = [start]
    seen: dict[tuple[Profile, int], int] = {}
    turn = passes = 0
    while passes < game.publishers and len(path) <= most_moves:
        profile = path[-1]
        choice = best_reply(game, profile, turn)
        if choice == profile[turn]:
            passes += 1
        elif (profile, turn) in seen:
            return Path(np.array(path), seen[profile, turn])
        else:
            seen[profile, turn], passes = len(path) - 1, 0
            path.append((*profile[:turn], choice, *profile[turn + 1 :]))
            progress(len(path) / most_moves)
        turn = (turn + 1) % game.publishers
    return Path(np.array(path))


def learning(
    game: Game, start: Profile, rounds: int, rng: np.random.Generator | None, progress: Progress = silent
) -> Path:
    """Everyone chooses at once, by what each choice would have earned in the rounds so far.

    Without `rng` this is fictitious play: take the best. With it, regret matching (Hart and Mas-Colell): draw a
    choice in proportion to how much more it would have earned than what was in fact earned. Where
    pages on any topics are too many to list, each topic is decided on its own.
    """
    profiles, regret = np.empty((rounds + 1, game.publishers), dtype=np.int64), np.zeros(rounds + 1)
    profiles[0] = start
    missed = [0.0 * game.decisions(start, publisher)[0] for publisher in range(game.publishers)]
    for step, profile in enumerate(profiles):
        following, now = profile.copy(), tuple(profile.tolist())
        for publisher, regrets in enumerate(missed):
            offers, taken = game.decisions(now, publisher)
            regrets += offers - offers[np.arange(len(taken)), taken, None]
            regret[step] = max(regret[step], regrets.max(axis=1).sum() / (step + 1))
            options = [_next(*each, rng) for each in zip(regrets, taken, strict=True)]
            following[publisher] = game.decided(publisher, options, regrets)
        profiles[step + 1 : step + 2] = following
        progress(step / rounds)
    return Path(profiles, regret=regret)


def _next(missed: Floats, taken: int, rng: np.random.Generator | None) -> int:
    if rng is None and missed.max() > missed[taken] + GAIN:
        return int(np.flatnonzero(missed >= missed.max() - GAIN / 2)[0])
    if rng is not None and missed.max() > GAIN:
        weight = missed.clip(0)
        return int(rng.choice(len(missed), p=weight / weight.sum()))
    return taken


def replicator(payoff: Floats, start: tuple[Floats, ...], rounds: int) -> tuple[Floats, Floats]:
    """Two populations' shares (rounds + 1, choices), by `x' = x (A y - x A y)` and `y' = y (x B - x B y)`.

    The equations and the integrator are those of nashpy's `asymmetric_replicator_dynamics`. That function allows an
    absolute error of 1e-8, so a rarer choice can turn negative, and the path goes astray once it pays again. Here the
    error is relative. Payoffs are raised to 1 or more, which changes no path but draws the shares' sum back to 1.

    Twins who start alike stay alike, so they are followed as one population: rounding would otherwise part them.
    """
    from nashpy.learning.replicator_dynamics import get_derivative_of_asymmetric_fitness, get_derivative_of_fitness
    from scipy.integrate import odeint

    follow = partial(odeint, t=np.arange(rounds + 1.0), rtol=1e-8, atol=1e-200)
    rows, columns = payoff - payoff.min() + 1
    if np.array_equal(start[0], start[1]) and np.abs(rows - columns.T).max() <= TIE:
        first = second = follow(get_derivative_of_fitness, start[0], args=(rows,)).clip(0)
    else:
        both = follow(get_derivative_of_asymmetric_fitness, np.concatenate(start), args=(rows, columns))
        first, second = np.hsplit(both.clip(0), [len(rows)])
    return first / first.sum(axis=1, keepdims=True), second / second.sum(axis=1, keepdims=True)
