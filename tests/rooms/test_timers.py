"""Timed rounds keep their hours with nobody connected, and an outage costs no round."""

import pytest

from gtrank.rooms import background, rounds
from gtrank.rooms.limits import DAY
from tests.rooms.client import Room

HOUR = 3600


def times(store, room, start):
    """In hours: each round's opening, deadline and closing, as stored."""
    stored = store.room(room.code).rounds
    return [tuple(t and round((t - start) / HOUR, 6) for t in (r.opened, r.deadline, r.closed)) for r in stored]


@pytest.mark.parametrize("activity", ["topics", "contest"])
def test_a_round_a_day_keeps_its_hour_with_nobody_connected(store, room, clock, activity):
    start = clock.now
    room.join(), room.start(activity=activity, seconds=DAY, repeats=2)
    for day in (1, 2, 3, 4):
        clock.now = start + day * DAY - 1
        assert store.due() == []
        clock.now += 37
        background.keep_time(store)
    assert times(store, room, start) == [(0, 24, 24), (24.01, 48, 48), (48.01, 72, 72)]
    assert all(one.found for one in store.room(room.code).rounds)


@pytest.mark.parametrize(("back", "deadline"), [(25, 48), (35, 48), (37, 72), (47, 72), (241, 264)])
def test_after_an_outage_no_round_is_skipped_or_cut_to_under_half(address, store, clock, back, deadline):
    played, unplayed, start = Room.open(address), Room.open(address), clock.now
    played.move(played.join(), played.start(seconds=DAY, repeats=3), choice=0)
    late = unplayed.join()
    unplayed.start(seconds=DAY, repeats=3)
    clock.now += back * HOUR
    background.keep_time(store)
    assert times(store, played, start) == [(0, 24, 24), (back, deadline, None)]
    assert times(store, unplayed, start) == [(0, deadline, None)]
    assert [store.room(room.code).rounds[-1].repeats for room in (played, unplayed)] == [2, 3]
    assert unplayed.move(late, 1, choice=1)


def test_stopping_the_timer_ends_the_series_and_more_time_does_not(store, room, clock):
    room.start(seconds=60, repeats=2)
    room.change(1, seconds=90)
    assert store.room(room.code).round(1).repeats == 2
    room.change(1, seconds=None)
    assert store.room(room.code).round(1).repeats == 0
    room.change(1, seconds=10)
    clock.now += 10
    background.keep_time(store)
    assert [one.is_open for one in store.room(room.code).rounds] == [False]


def test_a_room_that_cannot_be_scored_holds_up_no_other(address, store, clock, monkeypatch):
    rooms, score = sorted((Room.open(address) for _ in range(3)), key=lambda room: room.code), rounds._result
    for room in rooms:
        room.start(seconds=5)
    monkeypatch.setattr(
        rounds, "_result", lambda s, room, one: 1 / 0 if room.code == rooms[1].code else score(s, room, one)
    )
    clock.now += 5
    background.keep_time(store)
    assert store.due() == [rooms[1].code]
