"""An element that is drawn as it was last time is not built again.

Streamlit checks, builds and hashes every element on every run, though a move changes few of them. Its fragments would
each need a list of all that they depend on. Here that list is the element's own arguments, so none can go out of date.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

_CALLBACKS = ("on_change", "on_click")


class _Built(NamedTuple):
    inputs: tuple[object, ...]
    messages: list[ForwardMsg]


_Page = dict[tuple[int, ...], _Built]  # by place
_runs = ContextVar[tuple[_Page, _Page]]("runs")  # the last one and this one


def _recorded(context: ScriptRunContext, build: Callable[[], object]) -> list[ForwardMsg]:
    messages, send = list[ForwardMsg](), context.enqueue

    def record(message: ForwardMsg) -> None:
        messages.append(message)
        send(message)

    vars(context)["enqueue"] = record
    try:
        build()
    finally:
        del vars(context)["enqueue"]
    return messages


def _keep_widget(context: ScriptRunContext, key: str, callback: Callable[[], Any] | None) -> None:
    """Streamlit forgets a widget that a run has not drawn."""
    state = context.session_state._state
    context.shared.widget_ids_this_run.check_and_add(name := state._get_widget_id(key))
    if callback:
        state._set_widget_metadata(replace(state._new_widget_state.widget_metadata[name], callback=callback))


def begin() -> None:
    last = st.session_state.get("_built", {})
    now = st.session_state["_built"] = _Page()
    _runs.set((last, now))


def draw(command: Callable[..., object], *arguments: object, **options: Any) -> None:
    """`command(*arguments, **options)`, which draws one element here, with any that it holds, and reads nothing else.

    With a `key` it is a widget. Its callback may be new on every run, but any other function must equal the last one.
    """
    context, cursor = get_script_run_ctx(), st._main._active_dg._cursor
    assert context
    assert cursor
    key, place, (last, now) = options.get("key"), tuple(cursor.delta_path), _runs.get(({}, {}))
    callback = next((options[name] for name in _CALLBACKS if callable(options.get(name))), None)
    settings = {name: option for name, option in options.items() if option is not callback}
    value = key and (st.session_state.get(key), context.session_state.is_new_state_value(key))
    inputs = context.page_script_hash, command, arguments, settings, value
    if place in last and last[place].inputs == inputs:
        if key:
            _keep_widget(context, key, callback)
        for message in last[place].messages:
            context.enqueue(message)
        cursor.lock_element()
        now[place] = last[place]
    else:
        now[place] = _Built(inputs, _recorded(context, lambda: command(*arguments, **options)))
