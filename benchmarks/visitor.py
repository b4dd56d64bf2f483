"""A visitor without a browser: it speaks Streamlit's own protocol to a server on loopback."""

import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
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


class Visitor:
    """`received` is everything that the server sent in its last answer."""

    def __init__(self, socket: ClientConnection, query: str, page: str = "") -> None:
        self._socket, self._query, self._page = socket, query, page
        self._sliders: dict[str, str] = {}
        self._cached: set[str] = set()
        self.received = b""

    async def move(self, key: str = "", value: float = 0.0) -> float:
        """Move a slider, or with no key just open the page. Returns the seconds until the run has ended."""
        request = BackMsg()
        request.rerun_script.query_string = self._query
        request.rerun_script.page_name = self._page
        request.rerun_script.cached_message_hashes.extend(self._cached)  # a browser keeps the large messages too
        if key:
            state = request.rerun_script.widget_states.widgets.add(id=self._sliders[key])
            state.double_array_value.data.append(value)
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
