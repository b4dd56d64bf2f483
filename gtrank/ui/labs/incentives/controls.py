"""The layout and the controls that several views share."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.content.glossary import tip
from gtrank.labs.incentives.settings import PERCENTS, RESTAURANTS, SCORES, STRENGTHS, IncentiveSettings
from gtrank.report.chart import Chart
from gtrank.ui import show
from gtrank.ui.form import Form

IncentiveForm = Form[IncentiveSettings]


def frame(story: str) -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
    """Places for the sentence, the controls and the results, with the story so far under the sentence."""
    top = st.container()
    show.caption(story)
    left, right = st.columns([1, 3], gap="medium")
    return top, left, right


def charts(**items: Chart) -> None:
    """Charts side by side, each under its key."""
    for column, (key, item) in zip(st.columns(len(items)), items.items(), strict=True):
        with column:
            show.chart(item, key)


def figure(label: str, value: str, term: str, change: str | None = None) -> show.Figure:
    return show.Figure(label, value, tip(f"incentives.{term}"), change)


def slider(form: IncentiveForm, field: str, label: str, step: float, term: str, **options: Any) -> None:
    form.slider(field, label, step, help=tip(f"incentives.{term}"), **options)


def score_pairs(form: IncentiveForm, fields: Sequence[str], label: str, term: str) -> None:
    """For each restaurant, a slider with two handles."""
    for field, name in zip(fields, RESTAURANTS, strict=False):
        pair = getattr(form.value, field)
        st.slider(
            f"{name}: {label}", *SCORES, pair, 0.5, "%.1f", help=tip(f"incentives.{term}"), **form.bound(field, name)
        )


def score_ranges(form: IncentiveForm) -> None:
    score_pairs(form, ("first_range", "second_range"), "possible scores", "range")


def mean(form: IncentiveForm, index: int, label: str = "good meals expected", term: str = "prior") -> None:
    limits = {"low": PERCENTS[0], "high": PERCENTS[1], "format": "%d%%"}
    slider(form, f"means.{index}", f"{RESTAURANTS[index]}: {label}", 1, term, **limits)


def beliefs(form: IncentiveForm, restaurants: Sequence[int]) -> None:
    for index in restaurants:
        mean(form, index)
        label = f"{RESTAURANTS[index]}: how sure, in reviews"
        slider(form, f"strengths.{index}", label, 1, "strength", low=STRENGTHS[0], high=STRENGTHS[1])
