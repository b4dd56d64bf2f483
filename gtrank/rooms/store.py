"""Rooms as they are stored: reading them, telling who asks, and deleting them."""

import hmac
import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

import platformdirs

from gtrank.basics.errors import InputError, quoted
from gtrank.location import DATA_VARIABLE, KEEP_DAYS_VARIABLE
from gtrank.model.scenario import Scenario
from gtrank.rooms import decoding, limits, names
from gtrank.rooms.database import FILE_NAME, Database
from gtrank.rooms.records import Player, Record, Room, Sent
from gtrank.rooms.refusals import Forbidden, Missing, NoSecret

_ROUNDS_MOVED = """iif(named IS NULL, NULL,
    (SELECT group_concat(round) FROM moves WHERE moves.room = players.room AND player = number AND {}))"""
PLAYER = "number, role, nickname, name, robot, joined, removed, named, new_number, " + ", ".join(
    map(_ROUNDS_MOVED.format, ("signed", "NOT signed"))
)
_LAST_USE = """max(created,
    coalesce((SELECT max(joined) FROM players WHERE room = code), 0),
    coalesce((SELECT max(sent) FROM moves WHERE room = code), 0),
    coalesce((SELECT max(coalesce(closed, deadline, opened)) FROM rounds WHERE room = code), 0))"""
# A student has joined or, in a rehearsal, has typed a name or moved.
_IS_PLAYED = """EXISTS (SELECT 1 FROM players WHERE room = code AND NOT robot AND (
    NOT EXISTS (SELECT 1 FROM players WHERE room = code AND robot)
    OR name IS NOT NULL
    OR EXISTS (SELECT 1 FROM moves WHERE room = code AND player = number)))"""
_EXPIRY = f"{_LAST_USE} + {limits.DAY} * iif({_IS_PLAYED}, ?, ?)"  # NULL for never
_ROOMS_IN_MEMORY = 32
_opening = threading.Lock()
_shared: dict[Path, "Store"] = {}


def data_folder() -> Path:
    return Path(os.environ.get(DATA_VARIABLE) or platformdirs.user_data_dir("gtrank", appauthor=False))


def days_kept() -> int | None:
    """The operator's period for rooms that were played, if she has set one."""
    if not (text := os.environ.get(KEEP_DAYS_VARIABLE, "").strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text)):
        raise InputError(f"{KEEP_DAYS_VARIABLE} must be a number of days from 1 to 99999, not {quoted(text, 12)}.")
    return int(text)


def _periods() -> tuple[int | None, int]:
    """In days: for a room that was played, and for any other."""
    days = days_kept()
    return days, min(days or limits.DAYS_UNUSED, limits.DAYS_UNUSED)


def has_database(folder: Path | None = None) -> bool:
    return os.path.exists((folder or data_folder()) / FILE_NAME)


def shared() -> "Store":
    """The server's store, which is made and checked when it is first needed."""
    with _opening, ExitStack() as unless_sound:
        if (folder := data_folder()) not in _shared:
            opened = Store(folder)
            unless_sound.callback(opened.database.close)
            opened.database.check()
            unless_sound.pop_all()
            _shared[folder] = opened
        return _shared[folder]


def close_shared() -> None:
    with _opening:
        while _shared:
            _shared.popitem()[1].database.close()


def scenario_text(scenario: Scenario) -> str:
    return json.dumps(scenario.to_dict(), separators=(",", ":"))


def gone(code: str) -> Missing:
    return Missing(f"There is no room {quoted(code, 12)}; check the code, or ask whether the room was deleted.")


def player_of(row: sqlite3.Row) -> Player:
    number, role, nickname, name, robot, joined, removed, named, new_number, *moved = row
    signed, unsigned = (frozenset(map(int, rounds.split(",") if rounds else ())) for rounds in moved)
    return Player(number, role, nickname, name, bool(robot), joined, bool(removed), named, new_number, signed, unsigned)


def revise(connection: sqlite3.Connection, code: str) -> None:
    """Part of every change that phones should hear of."""
    if not connection.execute("UPDATE rooms SET revision = revision + 1 WHERE code = ?", (code,)).rowcount:
        raise gone(code)


def check_host(room: Room, secret: str | None) -> None:
    if not secret:
        raise NoSecret("This needs the host's secret, as the header Authorization: Bearer SECRET.")
    if not is_host(room, secret):
        raise Forbidden(f"That is not the secret of the host of room {room.code}.")


def is_host(room: Room, secret: str) -> bool:
    return hmac.compare_digest(room.host_hash, names.hashed(secret))


