"""How a run of a page says which sliders can be followed, and by what. Nothing is rendered here.

The run ends with a hidden list of those sliders, each with the value that the page shows and the name of its frames.
"""

import json
import secrets
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, partial
from weakref import WeakValueDictionary

import streamlit as st
from markupsafe import Markup

from gtrank.content.lesson_words import USUAL, Wording
from gtrank.model.levers import Lever
from gtrank.report.drawing.words import number
from gtrank.report.market.inputs import lever_value
from gtrank.report.parts import Scene
from gtrank.ui.dragging.frames import Call, FramePlan, Frames, Subject, shared, with_setting

Limits = tuple[float, float, float]  # a slider's two ends and its step
Subjects = Callable[[Lever, str], Subject]  # from a lever and its key's prefix
_RULES = ("randomness", "boost", "share", "fidelity", "credit", "detection")  # those that have a baseline


@dataclass(eq=False)
class Offer:
    """Its plan is made only when the browser asks. `name` cannot be guessed, since frames show a visitor's market."""

    make_plan: Callable[[], FramePlan]
    name: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    @cached_property
    def plan(self) -> FramePlan:
        return self.make_plan()

    @cached_property
    def frames(self) -> Frames:
        return shared(self.plan)

    def or_else(self, make_plan: Callable[[], FramePlan]) -> "Offer":
        """Frames that have been asked for keep their name for as long as they hold."""
        return self if "plan" in vars(self) and self.plan == make_plan() else Offer(make_plan)


@dataclass(frozen=True)
class _Slider:
    key: str
    value: float
    lever: str
    make_plan: Callable[[], FramePlan]


@dataclass
class _Run:
    sliders: list[_Slider] = field(default_factory=list)
    levers: list[tuple[str, Lever, float, str]] = field(default_factory=list)
    captions: list[Call] = field(default_factory=list)
    scenes: list[Call] = field(default_factory=list)
    since: list[tuple[Callable[..., Scene], Hashable]] = field(default_factory=list)
    steady: list[str] = field(default_factory=lambda: ["view"])
    has_play: bool = True
    has_only_rules: bool = False
    subjects: Subjects | None = None
    wording: Wording = USUAL

    def plan_of(self, subjects: Subjects, lever: Lever, prefix: str) -> FramePlan:
        since = ((make, (None if lever.kind in _RULES else start,)) for make, start in self.since)
        calls, write = (*self.captions, *self.scenes, *since), partial(lever_value, lever)
        return FramePlan(subjects(lever, prefix), lever.low, lever.high, lever.step, calls, write)


offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()  # each lives as long as a visitor's page shows it
_running = ContextVar[_Run]("run")


def _run() -> _Run:
    return _running.get(None) or _Run()


def begin() -> None:
    _running.set(_Run())


def scene(make: Callable[..., Scene], state: object, *arguments: Hashable) -> Scene:
    """`make(state, *arguments)`, which a frame repeats with the state at its own value.

    `make` is a function of a module. It reads nothing but its arguments.
    """
    frames_of(make, *arguments)
    return make(state, *arguments)


def frames_of(make: Callable[..., Scene], *arguments: Hashable) -> None:
    """As `scene`, for parts that the page draws by itself."""
    _run().scenes.append((make, arguments))


def captions(make: Callable[..., Scene], *arguments: Hashable) -> None:
    """As `frames_of`, for the words beside the controls. With only these, a slider has no Play."""
    _run().captions.append((make, arguments))


def since(make: Callable[..., Scene], start: Hashable) -> None:
    """As `frames_of(make, start)`, for a part that compares with where a lever's drag began.

    A rule that has a baseline of its own gets None, so that its frames hold for the next drag too.
    """
    _run().since.append((make, start))


def slider(
    key: str,
    value: float,
    limits: Limits,
    subject: Subject,
    lever: str,
    write: Callable[[float], str] = number,
) -> None:
    """The scenes follow the slider `key`. `write` makes the text of one of its values."""
    run = _run()

    def make_plan() -> FramePlan:
        return FramePlan(subject, *limits, (*run.captions, *run.scenes), write, wording=run.wording)

    run.sliders.append(_Slider(key, value, lever, make_plan))


def setting(key: str, value: float, limits: Limits, subject: Subject) -> None:
    """As `slider`, for a value that scenes take as their argument named `key`."""
    run = _run()

    def make_plan() -> FramePlan:
        return FramePlan(subject, *limits, with_setting(tuple(run.scenes), key, None), number, key)

    run.sliders.append(_Slider(key, value, key, make_plan))


def lever(key: str, drawn: Lever, value: float, prefix: str) -> None:
    """A lever's slider has been drawn. It is followed on a page that calls `follow_levers`."""
    _run().levers.append((key, drawn, value, prefix))


def steady(*keys: str) -> None:
    """These containers and widgets hold wherever a slider stands, and so are not dimmed while it is dragged."""
    _run().steady += keys


def without_play() -> None:
    """For a view that loses something when a slider moves, so that only a hand may move one."""
    _run().has_play = False


def words(wording: Wording) -> None:
    _run().wording = wording


def only_rules() -> None:
    """For a view whose inputs belong to the market's numbers as they are, so that it cannot follow those."""
    _run().has_only_rules = True


def follow_levers(subjects: Subjects) -> None:
    _run().subjects = subjects


def publish() -> None:
    """Call after all that the page draws, in a hidden place."""
    run, before, now, listed = _run(), st.session_state.get("_offers", {}), {}, {}
    levers = [
        _Slider(key, value, drawn.key, partial(run.plan_of, run.subjects, drawn, prefix))
        for key, drawn, value, prefix in run.levers
        if run.subjects and (drawn.kind in _RULES or not run.has_only_rules)
    ]
    for slider in (*levers, *run.sliders):
        kept = before.get(slider.key)
        offer = now[slider.key] = kept.or_else(slider.make_plan) if kept else Offer(slider.make_plan)
        offers[offer.name] = offer
        listed[slider.key] = {"name": offer.name, "value": slider.value, "lever": slider.lever}
        listed[slider.key] |= {"steady": run.steady, "hasResult": bool(run.scenes), "hasPlay": run.has_play}
    st.session_state["_offers"] = now
    said = map(run.wording.say, ("play_button", "stop_button", "ticks"))
    element = Markup('<i class="gt-sliders" data-sliders="{}" data-play="{}" data-stop="{}" data-ticks="{}"></i>')
    st.html(str(element.format(json.dumps(listed), *said)))
