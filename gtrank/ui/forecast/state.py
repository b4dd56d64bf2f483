"""The visitor's table of visits and what she asks of it. The tab keeps both, and the address holds neither."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import streamlit as st

from gtrank.basics.errors import quoted
from gtrank.basics.wording import listed
from gtrank.content.catalogue import forecast_sample
from gtrank.files import forecast_file, tokens
from gtrank.files.forecast_file import Saved
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.settings import Settings
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan
from gtrank.ui.form import Form, Tokens
from gtrank.ui.site import FORECAST

Slot = Literal["present", "earlier"]


class ForecastView(Settings):
    """`moment` is that of the charts of the change: with all outlets still open, or after the closures.

    `favoured` is whose advantage the slider shows.
    """

    view: Literal["today", "change", "remedies", "least", "sure", "note"] = "change"
    moment: Literal["first", "end"] = "first"
    favoured: str = ""
    plan: Plan = forecast_sample().plan


@dataclass(frozen=True)
class Held:
    """Of the present one, only the table counts, since the form has its plan."""

    saved: Saved

    @cached_property
    def token(self) -> str:
        return tokens.pack(self.saved.to_dict())

    @classmethod
    def of(cls, token: str) -> "Held":
        return cls(forecast_file.from_dict(tokens.unpack(token, MOST_BYTES), "This link"))


def form() -> Form[ForecastView]:
    return Form(FORECAST, ForecastView)


def held() -> dict[Slot, Held]:
    """Her own tables: the present one, and the one that it replaced."""
    found: dict[Slot, Held] = st.session_state.setdefault("_forecasts", {})
    return found


def table() -> Outlets:
    return held()["present"].saved.table if "present" in held() else forecast_sample().table


def is_sample() -> bool:
    return table() == forecast_sample().table


def saved() -> Saved:
    return Saved(table=table(), plan=form().value.plan)


def in_view(plan: Plan) -> Plan:
    """Without the remedies where they are not shown, so that a slider's frames need not work them out."""
    return plan.model_copy(update={"remedies": ()}) if form().value.view == "change" else plan


def fit_plan() -> str:
    """Take out of the plan what the table cannot have. Returns the sentence that says so, if any."""
    plan, gone = form().value.plan.for_table(table())
    if plan != form().value.plan:
        form().update(plan=plan)
    names = listed(map(quoted, gone), 4)
    return f"What was aimed at {names} does not apply to this table, and was taken out." if gone else ""


def adopt(new: Outlets, plan: Plan | None = None, *, corrects: bool = False) -> str:
    """Make it her table, under `plan` or else under the one that she has. Returns what she should be told, if anything.

    What she had can be brought back. A table that `corrects` the reading of the present one does not displace that.
    """
    old, is_untouched = saved(), saved() == forecast_sample()
    if not (corrects or is_untouched or old == Saved(table=new, plan=plan or old.plan)):
        held()["earlier"] = Held(old)
    held()["present"] = Held(Saved(table=new))
    if plan:
        form().update(plan=plan)
    told = fit_plan()
    return "" if is_untouched else told


def go_back() -> None:
    """To the earlier table and its plan; the present ones take their place."""
    if earlier := held().pop("earlier", None):
        adopt(earlier.saved.table, earlier.saved.plan)


def take_back(tables: dict[Slot, Held], settings: Tokens | None) -> None:
    """What the tab held before a reload. A table that this visit has already brought in stays in front."""
    newer = saved() if "present" in held() else None
    held().update(tables)
    if settings:
        form().resume(settings)
    if newer:
        adopt(newer.table, newer.plan)
