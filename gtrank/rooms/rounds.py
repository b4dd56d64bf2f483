"""A round's life: it opens, takes moves, closes by hand or by its timer, and is scored.

Closing and scoring are two writes, so that the arithmetic holds up nobody's move. The server itself, or whoever asks
for the room first, finish what a timer or a killed server left undone.
"""

import math
import sqlite3
import threading
from contextlib import suppress

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.labs.contest.texts import text_fault
from gtrank.rooms import limits, planning
from gtrank.rooms.records import AnyRound, Display, Move, Player, Room, VoteSetup, finished
from gtrank.rooms.refusals import Conflict
from gtrank.rooms.report import damage
from gtrank.rooms.requests import Choosing, NewContestRound, NewRound, NewTopicRound, RoundChange, Writing
from gtrank.rooms.rules import topic_game, vote, writing_contest
from gtrank.rooms.store import Store, revise, scenario_text

_scoring = [threading.Lock() for _ in range(16)]  # so that a room is scored once, however many phones ask
_OUTAGE_SECONDS = 60  # a deadline that nothing acted on for this long passed while no server could take moves
_IS_OPEN = "room = ? AND number = ? AND closed IS NULL AND coalesce(deadline > ?, 1)"
_PUT_MOVE = "INSERT OR REPLACE INTO moves (room, player, round, choice, text, sent, signed)"
_IS_SIGNED = "name IS NOT NULL AND (SELECT typed_names FROM rooms WHERE code = room)"


def current(store: Store, code: str) -> Room:
    """The room now. While the disk is full or a ranker fails, it stays as it was and can still be read."""
    room = store.room(code)
    if _is_behind(room, store.now()):
        with suppress(InputError):
            return _caught_up(store, room.code)
    return room


def for_export(store: Store, code: str) -> Room:
    """For a program that serves no phones: a round that is over is scored, but none is opened or given more time."""
    with suppress(InputError):
        while _is_behind(room := store.room(code), store.now()) and not room.rounds[-1].found:
            if _was_missed(store, room):
                break
            _advance(store, room)
    return store.room(code)


def _is_behind(room: Room, now: float) -> bool:
    if not room.rounds or room.rounds[-1].damage == "lost":
        return False
    last = room.rounds[-1]
    return (last.deadline or math.inf) <= now if last.is_open else last.found is None or last.repeats > 0


def _caught_up(store: Store, code: str, has_advanced: bool = False) -> Room:
    """Whoever has moved the room on also waits for the checkpoint, even if another thread did the scoring."""
    with _scoring[hash(code) % len(_scoring)]:
        while _is_behind(room := store.room(code), store.now()):
            _advance(store, room)
            has_advanced = True
    if has_advanced:
        store.database.checkpoint()
    return room


def _advance(store: Store, room: Room) -> None:
    """One step for a room that is behind. Another replica may take it first."""
    last = room.rounds[-1]
    if _was_missed(store, room):
        _update(store, room, last, "deadline = ?", "closed IS NULL AND deadline = ?", _next(store, last), last.deadline)
    elif last.is_open:
        _update(store, room, last, "closed = deadline", "closed IS NULL AND deadline <= ?", store.now())
    elif last.found is None:
        _update(store, room, last, "result = ?", "result IS NULL", _result(store, room, last).model_dump_json())
    else:
        again = NewTopicRound if last.activity == "topics" else NewContestRound
        with suppress(Conflict):
            _open(store, room, again(seconds=last.seconds, repeats=last.repeats - 1), _next(store, last))


def _was_missed(store: Store, room: Room) -> bool:
    """Whether the open round ran out during an outage, before anyone had played it."""
    round_ = room.open_round
    if not round_ or (round_.deadline or math.inf) + _OUTAGE_SECONDS > store.now():
        return False
    return not store.moves_in(room, round_.number)


def _next(store: Store, round_: AnyRound) -> float:
    """The deadline after this round's: a whole number of its lengths later, so a daily round keeps its hour.

    After an outage it is the first such time that leaves at least half a length.
    """
    end = round_.deadline or round_.closed or store.now()
    length = round_.seconds or end - round_.opened
    return end + length * max(1, math.ceil((store.now() - end) / length + 0.5))


def _update(store: Store, room: Room, round_: AnyRound, changes: str, condition: str, *values: object) -> bool:
    def update(connection: sqlite3.Connection) -> bool:
        query = f"UPDATE rounds SET {changes} WHERE {condition} AND room = ? AND number = ?"
        if is_changed := bool(connection.execute(query, (*values, room.code, round_.number)).rowcount):
            revise(connection, room.code)
        return is_changed

    return store.database.write(update)


def _result(store: Store, room: Room, round_: AnyRound) -> Checked:
    moves = {player: sent.move for player, sent in store.moves_in(room, round_.number).items()}
    players = store.players(room)
    if isinstance(round_.setup, VoteSetup):
        return vote.result(round_.setup, map(int, moves.values()))
    if round_.activity == "topics":
        choices = [(players[player].role, int(choice)) for player, choice in moves.items()]
        return topic_game.result(round_.scenario, room.topic_rounds[-1].setup, choices, round_.number)
    rounds = room.contests[-1]
    last = done[-1].result if (done := finished(rounds)) else None
    texts = {player: str(text) for player, text in moves.items()}
    return writing_contest.result(rounds[-1].setup, last, texts, len(players), room.removed, room.seed, round_.number)


