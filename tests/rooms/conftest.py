from types import SimpleNamespace

import pytest

from gtrank.rooms.store import Store
from tests.rooms.client import Clock, Room, serving


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path, clock):
    opened = Store(tmp_path / "data", clock)
    yield opened
    opened.database.close()


@pytest.fixture(scope="session")
def shared_server():
    """Stopping a server takes longer than most of these tests, so one serves the store of each in turn."""
    server = SimpleNamespace()
    with serving(lambda: server.store) as server.address:
        yield server


@pytest.fixture
def address(shared_server, store):
    shared_server.store = store
    return shared_server.address


@pytest.fixture
def room(address):
    return Room.open(address)
