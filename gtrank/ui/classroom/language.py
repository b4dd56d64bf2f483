"""A lesson's language on the page. Streamlit's elements take no `lang`, so a script gives it to them."""

import json
from functools import cache
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from gtrank.basics.language import ENGLISH, direction
from gtrank.report.classroom.lessons import Stage
from gtrank.ui import show

_PLACES = {
    "step": ".st-key-step_count",
    "predict": ".st-key-stage_predict h3",
    "play": ".st-key-task h3",
    "show_why": ".st-key-reveal",
    "back": ".st-key-back",
    "predict_again": ".st-key-afresh",
    "end": ".st-key-finished",
    "sandbox": ".st-key-sandbox",
    "numbers": ".st-key-market_table summary",
    "legend": ".st-key-legend",
    "play_button": ".st-key-lesson_control .gt-play",
    "ticks": ".st-key-lesson_control .gt-track-marks",
}


@cache
def _script() -> str:
    return Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def mark(current: Stage, verdict: str, onward: str) -> None:
    """`verdict` and `onward` are the keys of the words shown there."""
    wording, control = current.wording, current.step.control
    if wording.is_english:
        return
    places = _PLACES | {verdict: ".st-key-why strong", onward: ".st-key-next"}
    languages = {
        ".st-key-stage, .st-key-task": wording.language,
        ".st-key-stage_numbers, .st-key-stage_play, .st-key-to_room, .st-key-to_rehearsal": ENGLISH,
        ".st-key-lesson_control label": wording.language if control.label else ENGLISH,
        ".st-key-lesson_control [role=radiogroup]": wording.language if control.names else ENGLISH,
        **{place: wording.language_of(key) for key, place in places.items()},
    }
    marks = {place: {"lang": tag, "dir": direction(tag)} for place, tag in languages.items()}
    st.html(str(Markup('<i class="gt-language" data-marks="{}"></i>').format(json.dumps(marks))))
    show.script(_script())
