"""Format 3 in scenario files, links, workbooks, exported games and the command line's flags."""

import io
import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.files import links
from gtrank.files.markets.choices import Choices
from gtrank.files.opening import open_bytes
from gtrank.files.scenario_json import write_json
from gtrank.files.workbook import write_workbook
from gtrank.model import edits
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from tests.markets import CASES, awkward, preset
from tests.reference import KINDS, Slow, random_scenario, with_tactics

NEWSROOM = CASES / "scenarios/newsroom-prp.json"
MARKET = edits.all_changed(
    edits.with_tactics(preset("newsroom"), [INVEST, GAME]),
    {("detection",): 0.5, ("publishers", 1, "tactics"): ["Invest"], ("publishers", 2, "tactics"): []},
)
ROWS = [
    ("Detection", 0.5),
    *[("Tactic 1", "Invest"), ("Tactic 1: quality", 0.1), ("Tactic 1: appeal", 0), ("Tactic 1: cost", 0.02)],
    *[("Tactic 2", GAME.name), ("Tactic 2: quality", -0.2), ("Tactic 2: appeal", 0.4), ("Tactic 2: cost", 0.01)],
    ("Tactics of StarWatch", "Invest"),
    (f"Tactics of {MARKET.publisher_names[2]}", "As usual"),
]


def rules_of(scenario):
    return list(openpyxl.load_workbook(io.BytesIO(write_workbook(scenario, {})))["Rules"].values)


def typed(rows, **choices):
    """The newsroom's workbook, with these rows under its rules."""
    return open_bytes(write_workbook(preset("newsroom"), {}, rows), "m.xlsx", Choices(**choices)).scenario


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def assert_comes_back(scenario):
    assert links.from_token(links.to_token(scenario)) == scenario
    assert open_bytes(write_json(scenario), "m.json").scenario == scenario
    assert open_bytes(write_workbook(scenario, {}), "m.xlsx").scenario == scenario


@pytest.mark.parametrize("kind", [*KINDS, "any"])
def test_every_format_gives_the_scenario_back(kind):
    for seed in range(4):
        assert_comes_back(with_tactics(random_scenario(seed, kind, levers=seed % 2), seed, 3))


@pytest.mark.parametrize(
    "names", [("=1+1", "#N/A", "2024"), ("none", "a, b", "A, B"), ('"appeal": [', "שלום\u00a0x", "-1")]
)
def test_any_names_come_back_and_stay_text(names):
    scenario = edits.with_tactics(awkward(), [Tactic(name=name, cost=0.1 + 0.2) for name in names])
    own = {("publishers", i, "tactics"): names[::-1][: i % 4] for i in range(len(scenario.publishers))}
    assert_comes_back(scenario := edits.all_changed(scenario, own))
    sheet = openpyxl.load_workbook(io.BytesIO(write_workbook(scenario, {})))["Rules"]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_what_has_no_effect_comes_back_too():
    assert_comes_back(edits.all_changed(preset("newsroom"), {("detection",): 1, ("publishers", 0, "tactics"): []}))


def test_tactics_are_readable_in_a_file_and_a_workbook():
    lines = [line.strip() for line in write_json(MARKET).decode().splitlines()]
    assert {'{"name": "Invest", "quality": 0.1, "appeal": 0.0, "cost": 0.02},', '"tactics": ["Invest"]'} <= set(lines)
    assert rules_of(MARKET)[-len(ROWS) :] == ROWS
    assert ("Detection", 0) in rules_of(preset("arms-race"))


def test_a_market_without_tactics_is_written_as_the_release_wrote_it():
    folder = Path(__file__).parents[1] / "released/format-2"
    scenario = gtrank.load(folder / "scenario.json")
    assert write_json(scenario) == (folder / "scenario.json").read_bytes()
    assert rules_of(scenario) == list(openpyxl.load_workbook(folder / "scenario.xlsx")["Rules"].values)


def test_rows_as_people_type_them():
    rows = [("tactic 3 Name", GAME.name), ("TACTIC 3 cost", "1%"), ("Tactic 3: appeal", "0,4"), ("Tactic 2", "")]
    rows += [("Tactic3:quality", "−0,2"), *ROWS[:3], ROWS[4], ("tactics of starwatch", "INVEST"), (ROWS[-1][0], "None")]
    assert typed(rows) == MARKET
    both = typed([*ROWS[:-2], ("Tactics of StarWatch", "ｉｎｖｅｓｔ, Game\u00a0the ranker")])
    assert both.publishers[1].tactics == (INVEST.name, GAME.name)
    assert typed(ROWS, drop=("StarWatch",)) == edits.remove_publisher(MARKET, 1)


