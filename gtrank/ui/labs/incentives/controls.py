"""The controls that several views share."""

from collections.abc import Iterable

from gtrank.labs.incentives.settings import NARROWEST, RESTAURANTS, IncentiveSettings
from gtrank.ui import lab

Page = lab.Page[IncentiveSettings]


def scores(page: Page, term: str = "range", label: str = "possible scores", apart: float = NARROWEST) -> None:
    """A slider with two handles for each restaurant. `term` is also the ending of their fields."""
    for field, name in zip((f"first_{term}", f"second_{term}"), RESTAURANTS, strict=False):
        page.form.span(field, f"{name}: {label}", 0.5, apart, format="%.1f", term=term)


def mean(page: Page, index: int, label: str = "good meals expected", term: str = "prior") -> None:
    page.form.slider(f"means.{index}", f"{RESTAURANTS[index]}: {label}", 1, format="%d%%", term=term)


def beliefs(page: Page, restaurants: Iterable[int]) -> None:
    for index in restaurants:
        mean(page, index)
        page.form.slider(f"strengths.{index}", f"{RESTAURANTS[index]}: how sure (in reviews)", 1, term="strength")
