"""Opening a room, and who is in it."""

import secrets
import sqlite3
from collections import Counter
from itertools import count

from gtrank.basics.user_text import is_visible
from gtrank.files.migration import migrated
from gtrank.rooms import limits, names
from gtrank.rooms.records import Player, Room
from gtrank.rooms.refusals import Conflict, Forbidden, Missing
from gtrank.rooms.requests import Joining, NewRoom, RoomChange
from gtrank.rooms.rules import topic_game
from gtrank.rooms.store import PLAYER, Store, gone, player_of, revise, scenario_text, still_in


def open_room(store: Store, asked: NewRoom) -> tuple[str, str]:
    """The new room's code, and its host's secret."""
    scenario = migrated(asked.scenario)[0]
    topic_game.check_playable(scenario)
    secret, seed, text = names.new_secret(), secrets.randbits(32), scenario_text(scenario)

    def insert(connection: sqlite3.Connection) -> str:
        taken = {row["code"] for row in connection.execute("SELECT code FROM rooms")}
        if len(taken) >= limits.MOST_ROOMS:
            raise Conflict(f"This server holds its limit of {limits.MOST_ROOMS:,} rooms; delete one that is finished.")
        code = next(code for code in iter(names.new_code, None) if code not in taken)
        connection.execute(
            "INSERT INTO rooms (code, host_hash, seed, created, typed_names, scenario) VALUES (?, ?, ?, ?, ?, ?)",
            (code, names.hashed(secret), seed, store.now(), asked.typed_names, text),
        )
        for place in range(asked.robots):
            nickname = f"{names.ROBOT} {names.nickname(seed, place + 1).split()[1]} {place + 1}"
            robot = Player(place + 1, place % len(scenario.publishers), nickname, None, True, store.now(), False)
            _seat(connection, code, robot, names.new_secret())
        return code

    return store.database.write(insert), secret


def _seat(connection: sqlite3.Connection, code: str, player: Player, secret: str) -> None:
    connection.execute(
        "INSERT INTO players (room, secret_hash, number, role, nickname, robot, joined) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (code, names.hashed(secret), player.number, player.role, player.nickname, player.robot, player.joined),
    )


def _name(connection: sqlite3.Connection, code: str, number: int, typed: str) -> Player:
    """A second Ada becomes "Ada (2)"."""
    query = "SELECT 1 FROM players WHERE room = ? AND name_key = ? AND number != ?"
    name = next(
        name
        for name in (typed if copy == 1 else f"{typed} ({copy})" for copy in count(1))
        if not names.is_reserved(name)
        and not connection.execute(query, (code, names.name_key(name), number)).fetchone()
    )
    update = "UPDATE players SET name = ?, name_key = ? WHERE room = ? AND number = ?"
    if not connection.execute(update, (name, names.name_key(name), code, number)).rowcount:
        raise gone(code)
    query = f"SELECT {PLAYER} FROM players WHERE room = ? AND number = ?"
    return player_of(connection.execute(query, (code, number)).fetchone())


def join(store: Store, room: Room, asked: Joining) -> tuple[Player, str]:
    """A seat in the least filled role, and its secret. A name counts only where the host allows typed ones."""
    secret = names.secret_from(asked.ticket, room.ticket_salt) if asked.ticket else names.new_secret()
    roles = len(room.scenario.publishers)

    def insert(connection: sqlite3.Connection) -> Player:
        query = f"SELECT {PLAYER} FROM players WHERE secret_hash = ?"
        if asked.ticket and (known := connection.execute(query, (names.hashed(secret),)).fetchone()):
            return still_in(player_of(known))
        # One row, as each row that is fetched lets other threads in while every writer waits.
        query = "SELECT locked, (SELECT group_concat(iif(removed, -1, role)) FROM players WHERE room = code) FROM rooms"
        if not (row := connection.execute(f"{query} WHERE code = ?", (room.code,)).fetchone()):
            raise gone(room.code)
        if row["locked"]:
            raise Forbidden("The lecturer has locked this room, so nobody else can join.")
        taken = row[1].split(",") if row[1] else []
        filled = Counter(taken)
        if len(taken) - filled["-1"] >= limits.MOST_PLAYERS or len(taken) >= limits.MOST_JOINS:
            raise Conflict(f"This room is full: it takes {limits.MOST_PLAYERS} players.")
        number, role = len(taken) + 1, min(range(roles), key=lambda role: filled[str(role)])
        player = Player(number, role, names.nickname(room.seed, number), None, False, store.now(), False)
        _seat(connection, room.code, player, secret)
        if room.typed_names and asked.name and is_visible(asked.name):
            return _name(connection, room.code, number, asked.name)
        return player

    return store.database.write(insert), secret


def rename(store: Store, room: Room, player: Player, name: str) -> Player:
    if not room.typed_names:
        raise Forbidden("This room gives out nicknames; the lecturer can allow typed names.")
    return store.database.write(lambda connection: _name(connection, room.code, player.number, name))


def remove(store: Store, room: Room, number: int) -> None:
    """Her move in the open round goes too. Closed rounds stay as they were played."""

    def update(connection: sqlite3.Connection) -> None:
        where = (room.code, number)
        if not connection.execute("UPDATE players SET removed = 1 WHERE room = ? AND number = ?", where).rowcount:
            raise Missing(f"Room {room.code} has no player {number}.")
        open_round = "SELECT number FROM rounds WHERE room = moves.room AND closed IS NULL"
        connection.execute(f"DELETE FROM moves WHERE room = ? AND player = ? AND round IN ({open_round})", where)
        revise(connection, room.code)

    store.database.write(update)


def change_room(store: Store, room: Room, asked: RoomChange) -> None:
    def update(connection: sqlite3.Connection) -> None:
        connection.execute(
            "UPDATE rooms SET locked = coalesce(?, locked), typed_names = coalesce(?, typed_names) WHERE code = ?",
            (asked.locked, asked.typed_names, room.code),
        )
        revise(connection, room.code)

    store.database.write(update)
