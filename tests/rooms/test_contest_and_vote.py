"""The writing contest and the vote through their routes."""

import json
from collections import Counter

import pytest

from gtrank.labs.contest import analyse, read_competition
from gtrank.labs.contest.scoring import SCORERS, bm25
from gtrank.labs.contest.words import words
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lessons import stage
from gtrank.rooms.rules.writing_contest import seated
from gtrank.ui.rooms.votes import prediction

STUFFED = "Solar panels. Solar panels beat other solar panels."


def contest(room, player):
    return room.view(player)["contest"]


@pytest.mark.parametrize(("players", "sizes"), [(1, [1]), (5, [5]), (6, [3, 3]), (13, [4, 4, 5])])
def test_groups_are_as_even_as_can_be_and_robots_fill_them(room, players, sizes):
    secrets = [room.join() for _ in range(players)]
    room.start(activity="contest")
    assert sorted(Counter(contest(room, one)["group"] for one in secrets).values()) == sizes
    assert room.close(1)["desks"].count(None) == 5 * len(sizes) - players


def test_latecomers_relieve_robots_in_the_emptiest_group_and_then_start_one():
    desks = (1, 2, 3, 4, None, 5, 6, None, None, None)
    assert seated(desks, 6, 8, ()) == (1, 2, 3, 4, None, 5, 6, 7, 8, None)
    assert seated(desks, 6, 11, {2, 7}) == (1, None, 3, 4, 9, 5, 6, None, 8, 10, 11, None, None, None, None)


def test_texts_are_ranked_by_the_ranker_and_a_missing_one_stays(room):
    ada, ben = room.join(), room.join()
    room.start(activity="contest", ranker="bm25")
    kept = contest(room, ben)["text"]
    room.move(ada, 1, text=STUFFED)
    room.close(1)
    ranking = contest(room, ben)["ranking"]
    marks = [bm25(words(entry["text"]), ["solar", "panels"]) for entry in ranking]
    assert marks == sorted(marks, reverse=True)
    assert (ranking[0]["text"], contest(room, ben)["text"], contest(room, ada)["points"]) == (STUFFED, kept, 100)
    room.close(room.start(activity="contest", ranker="penalised"))
    assert [entry["position"] for entry in contest(room, ada)["ranking"] if entry["yours"]] != [1]
    assert any("beat other" in e["text"] for e in contest(room, ben)["ranking"] if e["author"].startswith("Robot"))


@pytest.mark.parametrize("text", ["", "?!", "word " * 61, "x" * 601, "a\x07b", "a \ud800", 3])
def test_a_text_that_cannot_be_played_is_refused(room, text):
    player = room.join()
    room.start(activity="contest")
    assert room.ask("PUT", "/rounds/1/move", {"text": text}, player).status == 400


def test_the_ranker_is_secret_until_revealed_and_again_when_it_changes(room):
    player = room.join()

    def is_told():
        told = json.dumps([room.view(player), room.view()]).lower() + room.export("debrief.html").decode().lower()
        return any(word in told for word in ("bm25", "language", "penal"))

    room.close(room.start(activity="contest"))
    assert not is_told()
    room.change(1, shown=True)
    known = contest(room, player)["ranker"]
    assert known in [scorer.label for scorer in SCORERS.values()]
    room.close(room.start(activity="contest"))
    assert contest(room, player)["ranker"] == known
    room.close(room.start(activity="contest", ranker="secret"))
    assert not is_told()


@pytest.mark.parametrize("how", ["hide", "remove"])
def test_a_hidden_text_stays_hidden_where_it_is_carried_over_or_copied(room, how):
    ada, ben = room.join(), room.join()
    room.move(ada, room.start(activity="contest", ranker="bm25"), text="Rude solar panels solar panels.")
    desk = room.close(1)["desks"].index(1)
    assert "Rude" in json.dumps(room.view(ben))
    room.change(1, hidden=[desk]) if how == "hide" else room.do("DELETE", "/players/1", secret=room.host)
    assert sum("Rude" in text for text in room.close(room.start(activity="contest"))["texts"]) > 1
    assert "Rude" not in json.dumps(room.view(ben)) + room.export("debrief.html").decode()
    assert "[hidden]" in json.dumps(room.view(ben))


def seen_by(room, player):
    """Each author's text, as a player's phone ranks them."""
    return {entry["author"].strip("\u2068\u2069"): entry["text"] for entry in contest(room, player)["ranking"]}


def name(room, player):
    return room.view(player)["you"]["name"]


def play(room, texts):
    number = room.start(activity="contest", ranker="bm25")
    for player, text in texts.items():
        room.move(player, number, text=text)
    return room.close(number)


def test_the_author_of_a_hidden_text_keeps_her_words_and_is_told(room):
    ada, ben, rude = room.join(), room.join(), "Rude solar panels\nand ruder. Rudest"
    desk = play(room, {ada: rude})["desks"].index(1)
    room.change(1, hidden=[desk])
    assert [contest(room, ada)[key] for key in ("text", "hidden")] == [rude, True]
    assert not contest(room, ben)["hidden"]
    assert play(room, {ada: contest(room, ada)["text"]})["texts"][desk] == "Rude solar panels and ruder. Rudest"
    assert seen_by(room, ben)[name(room, ada)] == "[hidden] [hidden] [hidden]"
    room.change(1, hidden=[])
    assert "Rudest" in seen_by(room, ben)[name(room, ada)]
    assert not contest(room, ada)["hidden"]


