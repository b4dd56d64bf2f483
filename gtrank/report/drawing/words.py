"""Numbers and lists as they are written in sentences. Inside `language.numbers_in`, numbers follow that language."""

import math
from decimal import Decimal

from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.market.ranges import WelfareRange
from gtrank.basics.estimates import Estimate
from gtrank.basics.language import current, is_english, local
from gtrank.basics.wording import power_of_ten
from gtrank.model.payoffs import REWARDS as _REWARDS
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking
from gtrank.model.tolerances import GAIN

_DIGITS = 6


def number(value: float, digits: int = _DIGITS) -> str:
    """A demand, a quality or another input: 0.56 or 12,345,678. It keeps `digits` figures, and all before the point."""
    return local(_number(value, digits))


def _number(value: float, digits: int = _DIGITS) -> str:
    if value and not 1e-9 <= abs(value) < 1e15:
        figures, power = f"{value:.{digits - 1}e}".split("e")
        return f"{_number(float(figures), digits)} × {power_of_ten(int(power))}"
    return format(Decimal(f"{value + 0.0:.{_figures(value, digits)}g}"), ",f" if abs(value) >= 10_000 else "f")


def _figures(value: float, digits: int) -> int:
    return max(digits, min(len(f"{abs(value):.0f}"), 15))


def editable(value: float) -> str:
    """An input as text that is read back: every figure but the noise of binary arithmetic, and no separators."""
    text = f"{value:.15g}"
    return format(Decimal(text), "f") if 1e-9 <= abs(value) < 1e21 else text


def slider_format(top: float = 1.0) -> str:
    """The printf format with which the browser writes a slider's values, from 0 to `top`, as `number` does."""
    return f"%{',' if top > 10_000 else ''}.{_figures(top, _DIGITS)}g"


def _in_points(share: float, decimals: int = 1) -> Decimal:
    """Equal shares that were summed in another order round the same way."""
    return Decimal(f"{round(share * 100, 10):.{decimals}f}")


def percent(share: float, decimals: int = 1) -> str:
    """Never "0%" for something, nor "100%" for less than everything."""
    text, step = f"{_in_points(share, decimals)}%", 10 ** -(decimals + 2)
    under, over = ("under", "over") if is_english(current()) else ("<", ">")
    if 1e-9 < share <= step / 2:
        return local(f"{under} {step:.{decimals}%}")
    if 1 - step / 2 <= share < 1 - 1e-9:
        return local(f"{over} {1 - step:.{decimals}%}")
    return local(text.replace("-", "") if share > -1e-9 else text)


def whole(share: float) -> str:
    return percent(share, 0)


def exact_percent(share: float) -> str:
    """A setting, with all of its figures: "40%" or "94.6%"."""
    return local(f"{_number(round(share * 100, 10), 10)}%")


def difference(before: float, after: float) -> float:
    """The change between two shares as `percent` writes them, so that a reader's own subtraction agrees with it."""
    return float((_in_points(after) - _in_points(before)) / 100)


def size_in_points(change: float) -> str:
    """The size of a change in percentage points, without the unit."""
    return local(f"{abs(change) * 100:.1f}")


def points(change: float) -> str:
    return f"{size_in_points(change)} points"


def signed(change: float) -> str:
    return local(f"{change * 100:+.1f} points") if abs(change) >= NOTICEABLE else "no change"


def ratio(value: float | None, at_least: bool = False) -> str:
    """A price of anarchy. A lower bound is rounded down, so that it stays one."""
    if value is None:
        return "none"
    if value >= 1e6:
        return "over a million"
    return local(f"at least {rounded_down(value, 2):.2f}" if at_least else f"{value:.2f}")


def ratio_change(before: float, after: float) -> str | None:
    """The change between two prices of anarchy as `ratio` writes them; None when either is too large to write."""
    if max(before, after) >= 1e6:
        return None
    change = Decimal(f"{after:.2f}") - Decimal(f"{before:.2f}")
    return local(f"{change:+}") if change else "no change"


def amount(value: float, decimals: int = 2) -> str:
    """A result in its own units: "1,234.50", and never "-0.00"."""
    return f"{round(value, 12):z,.{decimals}f}"