def open_round(store: Store, room: Room, asked: NewRound) -> int:
    """Open the round that follows those of `room`, and return its number. A Conflict if that is done already."""
    if isinstance(asked, NewTopicRound) and not room.has_market:
        raise Conflict(damage.NO_MARKET)
    if room.latest and room.latest.found is None:
        _caught_up(store, room.code)  # raises when it cannot be scored
        raise Conflict(f"Round {len(room.rounds)} is still open; close it first.")
    if len(room.rounds) + asked.repeats >= limits.MOST_ROUNDS:
        raise Conflict(f"A room takes {limits.MOST_ROUNDS} rounds and this one has had {len(room.rounds)}.")
    return _open(store, room, asked)


def _open(store: Store, room: Room, asked: NewRound, deadline: float | None = None) -> int:
    number, plan = len(room.rounds) + 1, planning.plan(store, room, asked)
    # A round of the topic game always stores its market, so that a damaged one costs no other round.
    scenario = scenario_text(plan.scenario) if asked.activity == "topics" else None
    stored = plan.display.model_dump_json(), plan.setup.model_dump_json(), scenario

    def insert(connection: sqlite3.Connection) -> None:
        revise(connection, room.code)
        now = store.now()
        timer = asked.seconds, deadline or (asked.seconds and now + asked.seconds), asked.repeats
        if not connection.execute(
            "INSERT OR IGNORE INTO rounds (room, number, turn, activity, opened, seconds, deadline, repeats, display, "
            "setup, scenario) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (room.code, number, plan.turn, asked.activity, now, *timer, *stored),
        ).rowcount:
            raise Conflict(f"Round {number} has been opened already.")
        moves = [(room.code, player, number, *_columns(move), now) for player, move in plan.robot_moves.items()]
        connection.executemany(f"{_PUT_MOVE} VALUES (?, ?, ?, ?, ?, ?, 0)", moves)

    store.database.write(insert)
    return number


def _columns(move: Move) -> tuple[int | None, str | None]:
    return (None, move) if isinstance(move, str) else (move, None)


def _whole(room: Room, number: int) -> AnyRound:
    if (round_ := room.round(number)).damage == "lost":
        raise Conflict(f"Round {number} is damaged in the server's file; go on with the next.")
    return round_


def _closed(number: int) -> Conflict:
    return Conflict(f"Round {number} is closed.")


def _checked(round_: AnyRound, player: Player, body: object) -> Move:
    if round_.activity == "contest":
        text = validated(Writing, body).text
        if fault := text_fault(text):
            raise InputError(fault)
        return text
    choice = validated(Choosing, body).choice
    choices = len(round_.setup.options if isinstance(round_.setup, VoteSetup) else round_.choices[player.role])
    if choice >= choices:
        raise InputError(f"The choice must be from 0 to {choices - 1}, not {choice}.")
    return choice


def move(store: Store, room: Room, number: int, player: Player, body: object) -> Move:
    """Keep a player's move, in place of any earlier one in this round."""
    round_ = room.round(number)
    if not round_.is_open:
        raise _closed(number)
    checked = _checked(round_, player, body)

    def insert(connection: sqlite3.Connection) -> None:
        now = store.now()
        if not connection.execute(
            f"{_PUT_MOVE} SELECT room, number, ?, ?, ?, ?, {_IS_SIGNED} FROM players WHERE room = ? AND number = ? "
            f"AND NOT removed AND EXISTS (SELECT 1 FROM rounds WHERE {_IS_OPEN})",
            (number, *_columns(checked), now, room.code, player.number, room.code, number, now),
        ).rowcount:
            raise _closed(number)

    store.database.write(insert)
    return checked


def close(store: Store, room: Room, number: int) -> AnyRound:
    """Closing by hand also ends a series of timed rounds. Closing again changes nothing."""
    if (round_ := _whole(room, number)).is_open:
        _update(store, room, round_, "closed = ?, repeats = 0", "closed IS NULL", store.now())
    return _caught_up(store, room.code, has_advanced=round_.is_open).round(number)


def change_round(store: Store, room: Room, number: int, asked: RoundChange) -> None:
    round_, given = _whole(room, number), asked.model_dump(exclude_unset=True)
    if "seconds" in given:
        deadline = given.pop("seconds") and store.now() + (asked.seconds or 0)
        changes = "deadline = ?" if deadline else "deadline = ?, repeats = 0"  # with no timer, no round can follow
        if not _update(store, room, round_, changes, "closed IS NULL", deadline):
            raise _closed(number)
    if given:
        patch = Display(**given).model_dump_json(exclude_unset=True)
        _update(store, room, round_, "display = ?" if round_.damage else "display = json_patch(display, ?)", "1", patch)
