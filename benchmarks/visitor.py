"""A visitor without a browser: it speaks Streamlit's own protocol to a server on loopback."""

import os
import re
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import DoubleArray
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

import gtrank
from gtrank.files import links

VISITORS = 40


def megabytes(pid: int, kind: str = "VmRSS") -> int:
    """A process's memory now, or with "VmHWM" at its peak."""
    return int(re.findall(rf"{kind}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1000


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _slider_at(name: str, values: Iterable[float]) -> WidgetState:
    return WidgetState(id=name, double_array_value=DoubleArray(data=values))


def _state_set_by(element: Element) -> WidgetState | None:
    """A browser reports this with every request from now on."""
    if not element.has_one_shot_effect:
        return None
    match element.WhichOneof("type"):
        case "slider":
            return _slider_at(element.slider.id, element.slider.value)
        case "checkbox":
            return WidgetState(id=element.checkbox.id, bool_value=element.checkbox.value)
        case "selectbox":
            return WidgetState(id=element.selectbox.id, string_value=element.selectbox.raw_value)
        case "text_input":
            return WidgetState(id=element.text_input.id, string_value=element.text_input.value)
    return None


class Visitor:
    """`received` is everything that the server sent in its last answer."""

    def __init__(self, socket: ClientConnection, query: str, page: str = "") -> None:
        self._socket, self._query, self._page = socket, query, page
        self._sliders: dict[str, str] = {}
        self._cached: set[str] = set()
        self._script = ""
        self._states: dict[str, WidgetState] = {}
        self.received = b""

    async def move(self, key: str = "", value: float = 0.0) -> float:
        """Move a slider, or with no key just open the page. Returns the seconds until the run has ended."""
        request = BackMsg()
        request.rerun_script.query_string = self._query
        request.rerun_script.page_name = self._page
        request.rerun_script.cached_message_hashes.extend(self._cached)  # a browser keeps the large messages too
        request.rerun_script.page_script_hash = self._script  # or the server takes each move for a change of page
        if key:
            self._states[self._sliders[key]] = _slider_at(self._sliders[key], [value])
        request.rerun_script.widget_states.widgets.extend(self._states.values())
        start, parts = time.perf_counter(), []
        await self._socket.send(request.SerializeToString())
        while True:
            parts.append(await self._socket.recv(decode=False))
            message = ForwardMsg.FromString(parts[-1])
            if message.metadata.cacheable:
                self._cached.add(message.hash)
            element = message.delta.new_element
            assert not element.HasField("exception")
            if element.HasField("slider"):
                self._sliders[element.slider.id.rpartition("-")[2]] = element.slider.id
            if state := _state_set_by(element):
                self._states[state.id] = state
            if message.HasField("navigation"):
                self._script = message.navigation.page_script_hash
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            if message.HasField("script_finished") and message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                self.received = b"".join(parts)
                return time.perf_counter() - start


@asynccontextmanager
async def arriving(address: str, query: str, page: str = "") -> AsyncIterator[Visitor]:
    """Connected, with the page not yet asked for."""
    url = f"ws{address.removeprefix('http')}/_stcore/stream"
    async with connect(url, max_size=None, max_queue=None, proxy=None, open_timeout=None, ping_interval=None) as socket:
        yield Visitor(socket, query, page)


@asynccontextmanager
async def visiting(address: str, scenario: gtrank.Scenario) -> AsyncIterator[Visitor]:
    async with arriving(address, f"s={links.to_token(scenario)}") as visitor:
        await visitor.move()
        yield visitor
