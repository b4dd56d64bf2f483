"""The wording and the look of the charts that the views share."""

from collections.abc import Sequence

from gtrank.basics.wording import counted, listed
from gtrank.report.drawing.colours import BLUE, GREEN, ORANGE
from gtrank.report.drawing.plot import Axis, Dash
from gtrank.report.drawing.words import percent, rounded_down

PUBLIC, ADVICE, FORCED = "Public reviews", "Private advice", "Forced"
STYLES: dict[str, tuple[str, Dash]] = {PUBLIC: (ORANGE, "dash"), ADVICE: (BLUE, "solid"), FORCED: (GREEN, "dot")}


def limit(share: float) -> str:
    """A largest rate or a guarantee, rounded down so that it still holds as written."""
    return percent(rounded_down(share, 3)) if not 1e-9 < share < 0.001 else "under 0.1%"


def reviews_needed(needed: int, most: int) -> str:
    """Advice to take more reviews, unless the slider ends before that many."""
    if needed <= most:
        return f"It takes at least {counted(needed, 'review')}."
    return f"Even {most} reviews are too few: make diners less sure, or bring what they expect closer together."


def diner_axis(first: int, last: int) -> Axis:
    """Every diner has a tick while there is room."""
    numbered = range(first, last + 1) if last < 16 else range(5, last + 1, 5)
    ticks: dict[float, str] = {diner: str(diner) for diner in numbered}
    return Axis("Diner", first - 0.6, last + 0.6, ticks=ticks, whole=True, grid=False)


def diners(users: Sequence[int]) -> str:
    """Users numbered from 0, as "diners 3, 4 and 5"."""
    return f"diner{'s' if len(users) > 1 else ''} {listed((str(user + 1) for user in users), 6)}"
