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


@pytest.fixture
def address(store):
    with serving(lambda: store) as own:
        yield own


@pytest.fixture
def room(address):
    return Room.open(address)
