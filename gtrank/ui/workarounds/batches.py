"""A run's messages go to the browser together.

Streamlit wakes the server's thread for each one, which then interrupts the run and looks through every visitor's
queue. That takes about an eighth of a move's processor time, and no option changes it.
"""

from collections import deque
from typing import Any

from streamlit.runtime.app_session import AppSession

_LONGEST_HOLD = 0.2  # seconds, so that a slow run still shows its controls and its progress


def _on_event(session: AppSession, sender: Any, **event: Any) -> None:
    """From a run's thread. Its start and its end go at once, with whatever was held before them."""
    of_run = vars(sender or session)
    held: deque[dict[str, Any]] = of_run.setdefault("_held_events", deque())

    def deliver() -> None:
        while held:
            session._handle_scriptrunner_event_on_event_loop(sender, **held.popleft())

    def deliver_later() -> None:
        session._event_loop.call_later(_LONGEST_HOLD, deliver)

    held.append(event)
    if not event.get("forward_msg"):
        del of_run["_held_events"]
        session._call_soon_on_event_loop(deliver)
    elif len(held) == 1:
        session._call_soon_on_event_loop(deliver_later)


def send_together() -> None:
    AppSession._on_scriptrunner_event = _on_event  # type: ignore[assignment, method-assign]