class Store:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.database, self.now = Database(folder), clock
        self._at = lru_cache(_ROOMS_IN_MEMORY)(self._read)
        self._loading = threading.Lock()  # when a round closes, one thread reads the room for all the phones

    def room(self, code: str) -> Room:
        """As it is stored. `rounds.current` also acts on a timer that has run out."""
        code = code.upper()
        rows = self.database.rows("SELECT seed, revision FROM rooms WHERE code = ?", code)
        if not rows:
            raise gone(code)
        with self._loading:
            return self._at(code, *rows[0])

    def _read(self, code: str, seed: int, revision: int) -> Room:
        """The room at this revision or a later one. The seed tells it from a deleted room that had its code."""
        with self.database.reading() as connection:
            row = connection.execute("SELECT * FROM rooms WHERE code = ?", (code,)).fetchone()
            stored = connection.execute("SELECT * FROM rounds WHERE room = ? ORDER BY number", (code,)).fetchall()
            marked = connection.execute(
                "SELECT number, robot, removed FROM players WHERE room = ? AND (robot OR removed)", (code,)
            ).fetchall()
        if row is None:
            raise gone(code)
        first = decoding.scenario_of(row["scenario"])
        later = (decoding.scenario_of(round_row["scenario"]) for round_row in stored if round_row["scenario"])
        known = first or next(filter(None, later), None)
        market = known or self._unknown_market(code)
        return Room(
            **{key: row[key] for key in ("code", "host_hash", "seed", "created", "revision")},
            ticket_salt=row["ticket_salt"] or row["host_hash"],
            locked=bool(row["locked"]),
            typed_names=bool(row["typed_names"]),
            is_rehearsal=any(player["robot"] for player in marked),
            first_scenario=market,
            has_market=known is not None,
            rounds=decoding.rounds_of(stored, first, market),
            removed=frozenset(player["number"] for player in marked if player["removed"]),
        )

    def _unknown_market(self, code: str) -> Scenario:
        ((highest,),) = self.database.rows("SELECT coalesce(max(role), 0) FROM players WHERE room = ?", code)
        return decoding.unknown_market(highest + 1)

    def player(self, room: Room, secret: str | None) -> Player:
        if not secret:
            raise NoSecret("This needs a player's secret, as the header Authorization: Bearer SECRET.")
        query = f"SELECT {PLAYER} FROM players WHERE secret_hash = ? AND room = ?"
        if not (rows := self.database.rows(query, names.hashed(secret), room.code)):
            raise Forbidden(f"That is not the secret of a player in room {room.code}.")
        return still_in(player_of(rows[0]))

    def players(self, room: Room, numbers: list[int] | None = None) -> dict[int, Player]:
        """By number, in the order of joining: everyone, or those asked for."""
        among = "" if numbers is None else f"AND number IN ({', '.join('?' * len(numbers))})"
        query = f"SELECT {PLAYER} FROM players WHERE room = ? {among} ORDER BY number"
        return {row["number"]: player_of(row) for row in self.database.rows(query, room.code, *numbers or ())}

    def _moves(self, room: Room, condition: str, value: int) -> list[sqlite3.Row]:
        query = f"SELECT round, player, coalesce(choice, text), sent FROM moves WHERE room = ? AND {condition}"
        return self.database.rows(query, room.code, value)

    def moves_in(self, room: Room, number: int) -> dict[int, Sent]:
        """By player."""
        return {player: Sent(move, sent) for _, player, move, sent in self._moves(room, "round = ?", number)}

    def moves_of(self, room: Room, player: Player) -> dict[int, Sent]:
        """By round."""
        return {number: Sent(move, sent) for number, _, move, sent in self._moves(room, "player = ?", player.number)}

    def record(self, room: Room) -> Record:
        moves: dict[int, dict[int, Sent]] = {round_.number: {} for round_ in room.rounds if round_.found}
        for number, player, move, sent in self._moves(room, "round <= ?", max(moves, default=0)):
            if number in moves:  # it is not for a lost round
                moves[number][player] = Sent(move, sent)
        return Record(room, self.players(room), moves)

    def new_secret(self, room: Room) -> str:
        """For a host who has lost hers. The old one stops working, and the players keep their seats."""
        secret = names.new_secret()

        def update(connection: sqlite3.Connection) -> None:
            query = "UPDATE rooms SET ticket_salt = coalesce(ticket_salt, host_hash), host_hash = ? WHERE code = ?"
            connection.execute(query, (names.hashed(secret), room.code))
            revise(connection, room.code)

        self.database.write(update)
        return secret

    def expiry(self, room: Room) -> float | None:
        """When the room will be deleted, unless it is used before then. None if it stays until its host deletes it."""
        rows = self.database.rows(f"SELECT {_EXPIRY} FROM rooms WHERE code = ?", *_periods(), room.code)
        return rows[0][0] if rows else None

    def codes(self) -> list[str]:
        """Of all rooms, the oldest first."""
        return [code for (code,) in self.database.rows("SELECT code FROM rooms ORDER BY created")]

    def due(self) -> list[str]:
        """The codes of the rooms whose last round waits to be closed, scored or followed by the next."""
        query = """SELECT code FROM rooms CROSS JOIN rounds
            ON room = code AND number = (SELECT max(number) FROM rounds WHERE room = code)
            WHERE CASE WHEN closed IS NULL THEN deadline <= ? ELSE repeats OR result IS NULL END"""
        return [code for (code,) in self.database.rows(query, self.now())]

    def delete(self, room: Room) -> bool:
        """Whether the disk already holds no trace of it; see `Database.wipe_log`."""
        self._delete("code = ?", room.code)
        return self.database.wipe_log()

    def delete_expired(self) -> None:
        if self._delete(f"{_EXPIRY} < ?", *_periods(), self.now()):
            self.database.wipe_log()

    def _delete(self, condition: str, *values: object) -> int:
        count = self.database.write(lambda db: db.execute(f"DELETE FROM rooms WHERE {condition}", values).rowcount)
        if count:
            self._at.cache_clear()
        return count


def still_in(player: Player) -> Player:
    if player.removed:
        raise Forbidden("The lecturer has removed you from this room.")
    return player
