"""The visitor's one market, shared by the market's pages, with what Undo and Redo lead to and her recent ones.

A newer request can stop a callback at any use of the session state, so each change is a single assignment.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changing
from functools import cache, cached_property, lru_cache

import streamlit as st

from gtrank.analysis.market.outcome import is_equilibrium
from gtrank.analysis.policy.questions import Question
from gtrank.basics.arrays import Profile
from gtrank.content import provenance
from gtrank.content.catalogue import OPENING, Preset, presets
from gtrank.files import links
from gtrank.files.market_table import Opened
from gtrank.model import edits
from gtrank.model.faults import MOST_TOPICS
from gtrank.model.identity import Path, Serials, Shift
from gtrank.model.scenario import RULE_KEYS, Scenario
from gtrank.ui.spare_tactics import Spares

_UNDO_STEPS = 100
MOST_RECENT = 6
_origin_token = lru_cache(maxsize=16)(links.to_token)  # every edit of a market has the same origin


@dataclass(frozen=True)
class Work:
    """A scenario and all that goes with it.

    `origin` is what Reset returns to, and `preset` the example that it was edited from. It `is_hers` when she brought
    it or changed its names or numbers. `chosen` is the equilibrium picked on the Equilibria page; None means the worst.
    `searches` counts the presses of Search longer. `asked` is the policy question that switched its own lever on.
    `spares` are the tactics that are switched off.

    `key` stays through edits. A market that a page put on show `stands_in_for` the key of the one that she had.
    """

    scenario: Scenario
    origin: Scenario
    preset: Preset | None
    serials: Serials
    is_hers: bool
    chosen: Profile | None = None
    searches: int = 0
    asked: Question | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    stands_in_for: str = ""
    is_from_lesson: bool = False
    spares: Spares = field(default_factory=Spares)

    @cached_property
    def token(self) -> str:
        return links.to_token(self.scenario)

    @cached_property
    def origin_token(self) -> str:
        """Empty while there is nothing to reset."""
        return "" if self.origin == self.scenario else _origin_token(self.origin)


@dataclass(frozen=True)
class _History:
    """`recent` holds the markets that she has left, each as she left it, latest first."""

    now: Work
    past: tuple[Work, ...] = ()
    future: tuple[Work, ...] = ()
    recent: tuple[Work, ...] = ()


def opened(new: Scenario, preset: Preset | None = None) -> Work:
    """A market from a preset, a file or a link. `preset` says what it was edited from, when that is known."""
    if preset and provenance.is_variant(new, preset):
        new = provenance.retitled(new, preset)
    else:
        preset = provenance.preset_of(new)
    return Work(new, preset.scenario if preset else new, preset, Serials.of(new), not _is_example(new, preset))


def _is_example(scenario: Scenario, preset: Preset | None) -> bool:
    return preset is not None and provenance.preset_of(scenario) is not None


@cache
def _blank() -> _History:
    return _History(opened(presets()[OPENING].scenario))


def _history() -> _History:
    history: _History = st.session_state.get("_history") or _blank()
    return history


def is_blank() -> bool:
    """Whether the visitor still has the opening market, without having asked for it."""
    return work() is _blank().now and not can_redo()


def work() -> Work:
    return _history().now


def scenario() -> Scenario:
    return work().scenario


def chosen() -> Profile | None:
    return work().chosen


def recent() -> tuple[Work, ...]:
    """Her own markets, and any other that the present one stands in for."""
    return _history().recent


def stood_in_for() -> Work | None:
    return next((earlier for earlier in recent() if earlier.key == work().stands_in_for), None)


def _worth_keeping(left: Sequence[Work], now: Work) -> tuple[Work, ...]:
    """Each market once. A full list first loses files that she opened again under one title without editing them."""
    found = [now]
    for work in left:
        is_known = any(work.key == other.key or (other.is_hers and work.scenario == other.scenario) for other in found)
        if not is_known and (work.is_hers or work.key == now.stands_in_for):
            found.append(work)

    def priority(place: int) -> tuple[bool, bool]:
        work, later_titles = found[place], [other.scenario.title for other in found[:place]]
        return work.key != now.stands_in_for, work.scenario == work.origin and work.scenario.title in later_titles

    return tuple(found[place] for place in sorted(sorted(range(1, len(found)), key=priority)[:MOST_RECENT]))


def _go(new: Work, past: tuple[Work, ...], future: tuple[Work, ...]) -> None:
    """Every change of market passes here, so none can replace hers without listing it among the recent ones."""
    old = _history()
    left = old.recent if new.key == old.now.key else _worth_keeping((old.now, *old.recent), new)
    st.session_state["_history"] = _History(new, past, future, left)


def recognised(linked: Work, known: Sequence[Work]) -> Work:
    """A market from an address, with what an address does not hold of it when it is one of the `known`."""
    same = next((work for work in known if work.scenario == linked.scenario), linked)
    return changing(same, chosen=linked.chosen, searches=linked.searches, asked=linked.asked, spares=linked.spares)


def take_back(stored: Sequence[Work]) -> None:
    """The markets that her tab held before this visit."""
    history = _history()
    now = history.now if is_blank() else recognised(history.now, stored)
    st.session_state["_history"] = changing(history, now=now, recent=_worth_keeping((*history.recent, *stored), now))


def begin(new: Work) -> None:
    """Take the market that a visit starts with. There is nothing to undo."""
    _go(new, (), ())


def step_to(new: Work) -> None:
    """Make a change that Undo takes back."""
    history = _history()
    if (new.scenario, new.chosen, new.spares) == (history.now.scenario, history.now.chosen, history.now.spares):
        _go(new, history.past, history.future)
    else:
        _go(new, (*history.past[1 - _UNDO_STEPS :], history.now), ())


def _successor(new: Scenario, asked: Question | None = None) -> Work:
    """A table takes the present rules, and one of them may be on only for the present question."""
    old = work()
    rule = old.asked.lever if old.asked and old.asked.lever != "boost" else ""
    is_inherited = rule and getattr(new, rule) == getattr(old.scenario, rule)
    return changing(opened(new), asked=old.asked if is_inherited else asked)


def start_from(new: Scenario, asked: Question | None = None) -> None:
    step_to(_successor(new, asked))


def stand_in(new: Scenario, preset: Preset | None = None, *, is_from_lesson: bool = False) -> Work:
    """A market for a page to show in place of hers. After any number of them, the way back leads to the same one."""
    if new == scenario():
        return work()
    hers = stood_in_for() or work()
    return changing(opened(new, preset), is_hers=False, stands_in_for=hers.key, is_from_lesson=is_from_lesson)


def keep_stand_in() -> None:
    is_hers = not _is_example(scenario(), work().preset)
    step_to(changing(work(), stands_in_for="", is_from_lesson=False, is_hers=is_hers))


def reset() -> None:
    """Her edits stay among the recent markets."""
    old, new = work(), _successor(work().origin)
    is_hers = new.is_hers and not old.stands_in_for
    step_to(changing(new, is_hers=is_hers, stands_in_for=old.stands_in_for, is_from_lesson=old.is_from_lesson))


def replace(new: Scenario, spares: Spares | None = None) -> None:
    """Take an edited scenario, and any new `spares`. The chosen equilibrium stays for as long as it is one."""
    old = work()
    preset = old.preset
    if preset:
        new = provenance.retitled(new, preset)
        preset = preset if provenance.is_variant(new, preset) else None
    spares = spares or old.spares.following(old.scenario, new)
    if (new, spares) == (old.scenario, old.spares):
        return
    profile = old.chosen and Shift(old.scenario, new).profile(old.chosen)
    is_hers = old.is_hers or (new.title, new.market) != (old.scenario.title, old.scenario.market)
    step_to(
        changing(
            old,
            scenario=new,
            preset=preset,
            serials=old.serials.carried(old.scenario, new),
            is_hers=bool(spares.entries) or (is_hers and not _is_example(new, preset)),
            spares=spares,
            chosen=profile if profile and is_equilibrium(new, profile) else None,
            searches=0,
            stands_in_for="" if old.preset and not preset else old.stands_in_for,
        )
    )


def edit(change: Callable[..., Scenario], *arguments: object) -> None:
    """Apply one of the functions in `gtrank.model.edits`."""
    replace(change(scenario(), *arguments))


def at(path: Path, action: Callable[..., object]) -> Callable[..., None]:
    """A callback for what lies at `path` now. `action` gets its path at that later time, unless it is gone."""
    pinned = work().serials.pin(path)

    def act(*arguments: object) -> None:
        if (found := work().serials.find(pinned)) is not None:
            action(found, *arguments)

    return act


def writer(*path: int | str) -> Callable[[object], None]:
    """What a widget calls to set one key of the scenario."""
    return at(path, lambda found, value: edit(edits.changed, found, value))


def key(prefix: str, *path: int | str) -> str:
    """A widget's key, which stays with what lies at `path` when others are removed or it is renamed."""
    return "_".join((prefix, *(str(step) for step in work().serials.pin(path) if isinstance(step, int))))


def under_present_rules(found: Opened) -> Scenario:
    """A file's scenario. A bare table has its own boosts, and takes the present rules, tactics and kind of page."""
    if found.has_rules:
        return found.scenario
    now = scenario()
    present = now.model_dump(include={*RULE_KEYS, "documents", "tactics"})
    if now.kind == "any" and len(found.scenario.topics) > now.documents.max_topics:
        present["documents"]["max_topics"] = MOST_TOPICS
    return Scenario.from_dict(found.scenario.to_dict() | present)


def can_undo() -> bool:
    return bool(_history().past)


def can_redo() -> bool:
    return bool(_history().future)


def undo() -> None:
    if (history := _history()).past:
        _go(history.past[-1], history.past[:-1], (history.now, *history.future))


def redo() -> None:
    if (history := _history()).future:
        _go(history.future[0], (*history.past, history.now), history.future[1:])


def choose(profile: Profile | None) -> None:
    step_to(changing(work(), chosen=profile))


def count_searches(searches: int) -> None:
    step_to(changing(work(), searches=searches))


def presenting() -> bool:
    return bool(st.session_state.get("_presenting"))


def present(on: bool) -> None:
    st.session_state["_presenting"] = on
