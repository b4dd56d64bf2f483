import asyncio
import inspect

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event

from gtrank.ui import outbox


class Session:
    def __init__(self):
        self.handled, self.wakings = [], 0

    def _call_soon_on_event_loop(self, callback):
        self.wakings += 1
        asyncio.get_running_loop().call_soon(callback)

    def _handle_scriptrunner_event_on_event_loop(self, sender, event, forward_msg=None):
        self.handled.append(forward_msg or event)

    async def send(self, event, *messages):
        for message in messages or [None]:
            outbox._hold(self, None, event, forward_msg=message)
        await asyncio.sleep(0)


def test_elements_wait_for_the_end_of_their_own_run_and_keep_their_order(monkeypatch):
    monkeypatch.setattr(outbox, "LONGEST_WAIT", 600)

    async def run():
        own, other = Session(), Session()
        await own.send(Event.SCRIPT_STARTED)
        await own.send(Event.ENQUEUE_FORWARD_MSG, *"abcdef")
        await other.send(Event.SCRIPT_STOPPED_WITH_SUCCESS)
        assert own.handled == [Event.SCRIPT_STARTED]
        await own.send(Event.SCRIPT_STOPPED_WITH_SUCCESS)
        assert own.handled == [Event.SCRIPT_STARTED, *"abcdef", Event.SCRIPT_STOPPED_WITH_SUCCESS]
        assert own.wakings == 3
        assert own not in outbox._held

    asyncio.run(run())


def test_a_slow_run_shows_what_it_has(monkeypatch):
    monkeypatch.setattr(outbox, "LONGEST_WAIT", 0)

    async def run():
        own = Session()
        for message in "ab":
            await own.send(Event.ENQUEUE_FORWARD_MSG, message)
            await asyncio.sleep(0.01)
            assert own.handled[-1] == message

    asyncio.run(run())


def test_streamlit_still_has_the_methods_that_are_replaced_and_called():
    names = ("_on_scriptrunner_event", "_handle_scriptrunner_event_on_event_loop")
    for name in names:
        assert list(inspect.signature(getattr(AppSession, name)).parameters)[1:3] == ["sender", "event"]
    assert "self._on_scriptrunner_event" in inspect.getsource(AppSession._create_scriptrunner)
