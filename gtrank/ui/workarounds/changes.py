"""Of a page that has kept its layout, the browser gets only the elements that changed.

Streamlit sends all of them again, since the browser removes those that a run leaves out. After a fragment's run it
removes only that fragment's, so the end of such a run names a fragment that has none.
"""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.session_manager import SessionClient

_NO_FRAGMENT = "changes"
_MOST_IN_A_ROW = 20  # only a whole run makes the browser drop old elements from its cache


@dataclass
class _Page:
    """The hashes of its blocks and of its elements, by place."""

    script: str = ""
    blocks: dict[tuple[int, ...], str] = field(default_factory=dict)
    elements: dict[tuple[int, ...], str] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.blocks or self.elements)

    @property
    def layout(self) -> object:
        return self.blocks, self.elements.keys()


def _is_due(message: ForwardMsg) -> bool:
    """A widget that is given a value may have another by now, and a large element stays cached by being sent."""
    return message.delta.new_element.has_one_shot_effect or message.metadata.cacheable or bool(message.ref_hash)


@dataclass
class Browser:
    """What one connection has been sent: the page that is `shown`, if that is known, and then part of a `new` one."""

    shown: _Page = field(default_factory=_Page)
    new: _Page = field(default_factory=_Page)
    runs: int = 0

    def needs(self, messages: list[ForwardMsg]) -> list[ForwardMsg]:
        """Only a run whose elements all come with its end can be cut down."""
        needed, changes, is_whole = messages, list[ForwardMsg](), self.new.is_empty
        for message in messages:
            if place := tuple(message.metadata.delta_path[:]):
                is_whole &= place not in self.new.blocks and place not in self.new.elements
                if message.delta.HasField("add_block"):
                    self.new.blocks[place] = message.hash
                    continue
                self.new.elements[place] = message.hash
                if self.shown.elements.get(place) == message.hash and not _is_due(message):
                    continue
            elif message.HasField("new_session"):
                script = message.new_session.page_script_hash
                self.shown = self.shown if self.new.is_empty and script == self.shown.script else _Page()
                self.new = _Page(script)
            elif message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self.runs += 1
                if is_whole and self.shown.layout == self.new.layout and self.runs % _MOST_IN_A_ROW:
                    message.metadata.run.fragment_ids.append(_NO_FRAGMENT)
                    needed = changes
                self.shown, self.new = self.new, _Page()
            changes.append(message)
        return needed


_browsers = WeakKeyDictionary[SessionClient, Browser]()


def _flush(session: AppSession) -> list[ForwardMsg]:
    messages = session._browser_queue.flush()
    client = messages and runtime.get_instance().get_client(session.id)
    return _browsers.setdefault(client, Browser()).needs(messages) if client else messages


def send_alone() -> None:
    AppSession.flush_browser_queue = _flush  # type: ignore[assignment, method-assign]
