"""The address bar as a share link: followed when it is news, and rewritten whenever it falls behind."""

import os
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from gtrank.analysis.market.outcome import is_equilibrium
from gtrank.basics.errors import InputError
from gtrank.content.catalogue import OPENING, presets
from gtrank.content.provenance import preset_of
from gtrank.files import links, settings
from gtrank.files.market_views import LessonsView
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.text import MEGABYTE
from gtrank.location import ADDRESS_VARIABLE
from gtrank.ui import echoes, results, show, state, tab, upload
from gtrank.ui.form import Form
from gtrank.ui.site import HOME, MARKET_PAGES, SCENARIO_PAGES

Query = Mapping[str, str]
HELD = "held"  # in place of a market that is too large for a link: the checksum of the copy that the tab holds
PLACE = "at"  # the step or activity of the Lessons page; tab.js gives each an entry in the browser's history


@dataclass
class _Trail:
    """`known` holds the addresses that this visit has read or written, and `fault` what was wrong with the last.

    `page` is the one that was shown last.
    """

    known: set[int] = field(default_factory=set)
    fault: str = ""
    has_begun: bool = False
    page: str = ""


def _trail() -> _Trail:
    trail: _Trail = st.session_state.setdefault("_trail", _Trail())
    return trail


def _mark(query: Query) -> int:
    return hash(frozenset(query.items()))


def read(page: str, form: Form[Any]) -> bool:
    """Follow the address. False while its market has yet to arrive from the tab.

    A known address is the echo of an older state, so the newer state stays. An unknown one starts the visit, or is
    where Back or Forward led after a reload. Between the places of one page they change only the place, so that
    nothing typed since is lost.
    """
    trail, query, stored = _trail(), st.query_params.to_dict(), tab.answer("latest", "large")
    has_moved = PLACE in query and isinstance(form.value, LessonsView) and echoes.accept(PLACE, query[PLACE])
    is_news = _mark(query) not in trail.known and not (has_moved and trail.page == page)
    if is_news and HELD in query:
        if stored is None:
            tab.ask("large", waiting=True)
            return False
        _attempt(_read_held, query[HELD], dict(parse_qsl(stored)))
    elif is_news and "s" in query:
        trail.fault = _attempt(_read_market, query)
    elif stored:
        _attempt(_read_market, dict(parse_qsl(stored)), MOST_BYTES)
        if trail.fault:
            show.complain(f"{trail.fault} You still have the market that was in this tab.")
    if is_news and "v" in query:
        _attempt(form.open_token, query["v"])
    if has_moved or (is_news and PLACE in query and isinstance(form.value, LessonsView)):
        _attempt(lambda: form.replace(form.value.at(query[PLACE])))
    if is_news and "files" in query:
        _attempt(lambda: upload.expect(page, settings.from_token(links.FileNames, query["files"]).names))
    if is_news and query:
        state.present(query.get("present", "0").lower() not in ("0", "false", "no", "off"))
    if not trail.has_begun and state.is_blank():
        tab.ask("latest", only_if_reconnected=page in SCENARIO_PAGES and not trail.fault)
    elif not trail.has_begun and page == "policy" and state.work().preset:
        tab.ask("own")  # an example may have stood in for it before a reload
    if own := tab.answer("own"):
        token = dict(parse_qsl(own)).get("s", "")
        _attempt(lambda: state.set_aside(state.opened(links.from_token(token, MOST_BYTES))))
    trail.known.add(_mark(query))
    trail.has_begun = True
    return True


def _attempt(reader: Callable[..., None], *arguments: object) -> str:
    """A fault in one part of an address is shown and returned, and the other parts are still read."""
    try:
        reader(*arguments)
    except InputError as error:
        show.complain(str(error))
        return str(error)
    return ""


def _read_held(checksum: str, stored: Query) -> None:
    if _checksum(stored.get("s", "")) != checksum:
        raise InputError(
            "The market behind this address was too large for a link, and this tab does not hold it, so another is "
            "shown. Open its scenario file under Save and open."
        )
    _read_market(stored, MOST_BYTES)


