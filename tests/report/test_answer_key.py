import itertools
import re

import pytest

import gtrank
from gtrank.analysis.market.arrangements import every_equilibrium, every_optimum
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.outcome import outcome_of
from gtrank.analysis.market.solution import headline
from gtrank.content.catalogue import presets
from gtrank.model.edits import changed
from gtrank.report.classroom import answer_key
from gtrank.report.classroom.worksheet import worksheet
from gtrank.report.drawing.words import percent
from tests.markets import outlets, preset
from tests.reference import KINDS, Slow, market, random_scenario, with_tactics


def sheet(scenario, with_key=True):
    return worksheet(compare(*(headline(scenario.with_ranker("softmax", level), 0.2) for level in (0, 0.2))), with_key)


def members(families):
    return sorted(profile for family in families for profile in itertools.product(*family.choices))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_the_families_hold_each_right_answer_once(kind, seed):
    scenario = random_scenario(seed, kind, "prp", publishers=3, levers=seed % 2 == 1)
    slow = Slow(scenario)
    assert members(every_equilibrium(scenario)) == sorted(slow.equilibria())
    welfare = {profile: slow.value(profile)[1] for profile in slow.profiles()}
    assert members(every_optimum(scenario)) == [p for p in welfare if welfare[p] > max(welfare.values()) - 1e-9]


def test_with_ties_the_key_names_every_right_answer():
    scenario = market([1, 1, 1], [[1, 1, 1], [1, 1, 1]])
    moves = answer_key.best_moves(scenario, outcome_of(scenario, (0, 0)))
    assert "P0 and P1 gain most, and equally" in moves.text
    assert moves.lines[1] == "P1 moves to T1 or T2, and its payoff rises from 16.7 to 33.3 satisfied readers in 100."
    apart = ["P0: T0; P1: T1 or T2", "P0: T1; P1: T0 or T2", "P0: T2; P1: T0 or T1"]
    assert answer_key.equilibria(headline(scenario)).lines == [f"{own} (66.7%)." for own in apart]
    assert answer_key.optimum(headline(scenario)).lines == [f"{own}." for own in apart]


def test_a_tie_with_staying_out_is_named_in_a_wide_market_too():
    assert "Buzzline moves to Health or stays out" in sheet(preset("answers"))  # 0.35 * 0.6 * 4 / 7 * 0.25 = 0.03
    data = market([1] * 10, [[1] * 8 + [0.5, 0], [0] * 10], documents={"max_topics": 10, "focus": 1}).to_dict()
    data["publishers"][0]["cost"] = 0.05
    assert "pays exactly its cost may be added or left out" in sheet(gtrank.Scenario.from_dict(data))


def test_where_right_answers_are_too_many_the_key_says_so():
    solution = headline(market([1] * 5, [[1] * 5] * 5))
    assert "only some of the right answers" in answer_key.equilibria(solution).text
    assert "Any arrangement that reaches it is right" in answer_key.optimum(solution).text


def test_a_large_catalogue_is_printed_whole():
    items = [{"name": f"Film {k}", "relevance": [k / 100, 1 - k / 100]} for k in range(60)]
    data = market([1, 1], [[1, 1]]).to_dict() | {"publishers": [{"name": "Studio", "items": items}]}
    page = sheet(gtrank.Scenario.from_dict(data), with_key=False)
    assert all(f">Film {k}</td>" in page for k in range(60))


def test_with_levers_the_sheet_gives_the_sums_and_the_best_case_ignores_boosts():
    page = sheet(preset("own-brand"))
    assert "quality plus boost" in page
    assert "0.571, 0.286 and 0.143" in page
    assert "GadgetLab stays out, and its payoff rises from -1.9 to 0.0 satisfied" in page  # 0.45 * 0.8 / 7 - 0.07
    assert "Without boosts, 0.45 × 0.743 + 0.35 × 0.629 + 0.2 × 0.457 = 64.6%" in page


@pytest.mark.parametrize("is_any", [True, False])
def test_at_full_size_no_list_is_cut_without_a_word(is_any):
    page = sheet(outlets(50, 30, is_any=is_any))
    assert page.count('<th scope="row">P49</th>') == page.count("<table") == 4
    assert "only some of the right answers" in page
    assert " more" not in page.replace("earn more", "").replace("pays more", "")


@pytest.mark.parametrize("key", presets())
def test_the_key_speaks_only_of_rules_that_the_sheet_names(key):
    questions, answers = sheet(preset(key)).split("Answer key")
    assert not re.search("Before|After", answers)
    assert all(name in questions and name in answers for name in ("best result first", "softmax at 0.20"))


@pytest.mark.parametrize("kind", [*KINDS, "any"])
@pytest.mark.parametrize("seed", range(3))
def test_with_tactics_the_key_agrees_with_brute_force(kind, seed):
    scenario = with_tactics(random_scenario(seed, kind, "prp", publishers=2, topics=2, levers=seed > 0), seed)
    slow = Slow(scenario)
    assert members(every_equilibrium(scenario)) == sorted(slow.equilibria())
    assert f"= {percent(max(map(slow.available, slow.profiles())))}." in answer_key.optimum(headline(scenario)).text


def test_the_best_case_ignores_an_appeal_that_would_put_a_weaker_page_first():
    scenario = market(
        [1, 1],
        [[0.5, 0.5], [0.9, 0]],
        tactics=[{"name": "Polish", "quality": 0.1, "appeal": 0.9}],
        documents={"max_topics": 2, "focus": 1},
    )
    scenario = changed(scenario, ("publishers", 1, "tactics"), [])
    page = sheet(changed(scenario, ("detection",), 0.25))
    assert "Without appeal, 0.5 × 0.9 + 0.5 × 0.6 = 75.0%" in page
    assert "quality plus 0.75 times appeal" in page
    assert re.search(r"Open to.*Polish.*\+0\.1.*\+0\.9.*>0<.*>P0<", page, re.DOTALL)


def test_where_nobody_settles_the_sheet_asks_for_the_circle_and_gives_the_average():
    questions, answers = sheet(preset("arms-race")).split("Answer key")
    assert all(part in questions for part in ("go round in a circle", "guessing, 71.4%", "Then take off its costs."))
    scenario = preset("arms-race")
    lines = answer_key.circle(headline(scenario), outcome_of(scenario, (0, 0, 2, 4))).lines
    assert [line.split()[0] for line in lines] == ["StarWatch", "Metro", "StarWatch", "Metro"]
    assert [line[-8:] for line in lines] == ["(67.2%).", "(71.2%).", "(71.2%).", "(79.2%)."]
    assert "80.5% ÷ 71.4%" in answers


def test_the_key_says_whether_a_gain_outlasts_investment():
    assert re.search(r"68\.5% to 86\.9%.*The gain is gone if .* 97\.5% to 96\.9%", sheet(preset("newsroom")), re.DOTALL)
    assert "invest" not in sheet(preset("newsroom"), with_key=False) + sheet(preset("backfire"))
