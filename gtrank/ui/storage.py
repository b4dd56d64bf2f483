"""What outlives a reload or a restarted server: her markets, tables of visits and settings, kept by `storage.mjs`.

Each run hands the browser's tab all of it. A new visit is drawn from its address first, and the tab then hands back
what it held.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.files import links
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.ui import form, market_link, show, state, upload
from gtrank.ui.forecast import state as forecast
from gtrank.ui.site import FORECAST, SECTIONS
from gtrank.ui.workarounds import reuse, tab

_mount = st.components.v2.component("storage", js=Path(__file__).with_suffix(".mjs").read_text(encoding="utf-8"))
_PAGES = {page for pages in SECTIONS.values() for page in pages}
_MOST_ENTRIES = 3 + state.MOST_RECENT + len(_PAGES)
_KEY = "frame-storage-{}"


class _Market(Checked):
    """The parameters of its link, and the fields of `state.Work` that a link does not hold."""

    link: dict[str, str]
    origin: str
    key: str
    is_hers: bool
    stands_in_for: str
    is_from_lesson: bool


class _Page(Checked):
    """The fields of `form.Tokens`, and the names of a lab's uploads."""

    page: str
    settings: str
    scenario: str
    files: dict[str, tuple[str, ...]]

    @property
    def tokens(self) -> form.Tokens:
        return form.Tokens(self.settings, self.scenario)


class _Visits(Checked):
    slot: forecast.Slot
    visits: str
    is_hers: bool = True


@dataclass
class Found:
    """What the tab held. The market that it showed comes first."""

    writer: str
    markets: list[state.Work]
    pages: dict[str, _Page]
    visits: dict[forecast.Slot, forecast.Held]
    forecast_page: _Page | None = None


def _heard() -> str | None:
    """The earlier visit whose work this one has taken over; it is empty for a tab that had none."""
    return st.session_state.get("_storage_heard")


def _sent(event: str) -> Any:
    return (st.session_state.get(_KEY.format("present")) or {}).get(event)


def has_answered() -> bool:
    return _heard() is not None


def has_spoken() -> bool:
    """Whether the tab started this run, and not the visitor."""
    return bool(_sent("found") or _sent("full"))


def _market_entry(work: state.Work) -> dict[str, Any]:
    plain = {name: getattr(work, name) for name in _Market.model_fields.keys() - {"link", "origin"}}
    return {"link": market_link.to_query(work), "origin": work.origin_token, **dict(sorted(plain.items()))}


def _work(entry: _Market) -> state.Work:
    work = market_link.with_equilibrium(market_link.from_query(entry.link, MOST_BYTES)[0], entry.link)
    origin = links.from_token(entry.origin, MOST_BYTES) if entry.origin else work.scenario
    return replace(work, origin=origin, **entry.model_dump(exclude={"link", "origin"}))


def found() -> Found | None:
    """The tab's answer, when it has just come, less any entry that cannot be read. Call `settle` after using it."""
    match _sent("found"):
        case {"writer": str(writer), "entries": entries} if writer != _heard():
            answer = Found(writer, [], {}, {})
        case _:
            return None
    for entry in entries[:_MOST_ENTRIES] if isinstance(entries, list) else ():
        with suppress(InputError):
            if isinstance(entry, dict) and "link" in entry:
                answer.markets.append(_work(validated(_Market, entry)))
            elif isinstance(entry, dict) and "visits" in entry:
                table = validated(_Visits, entry)
                answer.visits[table.slot] = forecast.Held.of(table.visits)
            elif (page := validated(_Page, entry)).page in _PAGES:
                answer.pages[page.page] = page
    answer.forecast_page = answer.pages.pop(FORECAST, None)
    return answer


def settle(answer: Found) -> None:
    """Add what the tab held to what this visit has. From then on the tab may overwrite it."""
    state.take_back(answer.markets)
    forecast.take_back(answer.visits, answer.forecast_page.tokens if answer.forecast_page else None)
    for name, page in answer.pages.items():
        form.tokens().setdefault(name, page.tokens)
        upload.expect(name, page.files)
    st.session_state["_storage_heard"] = answer.writer


def _send(part: str, **data: object) -> None:
    data |= {"visit": tab.visit_name(), "heard": _heard(), "part": part}
    reuse.draw(_mount, key=_KEY.format(part), data=data, **tab.events("found", "full"))


def wait() -> None:
    """In place of `keep`, for a page that cannot be drawn until the tab has answered."""
    _send("present", waiting=True, attempt=time.time())


def keep(page: str) -> None:
    """In two parts, so that a slider's move sends only the first: Streamlit does not repeat a large message."""
    if _sent("full"):
        show.complain(
            "This browser's storage is full or switched off, so a reload would lose some of your recent markets. "
            "Open and save those that you need."
        )
    pages = {
        name: {"page": name, **kept._asdict(), "files": upload.names(name)} for name, kept in form.tokens().items()
    }
    # Streamlit drops an answer that a newer request overtakes. A new `attempt` makes the tab send it again.
    attempt = None if has_answered() else time.time()
    _send("present", entries=[_market_entry(state.work()), pages.pop(page)], attempt=attempt)
    visits = [dict(_Visits(slot=slot, visits=table.token)) for slot, table in sorted(forecast.held().items())[::-1]]
    _send("earlier", entries=[*visits, *map(_market_entry, state.recent()), *pages.values()])
