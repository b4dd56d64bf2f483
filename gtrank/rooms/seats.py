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
from gtrank.rooms.requests import Joining, NewRoom, PlayerChange, RoomChange
from gtrank.rooms.rules import erasure, topic_game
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


def _player(connection: sqlite3.Connection, code: str, number: int) -> Player:
    """By either of her numbers."""
    query = f"SELECT {PLAYER} FROM players WHERE room = ? AND ? IN (number, new_number)"
    if not (row := connection.execute(query, (code, number)).fetchone()):
        raise Missing(f"Room {code} has no player {number}.")
    return player_of(row)


def _name(connection: sqlite3.Connection, room: Room, number: int, typed: str, now: float) -> Player:
    """A second Ada becomes "Ada (2)". A first name that follows a move comes with a new number and nickname."""
    where = (room.code, number)
    query = "SELECT 1 FROM players WHERE name_key = ? AND room = ? AND number != ?"
    name = next(
        name
        for name in (typed if copy == 1 else f"{typed} ({copy})" for copy in count(1))
        if not names.is_reserved(name) and not connection.execute(query, (names.name_key(name), *where)).fetchone()
    )
    if connection.execute("SELECT 1 FROM moves WHERE room = ? AND player = ?", where).fetchone():
        last = connection.execute("SELECT max(new_number) FROM players WHERE room = ?", (room.code,)).fetchone()[0]
        new_number = (last or limits.MOST_JOINS) + 1
        connection.execute(
            "UPDATE players SET new_number = ?, nickname = ? WHERE room = ? AND number = ? AND named IS NULL",
            (new_number, names.nickname(room.seed, new_number), *where),
        )
    update = "UPDATE players SET name = ?, name_key = ?, named = coalesce(named, ?) WHERE room = ? AND number = ?"
    if not connection.execute(update, (name, names.name_key(name), now, *where)).rowcount:
        raise gone(room.code)
    return _player(connection, *where)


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
            return _name(connection, room, number, asked.name, store.now())
        return player

    return store.database.write(insert), secret


def rename(store: Store, room: Room, player: Player, name: str) -> Player:
    if not room.typed_names:
        raise Forbidden("This room gives out nicknames; the lecturer can allow typed names.")

    def update(connection: sqlite3.Connection) -> Player:
        still_in(_player(connection, room.code, player.number))  # she may have been erased since she asked
        return _name(connection, room, player.number, name, store.now())

    return store.database.write(update)


def _remove(connection: sqlite3.Connection, code: str, number: int) -> None:
    """Her move in the open round goes too. Closed rounds stay as they were played."""
    connection.execute("UPDATE players SET removed = 1 WHERE room = ? AND number = ?", (code, number))
    open_round = "SELECT number FROM rounds WHERE room = moves.room AND closed IS NULL"
    connection.execute(f"DELETE FROM moves WHERE room = ? AND player = ? AND round IN ({open_round})", (code, number))


def _restore(connection: sqlite3.Connection, code: str, number: int) -> None:
    others = "SELECT count(*) FROM players WHERE room = ? AND number != ? AND NOT removed"
    if connection.execute(others, (code, number)).fetchone()[0] >= limits.MOST_PLAYERS:
        raise Conflict(f"This room is full: it takes {limits.MOST_PLAYERS} players.")
    connection.execute("UPDATE players SET removed = 0 WHERE room = ? AND number = ?", (code, number))


def change_player(store: Store, room: Room, number: int, asked: PlayerChange) -> None:
    """For the host. Only a student can give her first name, as her moves are kept under it from then on."""

    def update(connection: sqlite3.Connection) -> None:
        player = _player(connection, room.code, number)
        if asked.name is not None:
            if player.name is None:
                raise Conflict("This student has given no name to correct. She can type one on her phone.")
            _name(connection, room, player.number, asked.name, store.now())
        if asked.removed is not None:
            (_remove if asked.removed else _restore)(connection, room.code, player.number)
        revise(connection, room.code)

    store.database.write(update)


def erase(store: Store, room: Room, number: int) -> bool:
    """Remove a player, and delete her name and her texts. Returns whether the disk already holds no trace of them."""

    def update(connection: sqlite3.Connection) -> None:
        where = (room.code, _player(connection, room.code, number).number)
        # A round that is being scored would store her sentences again.
        settled = "SELECT 1 FROM rooms WHERE code = ? AND revision = ?"
        is_scoring = room.latest and not room.latest.is_open and room.latest.found is None
        if is_scoring or not connection.execute(settled, (room.code, room.revision)).fetchone():
            raise Conflict("The room was changing at that moment, so nothing was erased. Try again.")
        query = "SELECT round, player, text FROM moves WHERE room = ? AND text IS NOT NULL"
        sent = {(round_, player): text for round_, player, text in connection.execute(query, (room.code,))}
        texts, results = erasure.without(where[1], room.rounds, sent)
        connection.executemany(
            "UPDATE moves SET text = ? WHERE room = ? AND round = ? AND player = ?",
            [(text, room.code, *key) for key, text in texts.items()],
        )
        connection.executemany(
            "UPDATE rounds SET result = ? WHERE room = ? AND number = ?",
            [(result.model_dump_json(), room.code, round_) for round_, result in results.items()],
        )
        # A damaged result cannot be searched for her words, so what is left of it goes.
        connection.executemany(
            "UPDATE rounds SET result = '{}' WHERE room = ? AND number = ? AND activity = 'contest' AND result NOTNULL",
            [(room.code, round_.number) for round_ in room.rounds if texts and round_.damage == "lost"],
        )
        connection.execute("UPDATE players SET name = NULL, name_key = NULL WHERE room = ? AND number = ?", where)
        _remove(connection, *where)
        revise(connection, room.code)

    store.database.write(update)
    return store.database.wipe_log()


def change_room(store: Store, room: Room, asked: RoomChange) -> None:
    def update(connection: sqlite3.Connection) -> None:
        connection.execute(
            "UPDATE rooms SET locked = coalesce(?, locked), typed_names = coalesce(?, typed_names) WHERE code = ?",
            (asked.locked, asked.typed_names, room.code),
        )
        revise(connection, room.code)

    store.database.write(update)
