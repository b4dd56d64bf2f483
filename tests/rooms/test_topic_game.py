"""The topic game through its routes, against the reference's payoffs."""

import re
import threading

import pytest

from gtrank.model.edits import changed
from gtrank.rooms import limits
from tests.analysis.test_mean_matching import brute_force
from tests.markets import outlets, preset
from tests.reference import Slow, market
from tests.rooms.client import Room, call


def test_roles_fill_evenly_and_a_removed_players_role_is_filled_first(room):
    assert [room.do("POST", "/players")["role"] for _ in range(7)] == [0, 1, 2, 3, 4, 0, 1]
    room.do("DELETE", "/players/4", secret=room.host)
    assert room.do("POST", "/players")["role"] == 3


@pytest.mark.parametrize("key", ["newsroom", "recommender", "answers", "own-brand", "unique-information", "arms-race"])
def test_a_round_pays_the_average_over_every_draw(address, key):
    scenario = preset(key)
    room, sizes = Room.open(address, scenario), [len(own) for own in Slow(scenario).documents]
    players, number = [room.join() for _ in range(2 * len(sizes) + 1)], room.start()
    counts = [[0] * size for size in sizes]
    for place, player in enumerate(players):
        role = place % len(sizes)
        room.move(player, number, choice=0)
        room.move(player, number, choice=(choice := (place * place + 1) % sizes[role]))
        counts[role][choice] += 1
    result, (offers, welfare) = room.close(number), brute_force(scenario, counts)
    assert (number, result["counts"], result["exact"]) == (1, counts, True)
    assert result["welfare"] == pytest.approx(welfare)
    assert room.close(number) == result

    own, last = offers[: sizes[0]], room.view(players[0])["topics"]["last"]
    assert [offer["payoff"] for offer in last["offers"]] == pytest.approx(own)
    points = [100 * (pay - min(own)) / (max(own) - min(own)) for pay in own]
    assert [offer["points"] for offer in last["offers"]] == pytest.approx(points, abs=0.5001)
    assert room.view(players[0])["topics"]["points"] == last["offers"][1]["points"]


def test_a_robot_takes_an_empty_role_first_alone_and_then_by_best_reply(address):
    room = Room.open(address, preset("two-authors"))
    ada, ben = room.join(), room.join()
    room.move(ada, room.start(), choice=0)
    first = room.close(1)
    assert (first["counts"], first["robots"]) == ([[1, 0], [0, 0]], [None, 0])  # alone, Ben would write A
    assert "left out" in room.view(ben)["topics"]["last"]["summary"]
    assert room.close(room.start())["robots"] == [0, 1]  # Ada wins A, so he leaves it
    softer = preset("two-authors", "softmax", 0.3)
    assert room.close(room.start(scenario=softer.to_dict()))["robots"] == [0, 0]  # now he can share A
    assert room.close(room.start())["robots"] == [1, 0]  # and she prefers B to herself


def test_a_phone_is_told_the_levers_her_cost_and_what_changed(address):
    scenario = changed(preset("two-authors"), ("publishers", 0, "cost"), [0.9, 0.05])
    room = Room.open(address, preset("two-authors"))
    ada = room.join()
    room.close(room.start())
    scenario = changed(changed(scenario, ("publishers", 0, "boost"), -0.3), ("answer", "share"), 0.4)
    room.move(ada, room.start(scenario=scenario.to_dict()), choice=2)
    told = room.view(ada)["topics"]
    assert [choice["name"] for choice in told["choices"]] == ["A", "B", "Stays out"]
    assert told["choices"][0]["note"] == "53% of readers · your quality 1 · costs 90.0 readers in 100"
    assert "as 0.30 worse than it is" in " ".join(told["rules"])
    assert "40% of readers stop at the platform's own answer" in " ".join(told["rules"])
    assert re.fullmatch(r"A boost of -0.30 for Ada, answers for 40% of readers .* and new costs\.", told["news"])
    offers = room.close(2)["offers"][0]
    assert offers[0] < offers[2] == 0 < offers[1]
    assert room.close(room.start(scenario=preset("two-authors").to_dict()))["robots"][0] in (0, 1)


