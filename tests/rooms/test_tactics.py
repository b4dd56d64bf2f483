"""Markets with tactics in a room, and the class beside the logit equilibrium."""

import io

import openpyxl
import pytest

import gtrank
from gtrank.analysis.classroom import noise_fit
from gtrank.model import edits
from gtrank.model.levers import DETECTION
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from gtrank.rooms.report import fit_report, topic_report
from tests.analysis.test_mean_matching import brute_force
from tests.markets import outlets, preset
from tests.reference import Slow, market
from tests.rooms.client import Room, call
from tests.rooms.test_reports import rows


def plain(text):
    return text.replace("\u2068", "").replace("\u2069", "")


def play(room, choices):
    """One round, with a student for each choice. One whose choice is None sends nothing."""
    players, number = [room.join() for _ in choices], room.start()
    for player, choice in zip(players, choices, strict=True):
        if choice is not None:
            room.move(player, number, choice=choice)
    return room.close(number), players


def test_a_phone_is_told_what_each_way_does_and_how_detection_changes_it(address):
    room = Room.open(address, scenario := preset("arms-race"))
    player = room.join()
    told = room.view(player)["topics"]
    assert [entry["name"] for entry in told["menu"]] == ["Celebrities", "Health", "Local news"]
    assert told["menu"][1]["note"] == "35% of readers · your quality 0.85"
    assert [tuple(way.values()) for way in told["menu"][1]["ways"]] == [
        (2, "As usual", "Your quality 0.85 · the ranker sees 0.85 · costs nothing"),
        (3, "Game the ranker", "Your quality 0.65 · the ranker sees 1.05 · costs 1.0 readers in 100"),
    ]
    assert told["choices"][3]["name"] == "Health (Game the ranker)"
    assert (
        "“Game the ranker” lowers a page's quality by 0.2 (down to 0). The ranker treats the page as 0.4 better than "
        "it is. It costs an extra 1.0 readers in 100. Every role may use it."
    ) in map(plain, told["rules"])
    room.close(room.start())
    room.start(scenario=edits.changed(DETECTION.apply(scenario, 0.75), ("publishers", 0, "boost"), 0.05).to_dict())
    told = room.view(player)["topics"]
    assert "75% detection" in told["news"]
    assert "as 0.1 better than it is" in " ".join(told["rules"])
    assert "the ranker sees 0.8 " in told["menu"][1]["ways"][1]["note"]


def test_pages_items_staying_out_and_a_role_without_tactics(address):
    usual = market([1, 1], [[0.5, 0.6], [0.4, 0.4]], documents={"max_topics": 2})
    scenario = edits.with_tactics(edits.changed(usual, ("publishers", 0, "cost"), 0.1), [INVEST])
    room = Room.open(address, edits.changed(scenario, ("publishers", 1, "tactics"), []))
    _, players = play(room, [6, 2, 8])
    first, second = (room.view(player)["topics"] for player in players[:2])
    assert [[(way["choice"], plain(way["name"])) for way in entry["ways"]] for entry in first["menu"][2:]] == [
        [(4, "As usual"), (7, "Invest"), (5, "T0: As usual, T1: Invest"), (6, "T0: Invest, T1: As usual")],
        [(8, "Stays out")],
    ]
    assert (second["menu"], "Only P0 may use it." in plain(" ".join(second["rules"]))) == (None, True)
    assert [(row["topic"], row["tactic"]) for row in rows(room.export("moves.csv"))] == [
        ("T0 + T1", "Invest + As usual"),
        ("T0 + T1", "As usual"),
        ("Stays out", ""),
    ]
    catalogue = edits.with_tactics(preset("recommender"), [CUT_CORNERS, GAME])
    shop = Room.open(address, catalogue)
    menu = shop.view(shop.join())["topics"]["menu"]
    assert tuple(entry["name"] for entry in menu) == catalogue.publishers[0].item_names
    assert [way["choice"] for entry in menu for way in entry["ways"]] == list(range(len(Slow(catalogue).documents[0])))


def test_pages_with_too_many_ways_are_refused_with_the_reason(address):
    answer = call(address, "POST", "/api/rooms", {"scenario": edits.with_tactics(outlets(3, 7), [GAME]).to_dict()})
    assert (answer.status, "each in one of 2 ways" in answer.data["error"]) == (400, True)


