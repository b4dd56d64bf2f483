"""A full room on loopback: 500 phones join and move while the lecturer works her page in Chromium.

Then the time to close a round, on the largest markets, and the time and memory that a full room's workbook takes.

python -m benchmarks.rooms
"""

import asyncio
import json
import os
import random
import resource
import secrets
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from gtrank.location import DATA_VARIABLE
from gtrank.rooms import rounds, seats
from gtrank.rooms.limits import MOST_PLAYERS, MOST_ROUNDS
from gtrank.rooms.report import exports
from gtrank.rooms.requests import NewRoom, NewTopicRound
from gtrank.rooms.store import Store
from tests.browser.driver import launch, press, server_process, settle, widget
from tests.markets import large, outlets, preset
from tests.rooms.client import Room

SECONDS = 9.5  # over which the phones arrive, so that the last has moved within ten
Times = dict[str, list[float]]


class Connection:
    """One kept-alive connection, as a browser holds. A library's client would take more of the processor."""

    def __init__(self, address: str) -> None:
        self._address = urlsplit(address)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, method: str, path: str, body: object = None, secret: str = "") -> bytes:
        self._streams = self._streams or await asyncio.open_connection(self._address.hostname, self._address.port)
        reader, writer = self._streams
        data = "" if body is None else json.dumps(body)
        bearer = f"Authorization: Bearer {secret}\r\n" if secret else ""
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: x\r\n{bearer}Content-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        content = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        assert head.split()[1] == b"200", content
        return content


async def class_arrives(address: str, code: str, seconds: float) -> tuple[Times, float, list[int]]:
    """Each phone makes the requests of the student's page, and then goes on waiting for news."""
    times: Times = {"page": [], "look": [], "join": [], "move": []}
    rng, path, choices, waits = random.Random(0), f"/api/rooms/{code}", [0, 0, 0], []

    async def wait(secret: str, revision: int) -> None:
        connection = Connection(address)
        while True:
            revision = json.loads(await connection.ask("GET", f"{path}?after={revision}", secret=secret))["revision"]

    async def phone(delay: float, choice: int) -> None:
        await asyncio.sleep(delay)
        connection = Connection(address)

        async def timed(kind: str, *request: Any) -> bytes:
            start = time.perf_counter()
            content = await connection.ask(*request)
            times[kind].append(1000 * (time.perf_counter() - start))
            return content

        await timed("page", "GET", f"/play/{code}")
        await timed("look", "GET", path)
        secret = json.loads(await timed("join", "POST", f"{path}/players", {"ticket": secrets.token_hex(16)}))["player"]
        view = json.loads(await timed("look", "GET", path, None, secret))
        waits.append(asyncio.create_task(wait(secret, view["revision"])))
        await timed("move", "PUT", f"{path}/rounds/{view['round']['number']}/move", {"choice": choice}, secret)
        choices[choice] += 1

    start = time.perf_counter()
    await asyncio.gather(*(phone(seconds * rng.random(), rng.randrange(3)) for _ in range(MOST_PLAYERS)))
    assert not any(task.done() for task in waits)
    return times, time.perf_counter() - start, choices


def phones(address: str, code: str, seconds: float) -> tuple[Times, float, list[int]]:
    return asyncio.run(class_arrives(address, code, seconds))


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def change_a_rule(page: Page, step: int) -> float:
    """Milliseconds from a key press on the slider until the page says what the next round will be."""
    start = time.perf_counter()
    page.keyboard.press("ArrowRight")
    page.get_by_text(f"softmax at {step / 100:.2f}").wait_for()
    return 1000 * (time.perf_counter() - start)


def full_room(address: str, page: Page, pool: ProcessPoolExecutor, seconds: float) -> None:
    page.goto(f"{address}/room")
    for label in ("Open a room", "Open round 1", "Close round 1", "Open round 2", "Change the rules"):
        page.wait_for_timeout(900)
        press(page, label)
    code = page.locator(".gt-code").inner_text()
    room = Room(address, code, json.loads(page.evaluate("localStorage['gtrank rooms']"))[code])
    widget(page, "randomness").get_by_role("slider").focus()
    arriving, lecturer = pool.submit(phones, address, code, seconds), list[float]()
    while not arriving.done() or len(lecturer) < 2:
        lecturer.append(change_a_rule(page, len(lecturer) + 1))
        page.wait_for_timeout(1000)
    times, elapsed, choices = arriving.result()
    page.get_by_text(f"{MOST_PLAYERS} of {MOST_PLAYERS} moved").wait_for()
    assert [sum(column) for column in zip(*room.close(2)["counts"], strict=True)] == choices
    print(f"{MOST_PLAYERS} phones arriving over {seconds} s had all moved after {elapsed:.1f} s, and no move was lost.")
    for kind, waits in times.items():
        print(f"  {kind}: {spread(waits)}")
    print(f"  the lecturer's slider: median {statistics.median(lecturer):.0f} ms, slowest {max(lecturer):.0f} ms")
    settle(page)


def closing(address: str) -> None:
    levers = {"attention": list(range(10, 0, -1)), "answer": {"share": 0.3, "credit": 0.5}}
    markets = {
        "12 x 12": large(),
        "12 x 12 with costs, answers and a list of 10": outlets(12, 12, is_any=False, **levers),
        "50 x 30 with costs and a list of 3": outlets(50, 30, is_any=False),
    }
    for name, scenario in markets.items():
        room, rng = Room.open(address, scenario), random.Random(0)
        number = room.start()
        for _ in range(MOST_PLAYERS):
            room.move(room.join(), number, choice=rng.randrange(len(scenario.topics)))
        start = time.perf_counter()
        result = room.close(number)
        basis = "exact" if result["exact"] else f"{result['draws']} draws, welfare within {result['margin']:.4f}"
        print(f"Closing a round of {name}: {1000 * (time.perf_counter() - start):.0f} ms ({basis})")


def fill(folder: str) -> str:
    """The code of a room in which as many robot students as it takes have played as many rounds."""
    store = Store(Path(folder))
    code, _ = seats.open_room(store, NewRoom(scenario=preset("newsroom").to_dict(), robots=MOST_PLAYERS))
    for _ in range(MOST_ROUNDS):
        number = rounds.open_round(store, store.room(code), NewTopicRound())
        rounds.close(store, store.room(code), number)
    store.database.close()
    return code


def workbook(folder: str, code: str) -> str:
    """For a fresh process, whose peak memory is then the workbook's. Linux counts it in kB."""
    store, start = Store(Path(folder)), time.process_time()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    exports.named(store.record(store.room(code)), "results.xlsx").make()
    more = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000
    return (
        f"results.xlsx of {MOST_ROUNDS} full rounds: {time.process_time() - start:.1f} s, and {more:.0f} MB more memory"
    )


def exporting() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh,
    ):
        print(fresh.submit(workbook, folder, fresh.submit(fill, folder).result()).result())


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn")) as workers,
        server_process(env=os.environ | {DATA_VARIABLE: folder}) as (server, _),
        sync_playwright() as playwright,
    ):
        workers.submit(spread, [0.0, 0.0]).result()  # the phones' process starts before the clock does
        browser = launch(playwright)
        for over in (SECONDS, 0):
            with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
                full_room(server, context.new_page(), workers, over)
        closing(server)
    exporting()
