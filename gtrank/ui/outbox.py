"""A run's messages leave together.

Streamlit wakes the server's event loop for each element, and the browser redraws the page for each trickle of them.
Here they wait until the run ends, or for `LONGEST_WAIT`, so that a slow page still shows its controls first.
Streamlit has no hook for this, so one private method is replaced. The run's start and end are never held.
"""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent

LONGEST_WAIT = 0.1  # seconds
_held: dict[AppSession, list[Callable[[], None]]] = {}
_lock = threading.Lock()


def _deliver(session: AppSession) -> None:
    with _lock:
        events = _held.pop(session, [])
    for handle in events:
        handle()


def _deliver_later(session: AppSession) -> None:
    asyncio.get_running_loop().call_later(LONGEST_WAIT, _deliver, session)


def _hold(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
    handle = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
    with _lock:
        held = _held.setdefault(session, [])
        held.append(handle)
        is_first = len(held) == 1
    if event != ScriptRunnerEvent.ENQUEUE_FORWARD_MSG:
        session._call_soon_on_event_loop(partial(_deliver, session))
    elif is_first:
        session._call_soon_on_event_loop(partial(_deliver_later, session))


def install() -> None:
    AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign, assignment]