def test_another_market_and_one_too_wide_are_refused(address, room):
    other = room.ask("POST", "/rounds", {"scenario": preset("two-authors").to_dict()}, room.host)
    assert (other.status, "keep its publishers and topics" in other.data["error"]) == (400, True)
    wide = call(address, "POST", "/api/rooms", {"scenario": outlets().to_dict()})
    assert (wide.status, "more choices than a phone can list" in wide.data["error"]) == (400, True)


def test_a_simulated_round_says_so(address):
    room = Room.open(address, market([1, 1, 1], [[(10 + role) / 40] * 3 for role in range(30)]), robots=400)
    result = room.close(room.start())
    assert (result["exact"], result["draws"] > 0, 0 < result["margin"] < 0.02) == (False, True, True)
    assert "simulated" in room.view(room.join())["topics"]["last"]["summary"]


def test_one_round_is_open_at_a_time_and_a_closed_one_takes_no_move(room):
    player = room.join()
    assert room.ask("PUT", "/rounds/1/move", {"choice": 0}, player).status == 404
    room.start()
    assert room.ask("POST", "/rounds", {}, room.host).status == 409
    room.close(1)
    assert room.ask("PUT", "/rounds/1/move", {"choice": 0}, player).status == 409
    assert room.start() == 2


def test_every_acknowledged_move_counts_when_closing_races_with_moves(room):
    players, accepted = [room.join() for _ in range(40)], []
    room.start()

    def move(player):
        accepted.append(room.ask("PUT", "/rounds/1/move", {"choice": 1}, player).status)

    threads = [threading.Thread(target=move, args=(player,)) for player in players]
    threads.insert(20, threading.Thread(target=room.close, args=(1,)))
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert set(accepted) <= {200, 409}
    assert sum(map(sum, room.close(1)["counts"])) == accepted.count(200)


def test_a_timer_closes_the_round_and_homework_rounds_follow_by_themselves(room, clock):
    player = room.join()
    room.move(player, room.start(seconds=limits.DAY, repeats=2), choice=1)
    clock.now += limits.DAY - 10
    assert room.view(player)["round"]["seconds_left"] == 10
    room.change(1, seconds=100)
    clock.now += 100
    assert room.ask("PUT", "/rounds/1/move", {"choice": 0}, player).status == 409
    seen = room.view(player)
    assert (seen["round"]["number"], seen["round"]["seconds_left"]) == (2, limits.DAY)
    assert seen["topics"]["last"]["choice"] == 1
    room.move(player, 2, choice=1)
    clock.now += 9 * limits.DAY  # a round that nobody could have played is not skipped
    assert room.view()["round"] == {"number": 3, "turn": 3, "activity": "topics", "open": True, "seconds_left": 86400}
    room.move(player, 3, choice=1)
    clock.now += limits.DAY
    assert (room.view()["round"]["number"], room.view()["round"]["open"]) == (3, False)


def test_closing_by_hand_ends_a_series_and_a_stopped_timer_waits(room, clock):
    room.start(seconds=30, repeats=3)
    room.change(1, seconds=None)
    clock.now += 100
    assert room.view()["round"]["open"]
    room.close(1)
    assert (room.view()["round"]["number"], room.view()["round"]["open"]) == (1, False)


def test_robot_students_play_every_activity(address):
    room = Room.open(address, robots=20)
    assert room.view()["rehearsal"]
    assert [sum(own) for own in room.close(room.start())["counts"]] == [4] * 5
    assert sum(room.close(room.start(activity="vote", question="Q?", options=["a", "b"]))["counts"]) == 20
    assert len(set(room.close(room.start(activity="contest"))["texts"])) > 5


def test_a_waiting_phone_hears_of_a_new_round(room):
    player, heard = room.join(), []
    path = f"?after={room.view()['revision']}"
    waiting = threading.Thread(target=lambda: heard.append(room.do("GET", path, secret=player)))
    waiting.start()
    room.join()
    waiting.join(0.4)
    assert not heard
    room.start()
    waiting.join()
    assert heard[0]["round"]["open"]
