"""The controls that the views share."""

from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.settings import ContestSettings
from gtrank.model.rankers import DIALS, RANKERS
from gtrank.ui import lab, widgets

Page = lab.Page[ContestSettings]
RANKER_NAMES = {name: scorer.label for name, scorer in SCORERS.items()}
RANDOM_RULE_NAMES = {name: RANKERS[name].label for name in DIALS}
_STRATEGY_NAMES = {name: strategy.label for name, strategy in STRATEGIES.items()}


def seats(page: Page, field: str, noun: str, least: int, most: int) -> None:
    """A strategy for each seat. The seats after the first `least` may stay empty."""
    key, taken, write_all = page.form.tie(field, f"{noun}s")
    for seat, value in enumerate((*taken, "nobody")[:most]):

        def write(new: str, seat: int = seat) -> None:
            now = page.form.get(field)
            write_all([name for name in (*now[:seat], new, *now[seat + 1 :]) if name != "nobody"])

        names = _STRATEGY_NAMES | ({"nobody": "Nobody"} if seat >= least else {})
        widgets.choice(f"{noun} {seat + 1}", f"{key}_{seat}", value, write, names, help=page.form.tip("strategies"))
