"""The address bar as a share link: followed when it is news, and rewritten whenever it falls behind."""

import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode, urljoin

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.content.catalogue import OPENING, presets
from gtrank.files import links, settings
from gtrank.files.market_views import LessonsView
from gtrank.files.text import MEGABYTE
from gtrank.location import ADDRESS_VARIABLE, host_of, is_loopback
from gtrank.ui import market_link, show, state, storage, upload
from gtrank.ui.form import Form
from gtrank.ui.market_link import Query
from gtrank.ui.site import FORECAST, HOME, MARKET_PAGES, SCENARIO_PAGES
from gtrank.ui.workarounds import stale_values

HELD = "held"  # in place of a market that is too large for a link: the checksum of the copy that the tab holds
PLACE = "at"  # the step or activity of the Lessons page; tab.js gives each an entry in the browser's history


@dataclass
class _Trail:
    """`known` holds the addresses that this visit has read or written, and `fault` what was wrong with the last.

    `page` is the one that was shown last. `first` is the page and the query that the visit began with.
    """

    known: set[int] = field(default_factory=set)
    fault: str = ""
    page: str = ""
    first: tuple[str, Query] | None = None


def _trail() -> _Trail:
    trail: _Trail = st.session_state.setdefault("_trail", _Trail())
    return trail


def _mark(query: Query) -> int:
    return hash(frozenset(query.items()))


def read(page: str, form: Form[Any]) -> bool:
    """Follow the address. False while its market has yet to arrive from the tab.

    A known address is a late report of an older state, so the newer state stays. An unknown one starts the visit, or is
    where Back or Forward led after a reload. Between the places of one page they change only the place, so that
    nothing typed since is lost.
    """
    trail, query = _trail(), st.query_params.to_dict()
    trail.first = trail.first or (page, query)
    if found := storage.found():
        _resume(found, page, form, *trail.first)
        storage.settle(found)
    has_moved = PLACE in query and isinstance(form.value, LessonsView) and stale_values.accept(PLACE, query[PLACE])
    is_news = _mark(query) not in trail.known and not (has_moved and trail.page == page)
    if is_news and HELD in query:
        if not storage.has_answered():
            return False
        _attempt(_read_held, query[HELD])
    elif is_news and "s" in query:
        trail.fault = _attempt(_read_market, query)
    if is_news and "v" in query:
        _attempt(form.open_token, query["v"])
    if has_moved or (is_news and PLACE in query and isinstance(form.value, LessonsView)):
        _attempt(lambda: form.replace(form.value.at(query[PLACE])))
    if is_news and "files" in query:
        _attempt(lambda: upload.expect(page, settings.from_token(links.FileNames, query["files"]).names))
    if is_news and query:
        state.present(query.get("present", "0").lower() not in ("0", "false", "no", "off"))
    trail.known.add(_mark(query))
    return True


def _resume(found: storage.Found, page: str, form: Form[Any], first_page: str, first: Query) -> None:
    """Go on where the tab left off, in whatever the visit's first address did not say or could not."""
    is_link = HELD not in first and not {"s", "v", PLACE}.isdisjoint(first)
    last, fault = next(iter(found.markets), None), _trail().fault
    if last and state.is_blank() and (not is_link or fault or first_page not in SCENARIO_PAGES):
        state.begin(last)
        if fault:
            show.complain(f"{fault} You still have the market that was in this tab.")
    elif last and first_page not in MARKET_PAGES and last.scenario == state.scenario():
        state.begin(last)  # with its chosen equilibrium, which these pages' addresses leave out
    if is_link:
        found.pages.pop(first_page, None)
    elif page == first_page and page in found.pages:
        form.resume(found.pages[page].tokens)


def _attempt(reader: Callable[..., None], *arguments: object) -> str:
    """A fault in one part of an address is shown and returned, and the other parts are still read."""
    try:
        reader(*arguments)
    except InputError as error:
        show.complain(str(error))
        return str(error)
    return ""


def _read_held(checksum: str) -> None:
    held = next((work for work in (state.work(), *state.recent()) if _checksum(work.token) == checksum), None)
    if held is None:
        raise InputError(
            "The market behind this address was too large for a link, and this tab does not hold it, so another is "
            "shown. Open its scenario file under Save and open."
        )
    _show(held)


def _read_market(query: Query) -> None:
    work, notices = market_link.from_query(query, MEGABYTE)
    if notices:
        show.notify(" ".join(notices))
    try:
        work = market_link.with_equilibrium(work, query)
    except InputError as error:
        show.complain(str(error))
    _show(state.recognised(work, (state.work(), *state.recent())))


def _show(work: state.Work) -> None:
    if state.is_blank():
        state.begin(work)
        return
    if work.scenario != state.scenario():
        _trail().known.clear()  # they hold the later market, to which Forward should return
        show.notify("This is the market as it was at this address. Undo brings back the one you just had.")
    state.step_to(work)


def _checksum(token: str) -> str:
    return f"{zlib.crc32(token.encode()):08x}"


def write(page: str, view: settings.Settings) -> dict[str, str]:
    """Bring the address bar up to date, and return its query."""
    market = market_link.to_query(state.work())
    of_view = {"v": settings.to_token(view)} if type(view).model_fields and page != FORECAST else {}
    query = {PLACE: view.place} if isinstance(view, LessonsView) else {}
    is_large = not links.fits(query | market | of_view if page in SCENARIO_PAGES else market)
    if page in SCENARIO_PAGES:
        query |= {HELD: _checksum(market["s"])} if is_large else market
        if page not in MARKET_PAGES:
            query.pop("e", None)
    query |= of_view if links.fits(of_view) else {}
    if files := upload.names(page):
        query["files"] = settings.to_token(links.FileNames.of(files))
    if state.presenting():
        query["present"] = "1"
    _trail().known.add(_mark(query))
    _trail().page = page
    if PLACE in query:
        stale_values.draw(PLACE, query[PLACE])
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
    return query


def base(page: str) -> str:
    """The dashboard's address as other devices should type it."""
    here = (st.context.url or links.LOCAL_ADDRESS).rstrip("/").removesuffix(f"/{page}")
    if path := st.get_option("server.baseUrlPath").strip("/"):
        here = urljoin(here, f"/{path}")  # Streamlit's URL loses a page's name from the path's end, as in /classroom
    return os.environ.get(ADDRESS_VARIABLE, "").rstrip("/") or here


def clean_start(query: Query, view: LessonsView) -> dict[str, str]:
    """What a class needs of the lecturer's address: the place, the role and the market, but no answers or scores."""
    left_out = {"v", "asked", "spare"}
    if state.scenario() == presets()[OPENING].scenario or (HELD in query and view.view == "lessons"):
        left_out |= {"s", HELD}
    role = {"v": settings.to_token(LessonsView(role=view.role))} if view.view == "play" and view.role else {}
    return {key: value for key, value in query.items() if key not in left_out} | role


def for_others(page: str, query: Query) -> str:
    """The link to hand out: the same page and settings, without the presenter's large type."""
    shared = urlencode({key: value for key, value in query.items() if key != "present"})
    return f"{base(page)}/{'' if page == HOME else page}{'?' if shared else ''}{shared}"


def is_local(link: str) -> bool:
    return is_loopback(host_of(link))
