"""The controls that several views share."""

from collections.abc import Iterable

from gtrank.labs.incentives.settings import NARROWEST, PERCENTS, RESTAURANTS, SCORES, STRENGTHS, IncentiveSettings
from gtrank.ui import lab

Page = lab.Page[IncentiveSettings]


def scores(page: Page, term: str = "range", label: str = "possible scores", apart: float = NARROWEST) -> None:
    """A slider with two handles for each restaurant. `term` is also the ending of their fields."""
    for field, name in zip((f"first_{term}", f"second_{term}"), RESTAURANTS, strict=False):
        page.form.span(field, f"{name}: {label}", 0.5, apart, low=SCORES[0], high=SCORES[1], format="%.1f", term=term)


def mean(page: Page, index: int, label: str = "good meals expected", term: str = "prior") -> None:
    label = f"{RESTAURANTS[index]}: {label}"
    page.form.slider(f"means.{index}", label, 1, low=PERCENTS[0], high=PERCENTS[1], format="%d%%", term=term)


def beliefs(page: Page, restaurants: Iterable[int]) -> None:
    for index in restaurants:
        mean(page, index)
        label = f"{RESTAURANTS[index]}: how sure (in reviews)"
        page.form.slider(f"strengths.{index}", label, 1, low=STRENGTHS[0], high=STRENGTHS[1], term="strength")
