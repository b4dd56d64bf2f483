"""How a run of a page says which sliders can be followed, and by what. Nothing is rendered here.

The run ends with a hidden list of those sliders, each with the value that the page shows and the name of its frames.
"""

import json
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from markupsafe import Markup

from gtrank.model.levers import Lever
from gtrank.report.parts import Scene
from gtrank.ui.dragging.frames import Call, FramePlan, Subject

Subjects = Callable[[Lever, str], Subject | None]  # from a lever and its key's prefix


@dataclass(frozen=True)
class Offer:
    """`name` cannot be guessed, since frames show a visitor's own market."""

    plan: FramePlan
    name: str = field(default_factory=lambda: secrets.token_urlsafe(16))


@dataclass(frozen=True)
class _Slider:
    key: str
    value: float
    limits: tuple[float, float, float]
    lever: str
    subject: Callable[[], Subject | None]


@dataclass
class _Run:
    sliders: list[_Slider] = field(default_factory=list)
    captions: list[Call] = field(default_factory=list)
    scenes: list[Call] = field(default_factory=list)
    steady: list[str] = field(default_factory=lambda: ["view"])
    has_play: bool = True
    subjects: Subjects = field(default=lambda lever, prefix: None)


offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()  # each lives as long as a visitor's page shows it


def _run() -> _Run:
    run: _Run = st.session_state.get("_dragging") or _Run()
    return run


def begin() -> None:
    st.session_state["_dragging"] = _Run()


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


def slider(key: str, value: float, limits: tuple[float, float, float], subject: Subject, lever: str) -> None:
    """The scenes follow the slider `key`, whose `limits` are its two ends and its step."""
    _run().sliders.append(_Slider(key, value, limits, lever, lambda: subject))


def lever(key: str, drawn: Lever, value: float, prefix: str) -> None:
    """A lever's slider has been drawn. It is followed on a page that calls `follow_levers`."""
    run, limits = _run(), (drawn.low, drawn.high, drawn.step)
    run.sliders.append(_Slider(key, value, limits, drawn.key, lambda: run.subjects(drawn, prefix)))


def steady(*keys: str) -> None:
    """These containers and widgets hold wherever a slider stands, and so are not dimmed while it is dragged."""
    _run().steady += keys


def without_play() -> None:
    """For a view that loses something when a slider moves, so that only a hand may move one."""
    _run().has_play = False


def follow_levers(subjects: Subjects) -> None:
    _run().subjects = subjects


def publish() -> None:
    """Call after all that the page draws, in a hidden place. Frames keep their name for as long as they hold."""
    run, before, now, listed = _run(), st.session_state.get("_offers", {}), {}, {}
    for slider in run.sliders:
        if subject := slider.subject():
            plan = FramePlan(subject, *slider.limits, (*run.captions, *run.scenes))
            kept = before.get(slider.key)
            offer = now[slider.key] = kept if kept and kept.plan == plan else Offer(plan)
            offers[offer.name] = offer
            listed[slider.key] = {"name": offer.name, "value": slider.value, "lever": slider.lever}
            listed[slider.key] |= {"steady": run.steady, "hasResult": bool(run.scenes), "hasPlay": run.has_play}
    st.session_state["_offers"] = now
    st.html(str(Markup('<i class="gt-sliders" data-sliders="{}"></i>').format(json.dumps(listed))))
