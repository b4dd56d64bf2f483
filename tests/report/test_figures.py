"""Inputs, differences and the floor, as they are written."""

import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtrank
from gtrank.analysis.market import play
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.outcome import moves
from gtrank.analysis.market.solution import headline
from gtrank.model import edits
from gtrank.report import plain_text
from gtrank.report.drawing import words
from gtrank.report.drawing.markup import drawn
from gtrank.report.market import dynamics, equilibria
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.inputs import inputs_table
from gtrank.report.policy import policy_pictures, policy_text
from tests.markets import preset
from tests.reference import KINDS, Slow, market, random_scenario


@pytest.mark.parametrize(
    ("value", "shown", "cell"),
    [
        (0.7 * 0.8, "0.56", "0.56"),
        (12345678.0, "12,345,678", "12345678"),
        (2024.0, "2024", "2024"),
        (1 / 3, "0.333333", "0.333333333333333"),
        (1e-7, "0.0000001", "0.0000001"),
        (12345678.9, "12,345,679", "12345678.9"),
        (0.0, "0", "0"),
        (1.5e300, "1.5 × 10³⁰⁰", "1.5e+300"),
    ],
)
def test_an_input(value, shown, cell):
    assert (words.number(value), words.editable(value)) == (shown, cell)


@given(st.floats(1e-9, 1e14))
def test_an_input_reads_back(value):
    assert float(words.number(value).replace(",", "")) == pytest.approx(value, rel=5.1e-6)
    assert float(words.editable(value)) == pytest.approx(value, rel=1e-14)
    assert "e" not in words.number(value) + words.editable(value)


def test_no_noise_reaches_a_catalogue_or_the_inputs_table():
    catalogue = edits.as_catalogue(market([12345678, 1], [[0.7, 0.7]], documents={"max_topics": 2, "focus": 0.8}))
    assert catalogue.publishers[0].items[2].relevance == (0.56, 0.56)
    assert ">12,345,678<" in inputs_table(catalogue)
    assert [words.level(r) for r in (0.1 + 0.2, 0.125, 1e-5, 1)] == ["0.30", "0.125", "0.00001", "1.00"]


def figure(text):
    return Decimal(0) if text == "no change" else Decimal(re.search(r"[-+]?[\d.]+", text)[0])


@pytest.mark.parametrize("seed", range(30))
def test_a_difference_is_that_of_the_figures_beside_it(seed):
    scenario = random_scenario(seed, KINDS[seed % 3], publishers=2)
    found = compare(headline(scenario.with_ranker("prp")), headline(scenario))
    rows = re.findall(r"</th>" + r"<td[^>]*>(.*?)</td>" * 3, drawn(policy_pictures.side_by_side(found).figure))
    assert len(rows) == 6
    for before, after, change in rows:
        if not re.search("under|over|none", before + after):
            assert figure(after) - figure(before) == figure(change)
    steps = re.findall(r'gt-value">(.*?)<', drawn(policy_pictures.waterfall(found.effect).figure))
    assert sum(map(figure, steps[:3])) == figure(steps[3])
    if outcome := found.policy.outcome:
        picture = beside_the_best(found.policy, outcome)
        now, best = map(Decimal, re.findall(r": </span><b>([\d.]+)%", drawn(picture.figure)))
        told = [*map(Decimal, re.findall(r"([\d.]+)%", picture.title))] or [best]
        assert (told[0], told[-1]) == (best, now)


@pytest.mark.parametrize(
    ("first", "second", "reward", "written"),
    [
        (0.315, 0.23, "satisfaction", ("31.5 satisfied readers in 100", "23.0")),
        (0.31504, 0.315, "exposure", ("31.504 readers in 100", "31.500")),
        (2e-9, 0, "contribution", ("0.0000002 satisfied readers in 100", "0.0000000")),
        (-1e-12, 0, "", ("0.0", "0.0")),
    ],
)
def test_two_payoffs_are_readers_in_100_and_differ_when_they_decide_a_move(first, second, reward, written):
    assert words.payoffs(first, second, reward) == written


def test_a_download_keeps_payoffs_as_shares():
    scenario = preset("newsroom")
    table = equilibria.move_table(scenario, moves(scenario, (1, 0, 0, 2, 0)))
    assert "from 31.5 to 38.0" in drawn(table.figure)
    assert table.columns["Payoff"][0] == "from 0.315 to 0.380"


def test_no_gain_or_loss_is_claimed_between_figures_that_read_the_same():
    scenario = market([1], [[0.6854], [0.6838]], "lottery", 1)  # 68.54% falls to 68.46%
    assert "makes no difference" in policy_text.finding(
        compare(headline(scenario.with_ranker("prp")), headline(scenario))
    )


def test_the_endless_chase_says_why_it_lies_under_the_floor():
    scenario = preset("endless-chase")
    solution = gtrank.solve(scenario)
    notes = {
        rule: dynamics.against_the_bound(play.run(scenario, (0, 0), rule), solution.lower_bound)
        for rule in dynamics.RULES
    }
    assert all("The lower bound of 72.2% on" in note for note in notes.values())
    assert "as this path does at 50.0%" in notes["best_response"]
    assert "would have gained 11.3 readers in 100 a round" in notes["fictitious_play"]
    assert "is not under the bound" in notes["no_regret"]
    assert "Other ways to adapt, a short run" in plain_text.solution_text(solution, "")


def test_a_run_averages_under_the_floor_only_with_regret():
    under = set()
    for seed in range(30):
        scenario = random_scenario(seed, KINDS[seed % 3], publishers=2)
        slow, floor = Slow(scenario), gtrank.solve(scenario).coarse_correlated.worst_welfare
        for rule in ("fictitious_play", "no_regret"):
            run = play.run(scenario, (0, 0), rule, seed)
            if run.mean_welfare < floor - 1e-7:
                under.add(rule)
                played = [step.profile for step in run.steps]
                regret = max(
                    sum(slow.value((*p[:i], c, *p[i + 1 :]))[0][i] - slow.value(p)[0][i] for p in played) / len(played)
                    for i, own in enumerate(slow.documents)
                    for c in range(len(own))
                )
                assert regret > 0
                assert run.regret[-1] == pytest.approx(regret)
    assert under == {"fictitious_play", "no_regret"}