def test_robots_reply_best_and_follow_a_tactic_that_is_taken_away(address):
    room = Room.open(address, scenario := preset("arms-race"))
    first, _ = play(room, [1, 1, 3, 5])
    assert first["welfare"] == pytest.approx(Slow(scenario).value((1, 1, 3, 5))[1])
    usual = edits.with_tactics(scenario, [])
    robots = room.close(room.start(scenario=usual.to_dict()))["robots"]
    offers = brute_force(usual, [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])[0].reshape(4, 3)
    assert [row[choice] for row, choice in zip(offers, robots, strict=True)] == pytest.approx(offers.max(axis=1))
    assert room.view(room.join())["topics"]["news"] == "No tactics."
    hands = [[int(choice == 2 * topic) for choice in range(6)] for topic in robots]
    robots = room.close(room.start(scenario=scenario.to_dict()))["robots"]
    offers = brute_force(scenario, hands)[0].reshape(4, 6)
    assert [row[choice] for row, choice in zip(offers, robots, strict=True)] == pytest.approx(offers.max(axis=1))


def test_the_class_stands_beside_its_fit_and_nash_in_every_report(address, store, monkeypatch):
    room = Room.open(address, scenario := preset("arms-race"))
    with monkeypatch.context() as patch:
        patch.delattr(noise_fit, "branch")  # neither closing nor a phone may need it
        result, players = play(room, [1, 1, 3, None, 3, 0, 3, None, 1])
        assert room.view(players[0])["topics"]["last"]["choice"] == 1
    (step,) = topic_report.steps(store.room(room.code))
    found = noise_fit.fit(scenario, result["counts"])
    logit, (nash,) = gtrank.logit(scenario, found.noise).strategies, gtrank.solve(scenario).mixed.equilibria
    assert f"a noise of {100 * found.noise:.2g} readers in 100" in fit_report.sentence(step, found)
    assert "students' 7 moves" in fit_report.basis(step, found)
    assert topic_report.choices(step).columns["In the mixed equilibrium found"][0] == (
        "Celebrities (Game the ranker) 98% or Celebrities 2%"
    )

    charts = fit_report.charts(step, found)
    assert charts["by_topic"].columns["class"] == pytest.approx([4 / 7, 3 / 7, 0])
    ways = charts["by_way"].columns
    assert (ways["way"], ways["class"]) == (["As usual", "Game the ranker"], pytest.approx([1 / 7, 6 / 7]))
    for key, strategies in (("logit", logit), ("nash", nash.strategies)):
        gaming = sum(students * sum(row[1::2]) for students, row in zip((3, 2, 2, 0), strategies, strict=True))
        assert ways[key][1] == pytest.approx(gaming / 7, abs=1e-6)

    shares = rows(room.export("shares.csv"))
    assert {row["role"] for row in shares} == {"Metro Daily", "StarWatch", "Wellness Blog"}
    assert [shares[1][key] for key in ("topic", "tactic", "students")] == ["Celebrities", "Game the ranker", "2"]
    numbers = [float(shares[1][key]) for key in ("class", "logit", "nash", "noise")]
    assert numbers == pytest.approx([2 / 3, logit[0][1], nash.strategies[0][1], found.noise], abs=1e-6)
    sheet = dict(zip(*openpyxl.load_workbook(io.BytesIO(room.export("results.xlsx")))["Rounds"].values, strict=True))
    assert (sheet["fit"], sheet["noise"]) == ("noise", pytest.approx(found.noise))
    assert fit_report.sentence(step, found) in room.export("debrief.html").decode()


@pytest.mark.parametrize(
    ("scenario", "choices", "told", "noise"),
    [
        (market([3, 1], [[1, 1]]), [0, 0], "make no mistakes", "0"),
        (market([3, 1], [[1, 1]]), [1, 1], "no better than dice", ""),
        (market([3, 2], [[1, 1], [1, 1]]), [0, 1], "Yet every student made a best choice", ""),
        (market([1, 1], [[1, 1]]), [1, 1], "Every noise fits", ""),
        (market([1, 1], [[role / 30] * 2 for role in range(24)]), [0, 1], "too many combinations", ""),
    ],
)
def test_a_fit_at_either_end_or_out_of_reach_is_told_so(address, scenario, choices, told, noise):
    room = Room.open(address, scenario)
    play(room, choices)
    assert told in room.export("debrief.html").decode()
    assert rows(room.export("shares.csv"))[0]["noise"].removesuffix(".0") == noise