def test_the_sheet_rules_may_get_a_title_and_remarks_and_another_sheet_of_that_name_is_left_alone():
    def with_sheet(rows):
        book, out = openpyxl.load_workbook(io.BytesIO(write_workbook(MARKET, {}))), io.BytesIO()
        del book["Rules"]
        sheet = book.create_sheet("Rules")
        for row in rows:
            sheet.append(row)
        book.save(out)
        return open_bytes(out.getvalue(), "m.xlsx")

    moved = [(None, value, rule, "agreed") for rule, value in rules_of(MARKET)[1:]]
    assert with_sheet([("Our rules",), (), (None, "VALUE", "rule", "Why"), *moved]).scenario == MARKET
    assert not with_sheet([("Rule", "Value", "Owner"), ("Deadline", "May", "Ada")]).has_rules


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*ROWS, ("Tactics of Metro Daily", "Invest", GAME.name)], "Row 20 .* has a cell under no heading"),
        ([*ROWS, ("Tactic 1", "Copy")], 'Row 20 of the sheet Rules of m.xlsx repeats "Tactic 1"'),
        ([*ROWS, ("Tactic 3", "C"), ("Tactic 4", "D")], "has 4 tactics and the limit is 3"),
        (ROWS[2:5], "a tactic that has no name"),
        ([("Tactic 1", "\u200b")], "has nothing visible in it"),
        ([("Tactic 1", "as usual")], "give the tactic another name"),
        ([ROWS[1], ("Tactic 2", "Invest")], 'Two tactics have the name "Invest"'),
        ([ROWS[1], ("Tactic 1: quality", 10)], 'quality of tactic "Invest" must be at most 1'),
        ([ROWS[1], ("Tactic 1: cost", "high")], 'Cell B10 .* "high", which is not a number'),
        ([ROWS[1], ("Tactic 1: price", 0)], '"Tactic 1: price", which is not known; write'),
        ([ROWS[1], ("Tactics of Star Watch", "Invest")], 'not a publisher in the market; the nearest is "StarWatch"'),
        (ROWS[5:], '"Invest", which is not among its tactics; use "Game the ranker" or "As usual" for none'),
        ([ROWS[1], ("Tactics of StarWatch", "")], "lacks a tactic's name"),
        ([("Detection", 50)], '"detection" must be at most 1'),
        ([("Detecton", 0.5)], 'the nearest is "Detection"'),
    ],
)
def test_a_faulty_row_is_named(rows, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        typed(rows)


def test_a_tactic_in_a_file_needs_a_visible_name():
    with pytest.raises(gtrank.InputError, match="has nothing visible in it"):
        open_bytes(json.dumps(preset("newsroom").to_dict() | {"tactics": [{"name": "\u2060"}]}).encode(), "m.json")


@pytest.mark.parametrize("kind", KINDS)
def test_exported_games_have_the_payoffs_of_every_way(kind):
    scenario = with_tactics(random_scenario(5, kind, publishers=2, topics=2, levers=True), 5)
    slow, game = Slow(scenario), gtrank.to_nashpy(scenario)
    table = np.reshape([slow.value(profile)[0] for profile in slow.profiles()], (*map(len, slow.documents), 2))
    assert np.stack(game.payoff_matrices, axis=2) == pytest.approx(table)
    _, labels, _, *payoffs = gtrank.to_nfg(scenario).splitlines()
    assert np.loadtxt(payoffs) == pytest.approx(table.swapaxes(0, 1).reshape(-1, 2))
    assert (labels.count('"'), "(W0)" in labels) == (2 * sum(table.shape[:2]), True)


def test_flags_replace_the_tactics(tmp_path):
    def flagged(path, *flags):
        result = run("export", path, "-o", tmp_path / "out.json", *flags)
        return gtrank.load(tmp_path / "out.json"), result.stderr

    own = Tactic(name="a=b", quality=-0.1, appeal=0.3)
    found, notes = flagged(NEWSROOM, "--tactic=Cut-corners", "--tactic=game", "--tactic=a=b=-.1,.3,0", "--detection=1")
    assert (found.tactics, found.detection, notes) == ((CUT_CORNERS, GAME, own), 1, "")
    assert "--detection does nothing" in flagged(NEWSROOM, "--tactic=invest", "--detection=0.5")[1]
    (path := tmp_path / "m.json").write_bytes(write_json(MARKET))
    assert flagged(path) == (MARKET, "")
    assert flagged(path, "--tactic=none") == (preset("newsroom"), "")
    found, notes = flagged(path, "--tactic=cut-corners", "--tactic=game")
    assert ([p.tactics for p in found.publishers[:3]], '"StarWatch"' in notes) == ([None, (), ()], True)
    refused = run("export", path, "-o", tmp_path / "m.csv")
    assert (refused.exit_code, "the tactics “Invest” and “Game the ranker”" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    ("tactics", "cause"),
    [
        (["invset"], 'the nearest is "invest"'),
        (["X=0,1"], "does not end in three numbers"),
        (["X=0,nan,0"], "The appeal in --tactic"),
        (["\u200b=0,0,0"], "nothing visible"),
        (["game", "game"], "Two tactics have the name"),
        (["game", "none"], "removes every tactic"),
        (["game"] * 4, "at most 3 tactics"),
    ],
)
def test_a_bad_flag_is_named(tactics, cause):
    result = run("solve", NEWSROOM, *(f"--tactic={tactic}" for tactic in tactics))
    assert (result.exit_code > 0, cause in result.stderr) == (True, True)


def test_a_bare_table_keeps_the_tactics_and_a_workbook_brings_its_own(open_page):
    def uploaded(name, data):
        app.sidebar.file_uploader[0].set_value((name, data, "text/plain")).run()
        return links.from_token(app.query_params["s"])

    app = open_page("exposure", s=links.to_token(MARKET))
    found = uploaded("m.csv", b"Publisher,A,B\nDemand,2,1\nStarWatch,0.9,0.5\nAda,0.4,0.6\n")
    assert (found.tactics, found.detection) == (MARKET.tactics, 0.5)
    assert [(p.name, p.tactics) for p in found.publishers] == [("StarWatch", None), ("Ada", None)]
    assert uploaded("m.xlsx", write_workbook(preset("newsroom"), {})) == preset("newsroom")
