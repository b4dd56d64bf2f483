"""A run's messages leave together.

Streamlit wakes the server's event loop for each element, and the browser redraws the page for each trickle of them.
Here they wait until the run ends, or for `LONGEST_WAIT`, so that a slow page still shows its controls first.
Streamlit has no hook for this, so one private method is replaced.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent

LONGEST_WAIT = 0.1  # seconds
_CAN_WAIT = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)
_held: dict[AppSession, list[Callable[[], None]]] = {}
_lock = threading.Lock()


def _deliver(session: AppSession) -> None:
    with _lock:
        events = _held.pop(session, [])
    for handle in events:
        handle()


def _hold(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
    with _lock:
        is_first = session not in _held
        handle = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
        _held.setdefault(session, []).append(handle)
    if event not in _CAN_WAIT:
        session._call_soon_on_event_loop(partial(_deliver, session))
    elif is_first:
        session._call_soon_on_event_loop(partial(session._event_loop.call_later, LONGEST_WAIT, _deliver, session))  # type: ignore[arg-type]


def install() -> None:
    AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign, assignment]
