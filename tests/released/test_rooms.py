"""A released rooms database opens whole and plays on, and a program written against its routes still runs."""

import contextlib
import csv
import json
import shutil
from functools import reduce
from pathlib import Path

import pytest

from gtrank import location
from gtrank.cli import main
from gtrank.files import settings, tokens
from gtrank.rooms.settings import RoomView
from gtrank.rooms.store import Store
from tests.rooms.client import Clock, Room, call, serving

RELEASES = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("rooms-*")), ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(new, old):
    """Whether `new` has everything that `old` has, in the objects within lists too."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def as_now(row):
    """Cy was removed, and no download holds a removed student's name any more."""
    return row | {"name": "" if "nickname" in row else "Removed player 3"} if row.get("name") == "Cy" else row


@contextlib.contextmanager
def server_on(folder, clock):
    store = Store(folder, clock)
    with contextlib.closing(store.database), serving(lambda: store) as address:
        yield address


@RELEASES
def test_a_database_opens_whole_and_its_open_rounds_can_be_finished(folder, tmp_path):
    expected = read(folder / "expected.json")
    shutil.copy(folder / "rooms.sqlite3", tmp_path)
    with server_on(tmp_path, Clock(expected["now"])) as address:
        for old in expected["rooms"]:
            room = Room(address, old["code"], old["host"])
            for secret, view in old["views"].items():
                if view.get("contest", {}).get("text") == "[hidden]":  # an author now keeps her own words
                    view["contest"]["text"] = "Rude sourdough bread."
                assert holds(room.view(secret), view)
            for name, lines in old["exports"].items():
                exported = room.export(name).decode("utf-8-sig").splitlines()
                assert holds(list(csv.DictReader(exported)), [as_now(row) for row in csv.DictReader(lines)])
            latest = room.view()["round"]
            result = room.close(latest["number"])
            assert "More bread." in result["texts"] if "texts" in result else result["counts"][1] == [0, 0, 1]
            room.close(room.start(activity=latest["activity"]))
            assert room.export("debrief.html")


@RELEASES
def test_the_routes_take_the_same_bodies_and_give_the_same_keys(folder, tmp_path):
    known = {}
    with server_on(tmp_path, Clock()) as address:
        for old in read(folder / "interface.json")["calls"]:
            path = "/api/rooms" + old["path"].replace("CODE", known.get("code", ""))
            answer = call(address, old["method"], path, old["body"], known.get(old["who"]))
            assert answer.status == old["status"], old
            for key in old["keys"]:
                value = reduce(
                    lambda part, step: part[int(step) if step.isdigit() else step], key.split("."), answer.data
                )
                known.setdefault(key, value)


@RELEASES
def test_the_flags_variables_and_link_stay(folder):
    old = read(folder / "interface.json")
    assert set(old["flags"]) <= {flag for option in main.commands["serve"].params for flag in option.opts}
    assert old["variables"].items() <= vars(location).items()
    assert holds(settings.from_token(RoomView, old["link"]).model_dump(), tokens.unpack(old["link"])["settings"])