def test_a_copied_mark_is_neither_ranked_nor_exported(room):
    ada, ben = room.join(), room.join()
    room.close(room.start(activity="contest"))
    kept = contest(room, ben)["text"]
    found = play(room, {ada: "[hidden] Solar panels. [hidden]", ben: "[hidden] [hidden]."})
    assert [found["texts"][found["desks"].index(number)] for number in (1, 2)] == ["Solar panels.", kept]
    assert b"[hidden]" not in room.export("moves.csv") + room.export("contest-1.csv")


def test_hiding_a_copier_blanks_nobody_who_wrote_the_same_or_copied_the_author(room):
    ada, ben, cy, dee = (room.join() for _ in range(4))
    play(room, {ada: "Fine words."})
    desk = play(room, {ben: "Fine words. Same idea. Rude.", cy: "Same idea."})["desks"].index(2)
    play(room, {dee: "Fine words. Rude."})
    room.change(2, hidden=[desk])
    texts = [seen_by(room, ada)[name(room, player)] for player in (ada, ben, cy, dee)]
    assert texts == ["Fine words.", "[hidden] [hidden] [hidden]", "Same idea.", "Fine words. [hidden]"]
    assert contest(room, dee)["text"] == "Fine words. Rude."


def test_a_latecomer_is_not_handed_the_hidden_words_of_her_seat(room):
    players = [room.join() for _ in range(5)]
    room.start(activity="contest")
    start = contest(room, players[0])["text"]
    room.move(players[0], 1, text=f"Rude. {start}")
    room.close(1)
    room.do("DELETE", "/players/1", secret=room.host)
    room.close(room.start(activity="contest"))
    room.start(activity="contest")
    own = contest(room, room.join())
    assert "Rude" not in json.dumps(own)
    assert own["text"]
    assert "[hidden]" not in own["text"]


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_player_who_is_let_back_in_gets_her_desk_or_else_another(room, is_taken):
    players = [room.join() for _ in range(5)]
    desk = play(room, {players[0]: "Mine."})["desks"].index(1)
    room.do("DELETE", "/players/1", secret=room.host)
    assert 1 not in play(room, {})["desks"]
    if is_taken:
        room.join()
        assert play(room, {})["desks"][desk] == 6
    room.do("PATCH", "/players/1", {"removed": False}, room.host)
    found = play(room, {players[0]: "Back again."})
    assert found["desks"].index(1) == found["texts"].index("Back again.") == (5 if is_taken else desk)


def test_a_latecomer_is_not_blamed_for_a_round_before_she_joined(room, clock):
    idle = room.join()
    room.close(room.start())
    clock.now += 1
    late = room.join()
    assert [room.view(player)["round"]["before_you"] for player in (idle, late)] == [False, True]
    room.start()
    assert "You sent no choice" in room.view(idle)["topics"]["last"]["summary"]
    assert "before you joined" in room.view(late)["topics"]["last"]["summary"]


def test_the_export_holds_every_group_from_its_start_even_a_late_one(room):
    players = [room.join() for _ in range(5)]
    room.close(room.start(activity="contest", texts="bread"))
    between = room.join()
    assert contest(room, between)["group"] is None
    room.start(activity="contest", randomness=0.3)
    late = room.join()
    start = contest(room, late)["ranking"]
    room.move(late, 2, text='=SUM(1) "sourdough", bread\nagain')
    room.move(players[0], 2, text="Sourdough bread.")
    room.close(2)
    read = read_competition({"contest.csv": room.export("contest-1.csv")})
    assert Counter((entry.key.query[-3:-1], entry.key.round) for entry in read.entries) == dict.fromkeys(
        [("G1", 0), ("G1", 1), ("G1", 2), ("G2", 1), ("G2", 2)], 5
    )
    opening = sorted((e.position, e.text) for e in read.entries if e.key.round == 1 and "G2" in e.key.query)
    assert opening == [(entry["position"], entry["text"]) for entry in start]
    assert '=SUM(1) "sourdough", bread again' in [entry.text for entry in read.entries]
    assert {"gain_toward_winner", "query_share"} <= set(analyse(read).overall.pooled)
    room.close(room.start(activity="contest", texts="trains"))
    assert b"night trains" in room.export("contest-2.csv")


def test_a_contest_with_nobody_in_it_closes_and_exports(room):
    room.close(room.start(activity="contest"))
    assert room.export("debrief.html")
    assert room.export("results.xlsx")
    room.move(room.join(), room.start(activity="contest"), text=STUFFED)
    room.close(2)
    assert "Writing contest" in room.export("debrief.html").decode()


def test_a_tally_and_an_answer_wait_for_the_host(room):
    players = [room.join() for _ in range(3)]
    room.start(activity="vote", question="Which?", options=["This", "That"], answer=0, why="Because.")
    for player, choice in zip(players, (1, 1, 0), strict=True):
        room.move(player, 1, choice=choice)
    assert room.ask("PUT", "/rounds/1/move", {"choice": 2}, players[0]).status == 400

    def seen():
        return [room.view(players[0])["vote"][key] for key in ("counts", "answer", "why")]

    room.change(1, shown=True, answered=True)
    assert seen() == [None, None, ""]
    room.change(1, shown=False, answered=False)
    assert room.close(1)["counts"] == [1, 2]
    assert seen() == [None, None, ""]
    room.change(1, shown=True)
    assert seen() == [[1, 2], None, ""]
    room.change(1, answered=True)
    assert seen() == [[1, 2], 0, "Because."]


def test_every_lessons_prediction_makes_a_vote(room):
    for lesson in ready_lessons().values():
        for number in range(len(lesson.steps)):
            current = stage(lesson, number)
            assert len(room.close(room.start(**prediction(current)))["counts"]) == len(current.options)