def with_margin(value: Estimate, decimals: int = 2) -> str:
    """The margin is rounded up, so that a simulated number never looks exact."""
    margin = max(math.ceil(value.margin * 10**decimals), 1) / 10**decimals
    return f"{amount(value.mean, decimals)} ± {amount(margin, decimals)}"


def amount_difference(before: float, after: float, decimals: int = 2) -> float:
    """The change between two results as `amount` writes them."""
    first, second = (Decimal(amount(value, decimals).replace(",", "")) for value in (before, after))
    return float(second - first)


def gap(first: float, second: float) -> str:
    """How far apart two results are that are not equal, as `amount` writes them."""
    return amount(size) if (size := abs(amount_difference(first, second))) else "under 0.01"


def fixed(value: float, decimals: int) -> str:
    """With so many decimals, and never "-0.00"."""
    return local(f"{value:z.{decimals}f}")


def rounded_down(value: float, decimals: int) -> float:
    """For a limit or a lower bound, which must still hold as it is written."""
    return float(math.floor(value * 10**decimals + 1e-9) / 10**decimals)


def payoff_unit(reward: str) -> str:
    """Pay for what would be missed counts satisfied readers too: those that a page adds."""
    return "readers in 100" if reward == "exposure" else "satisfied readers in 100"


def payoff(value: float, reward: str = "", *, as_share: bool = False) -> str:
    """A payoff or a cost for 100 readers: "31.5", or with its `reward`, "31.5 satisfied readers in 100".

    It has a second decimal where a small gain or loss would read as none. A download has it `as_share`, "0.315".
    """
    return _in_100(value, 2 if 5e-5 <= abs(value) < 5e-4 else 1, reward, as_share)


def payoffs(first: float, second: float, reward: str = "", *, as_share: bool = False) -> tuple[str, str]:
    """Two payoffs, with as many decimals as it takes to tell them apart. The first has the unit."""
    apart = (d for d in range(1, 8) if _in_points(first, d) != _in_points(second, d))
    decimals = next(apart, 1) if abs(first - second) > GAIN else 1
    return _in_100(first, decimals, reward, as_share), _in_100(second, decimals, "", as_share)


def _in_100(value: float, decimals: int, reward: str, as_share: bool) -> str:
    if as_share:
        return f"{value:z.{decimals + 2}f}"
    return local(f"{_in_points(value, decimals):zf}") + (f" {payoff_unit(reward)}" if reward else "")


def anarchy(found: WelfareRange, optimum_exact: bool = True) -> str:
    if found.count and found.price_of_anarchy is None:
        return "no value"  # readers get nothing
    is_bound = not (found.extremes_exact and optimum_exact)
    return ratio(found.price_of_anarchy, is_bound) if found.count or found.complete else "unknown"


def at_least(share: float, is_bound: bool = True) -> str:
    """A percentage that, if `is_bound`, is a lower bound and so is rounded down."""
    return local(f"at least {rounded_down(share, 3):.1%}") if is_bound else percent(share)


def level(randomness: float) -> str:
    """Two decimals, or as many as it has."""
    is_round = round(randomness, 2) == randomness
    return local(f"{randomness:.2f}" if is_round or len(text := _number(randomness)) <= 4 else text)


def capital(text: str) -> str:
    """For text that begins with our own words, never with a user's name."""
    return text[:1].upper() + text[1:]


REWARDS = {name: f"{capital(reward.paid_for)} ({name})" for name, reward in _REWARDS.items()}


def ranker_name(name: str) -> str:
    return {"prp": "best result first", "shapley": "the Shapley ranker"}.get(name, name)


def setting(ranking: Ranking) -> str:
    """ "best result first", or "softmax at 0.20"."""
    randomness = f" at {level(ranking.randomness)}" if RANKERS[ranking.name].uses_randomness else ""
    return ranker_name(ranking.name) + randomness


def rule_name(ranking: Ranking) -> str:
    """As `setting`, but a ranker with no randomness is called what it then is."""
    return ranker_name("prp") if ranking.is_prp else setting(ranking)


def round_scale(needed: float) -> tuple[float, float]:
    """A slider's top, the next round number from `needed`, and a step that gives it 50 to 200 notches."""
    needed = min(max(needed, 1e-300), 1e308)
    decade = 10.0 ** math.floor(math.log10(needed))
    top = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= needed)
    return float(editable(top)), float(f"1e{math.floor(math.log10(top / 50) + 1e-9)}")