def _read_market(query: Query, limit: int = MEGABYTE) -> None:
    """The tab's copy may be as large as a scenario file."""
    scenario, notices = links.open_token(query.get("s", ""), limit)
    if notices:
        show.notify(" ".join(notices))
    work = state.opened(scenario, presets().get(query.get("from", "")))
    searches = {str(count): count for count in range(len(results.EFFORTS))}.get(query.get("longer", ""), 0)
    work = replace(work, searches=results.searches_for_a_link(work.scenario, searches))
    if work.searches < searches:
        show.notify("This link was made after a search of a minute or so. Press Search longer for the same figures.")
    if state.is_blank():
        state.begin(work)
    else:
        if work.scenario != state.scenario():
            _trail().known.clear()  # they hold the later market, to which Forward should return
            show.notify("This is the market as it was at this address. Undo brings back the one you just had.")
        state.step_to(work)
    if "e" in query:
        profile = links.profile_from_token(query["e"])
        if not is_equilibrium(work.scenario, profile):
            raise InputError(
                "The arrangement in this link is not an equilibrium of its market, so the worst one is shown."
            )
        state.choose(profile)


def _checksum(token: str) -> str:
    return f"{zlib.crc32(token.encode()):08x}"


def _market_query() -> dict[str, str]:
    work = state.work()
    parts = {
        "s": work.token,
        "e": work.chosen and links.profile_to_token(work.chosen),
        "from": work.preset and preset_of(work.scenario) is None and work.preset.key,
        "longer": work.searches,
    }
    return {key: str(value) for key, value in parts.items() if value}


def write(page: str, view: settings.Settings) -> dict[str, str]:
    """Bring the address bar and the tab's copy of the market up to date, and return the address's query."""
    market = _market_query()
    own = {"v": settings.to_token(view)} if type(view).model_fields else {}
    query = {PLACE: view.place} if isinstance(view, LessonsView) else {}
    is_large = not links.fits(query | market | own if page in SCENARIO_PAGES else market)
    if page in SCENARIO_PAGES:
        query |= {HELD: _checksum(market["s"])} if is_large else market
        if page not in MARKET_PAGES:
            query.pop("e", None)
    query |= own if links.fits(own) else {}
    if files := upload.names(page):
        query["files"] = settings.to_token(links.FileNames.of(files))
    if state.presenting():
        query["present"] = "1"
    _trail().known.add(_mark(query))
    _trail().page = page
    if PLACE in query:
        echoes.draw(PLACE, query[PLACE])
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
    slots: dict[tab.Slot, bool] = {"latest": True, "large": is_large, "own": state.work().preset is None}
    tab.mount(urlencode(market), tuple(slot for slot, is_stored in slots.items() if is_stored))
    return query


def base(page: str) -> str:
    """The dashboard's address as other devices should type it."""
    here = (st.context.url or links.LOCAL_ADDRESS).rstrip("/")
    return os.environ.get(ADDRESS_VARIABLE, "").rstrip("/") or here.removesuffix(f"/{page}")


def clean_start(query: Query, view: LessonsView) -> dict[str, str]:
    """What a class needs of the lecturer's address: the place, the role and the market, but no answers or scores."""
    left_out = {"v"}
    if state.scenario() == presets()[OPENING].scenario or (HELD in query and view.view == "lessons"):
        left_out |= {"s", HELD}
    role = {"v": settings.to_token(LessonsView(role=view.role))} if view.view == "play" and view.role else {}
    return {key: value for key, value in query.items() if key not in left_out} | role


def for_others(page: str, query: Query) -> str:
    """The link to hand out: the same page and settings, without the presenter's large type."""
    shared = urlencode({key: value for key, value in query.items() if key != "present"})
    return f"{base(page)}/{'' if page == HOME else page}{'?' * bool(shared)}{shared}"


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
