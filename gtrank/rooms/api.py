"""The JSON routes, each a plain function of a call. `docs/rooms.md` describes them; they are public."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gtrank.basics.errors import InputError, quoted, validated
from gtrank.files.json_text import parse_json
from gtrank.rooms import admission, requests, rounds, seats, views
from gtrank.rooms.records import Player, Room
from gtrank.rooms.refusals import Missing
from gtrank.rooms.report import exports
from gtrank.rooms.store import Store, check_host, is_host
from gtrank.rooms.views import Json


@dataclass(frozen=True)
class Call:
    """`parts` are those of the path, `secret` is the bearer's, and a call `is_local` if it began on this machine."""

    store: Store
    parts: dict[str, str]
    secret: str | None
    data: bytes
    is_local: bool

    @cached_property
    def room(self) -> Room:
        return rounds.current(self.store, self.parts["code"])

    def hosted(self) -> Room:
        check_host(self.room, self.secret)
        return self.room

    def player(self) -> Player:
        return self.store.player(self.room, self.secret)

    def number(self) -> int:
        text = self.parts["number"]
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Missing(f"Rounds and players are numbered from 1, so there is no {quoted(text, 12)}.")
        return int(text)

    def body(self) -> dict[str, object]:
        """No body counts as an empty object."""
        try:
            content = parse_json(self.data.decode("utf-8-sig").strip() or "{}", "The body")
        except UnicodeDecodeError:
            raise InputError("The body must be JSON in UTF-8.") from None
        if not isinstance(content, dict):
            raise InputError("The body must be a JSON object in curly brackets.")
        return content


def open_room(call: Call) -> Json:
    asked = validated(requests.NewRoom, call.body())
    admission.check(call.is_local, asked.passphrase)
    code, secret = seats.open_room(call.store, asked)
    return {"code": code, "host": secret}


def look(call: Call) -> Json:
    if call.secret is None:
        return views.for_anyone(call.store, call.room)
    if is_host(call.room, call.secret):
        return views.for_host(call.store, call.room)
    return views.for_player(call.store, call.room, call.player())


def change_room(call: Call) -> Json:
    seats.change_room(call.store, call.hosted(), validated(requests.RoomChange, call.body()))
    return views.for_anyone(call.store, call.store.room(call.room.code))


def delete_room(call: Call) -> Json:
    call.store.delete(call.hosted())
    return {}


def roster(call: Call) -> Json:
    return views.roster(call.store, call.hosted())


def join(call: Call) -> Json:
    player, secret = seats.join(call.store, call.room, validated(requests.Joining, call.body()))
    return {"player": secret} | views.about(call.room, player)


def rename(call: Call) -> Json:
    player = seats.rename(call.store, call.room, call.player(), validated(requests.Renaming, call.body()).name)
    return views.about(call.room, player)


def remove_player(call: Call) -> Json:
    seats.change_player(call.store, call.hosted(), call.number(), requests.PlayerChange(removed=True))
    return {}


def change_player(call: Call) -> Json:
    seats.change_player(call.store, call.hosted(), call.number(), validated(requests.PlayerChange, call.body()))
    return {}


def erase_player(call: Call) -> Json:
    return {"wiped": seats.erase(call.store, call.hosted(), call.number())}


def open_round(call: Call) -> Json:
    return {"round": rounds.open_round(call.store, call.hosted(), requests.new_round(call.body()))}


def change_round(call: Call) -> Json:
    rounds.change_round(call.store, call.hosted(), call.number(), validated(requests.RoundChange, call.body()))
    return {"round": call.number()}


def move(call: Call) -> Json:
    player = call.player()
    return {"round": call.number(), "move": rounds.move(call.store, call.room, call.number(), player, call.body())}


def close_round(call: Call) -> Json:
    closed, room = rounds.close(call.store, call.hosted(), call.number()), call.room
    return views.result_of(room, call.store.players(room), closed)


def export(call: Call) -> exports.File:
    return exports.named(call.store.record(call.hosted()), call.parts["name"])


Handler = Callable[[Call], Json | exports.File]
ROUTES: dict[tuple[str, str], Handler] = {
    ("POST", "/api/rooms"): open_room,
    ("GET", "/api/rooms/{code}"): look,
    ("PATCH", "/api/rooms/{code}"): change_room,
    ("DELETE", "/api/rooms/{code}"): delete_room,
    ("GET", "/api/rooms/{code}/players"): roster,
    ("POST", "/api/rooms/{code}/players"): join,
    ("DELETE", "/api/rooms/{code}/players/{number}"): remove_player,
    ("PATCH", "/api/rooms/{code}/players/{number}"): change_player,
    ("POST", "/api/rooms/{code}/players/{number}/erase"): erase_player,
    ("PUT", "/api/rooms/{code}/name"): rename,
    ("POST", "/api/rooms/{code}/rounds"): open_round,
    ("PATCH", "/api/rooms/{code}/rounds/{number}"): change_round,
    ("PUT", "/api/rooms/{code}/rounds/{number}/move"): move,
    ("POST", "/api/rooms/{code}/rounds/{number}/close"): close_round,
    ("GET", "/api/rooms/{code}/exports/{name}"): export,
}
