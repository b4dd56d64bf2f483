import io
import json
import os
import socket
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.commands import common, serving
from gtrank.location import ADDRESS_VARIABLE, PASSPHRASE_VARIABLE, app_folder
from gtrank.rooms import admission
from tests.markets import CASES, case

NEWSROOM, CHASE = (str(CASES / "scenarios" / f"{name}-prp.json") for name in ("newsroom", "endless-chase"))


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_solve_reads_well_and_prints_one_json_line_a_file():
    assert "Cost of competition (price of anarchy)  1.28" in run("solve", NEWSROOM).stdout
    assert "33.3% Item 1" in run("solve", CHASE).stdout
    lines = [json.loads(line) for line in run("solve", NEWSROOM, CHASE, "--json").stdout.splitlines()]
    assert lines == [gtrank.solve(case(name)).to_dict() for name in ("newsroom-prp", "endless-chase-prp")]


def test_a_table_is_solved_under_the_ranker_given(tmp_path):
    assert run("export", NEWSROOM, "-o", tmp_path / "m.csv").exit_code == 0
    result = run("solve", tmp_path / "m.csv", "--ranker", "softmax", "--randomness", 0.2, "--json")
    assert json.loads(result.stdout)["pure"]["price_of_anarchy"] == pytest.approx(1.007341074806)
    assert "ignores --randomness" in run("solve", tmp_path / "m.csv", "--randomness", 0.2).stderr


def test_a_table_takes_the_levers_as_flags(tmp_path):
    def solved(name, *flags):
        plain = ("--ranker", "prp", "--attention", 1, "--answer-share", 0, "--max-topics", 1)
        run("export", CASES / "platform" / f"{name}.json", "-o", tmp_path / "m.csv", *plain)
        found = json.loads(run("solve", tmp_path / "m.csv", "--attention", "4,2,1", *flags, "--json").stdout)
        return found["pure"]["worst_welfare"]

    answer = ("--answer-share", 0.4, "--answer-fidelity", 0.9, "--answer-credit", 0.5)
    assert solved("answers-0", *answer) == pytest.approx(0.690428571429)
    assert solved("own-brand-0", "--boost", "House Brand", 0.3) == pytest.approx(0.550714285714)
    ranker = ("--ranker", "softmax", "--randomness", 0.1)
    assert solved("any-topics-25-by-14", "--any-topics", *ranker) == pytest.approx(0.88077151313)
    assert "who is not a publisher" in run("solve", NEWSROOM, "--boost", "Nobody", 0.1).stderr
    assert "attention rises" in run("solve", NEWSROOM, "--attention", "1,2").stderr


def test_sweep():
    points = json.loads(run("sweep", NEWSROOM, "--ranker", "softmax", "--step", 0.3, "--json").stdout)["points"]
    assert [point["randomness"] for point in points] == [0, 0.3, 0.6, 0.9, 1]
    assert "highest at randomness 0.12" in run("sweep", NEWSROOM, "--ranker", "softmax").stdout


def test_a_study_on_all_cores_is_the_study_on_one():
    study = ["study", NEWSROOM, "--markets", "30", "--json", "--jobs"]
    one = run(*study, "1").stdout
    two = subprocess.check_output([sys.executable, "-m", "gtrank", *study, "2"], text=True)
    assert one == two
    assert json.loads(one)["ranker"] == {"name": "softmax", "randomness": 0.2}


def test_brief_and_lesson(tmp_path, monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 10)
    run("brief", NEWSROOM, "--ranker", "shapley", "-o", tmp_path / "brief.html")
    assert "from 68.5% to 73.4%" in (tmp_path / "brief.html").read_text(encoding="utf-8")
    assert "[x] She moves to A" in run("lesson", app_folder() / "gtrank/content/lessons/1-best-first.toml").stdout


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["solve", "missing.json"], "missing.json cannot be read"),
        (["solve", CASES], "cannot be read"),
        (["solve", CASES / "expected.json"], "is not known"),
        (["solve", NEWSROOM, "--randomness", "nan"], "--randomness"),
        (["export", NEWSROOM, "-o", "game.txt"], "must end in one of"),
        (["export", NEWSROOM, "-o", NEWSROOM], "is the input file"),
        (["export", NEWSROOM, "-o", "no/such/folder.nfg"], "cannot be written"),
    ],
)
def test_bad_input_gets_one_sentence(arguments, sentence):
    result = run(*arguments)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert sentence in result.stderr.splitlines()[-1]


def test_one_bad_file_does_not_stop_the_rest():
    result = run("solve", "missing.json", NEWSROOM, "--json")
    assert (result.exit_code, len(result.stdout.splitlines()), len(result.stderr.splitlines())) == (1, 1, 1)


@pytest.fixture
def launched(monkeypatch):
    options = {}
    monkeypatch.setattr(serving, "launch", lambda given, when_configured: (options.update(given), when_configured()))
    monkeypatch.setattr(os, "environ", {key: value for key, value in os.environ.items() if key != ADDRESS_VARIABLE})
    return options


def test_the_dashboard_stays_on_loopback_unless_a_room_is_asked_for(launched, monkeypatch):
    monkeypatch.setattr(serving, "free_port", lambda address, wanted: wanted or 8501)
    monkeypatch.setattr(serving, "network_address", lambda: "lectern.example")
    run()
    assert (launched["server.address"], launched["server.headless"]) == ("127.0.0.1", False)
    assert "join at http://lectern.example:9000" in run("serve", "--room", "--port", 9000, "--no-browser").stdout
    assert (launched["server.address"], os.environ[ADDRESS_VARIABLE]) == ("0.0.0.0", "http://lectern.example:9000")


def test_a_room_prints_a_new_passphrase_unless_one_is_set(launched, monkeypatch):
    monkeypatch.setattr(serving, "free_port", lambda address, wanted: 8501)
    os.environ[ADDRESS_VARIABLE] = "https://lectern.example/gtrank"
    assert "passphrase" not in run("serve").stdout
    first, second = (run("serve", "--room").stdout for _ in range(2))
    assert "join at https://lectern.example/gtrank\n" in first
    assert (admission.wanted_from(False) in first, admission.wanted_from(False) in second) == (False, True)
    assert admission.wanted_from(True) is None
    os.environ[PASSPHRASE_VARIABLE] = "sesame"
    assert not {"passphrase", "sesame"} & set(run("serve", "--room").stdout.split())


@pytest.mark.parametrize("address", ["lectern.example:8501", "http://", "http://[lectern", "http://lectern..example"])
def test_half_an_address_is_refused(launched, address):
    os.environ[ADDRESS_VARIABLE] = address
    assert "must be a whole address" in run("serve").stderr
    assert not launched


def test_the_data_folder_is_checked_at_the_start(launched, tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "free_port", lambda address, wanted: 8501)
    monkeypatch.setattr(serving, "network_address", lambda: "lectern.example")
    (tmp_path / "file").touch()
    assert "cannot use its data folder" in run("serve", "--data", tmp_path / "file" / "rooms").stderr
    assert not launched
    assert "Live rooms are off" in run("serve", "--room").stderr  # the rest of the dashboard needs no folder
    assert launched
    assert f"kept in {tmp_path / 'rooms'}" in run("serve", "--data", tmp_path / "rooms").stdout
    assert (tmp_path / "rooms" / "rooms.sqlite3").exists()


def test_a_port_in_use_is_named(launched):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in run("serve", "--port", taken.getsockname()[1]).stderr
    assert not launched


@pytest.mark.parametrize("command", ["solve", "sweep", "study", "brief", "export"])
def test_a_doubtful_table_names_its_flag(command, tmp_path):
    output = ["-o", tmp_path / "out.xlsx"] * (command in ("brief", "export"))
    assert "--scale 5 or --scale 10" in run(command, CASES / "tables/out-of-5.csv", *output).stderr
    assert "--sheet 2025" in run(command, CASES / "tables/two-tables.xlsx", "--scale", 1, *output).stderr


def test_the_flags_and_the_keywords_make_the_same_choices(tmp_path):
    table = CASES / "tables/average-row.csv"
    assert '--keep "row 5"' in run("solve", table).stderr
    with pytest.warns(UserWarning, match="keep='row 5'"):
        gtrank.load(table)
    flags = ["--swap", "--demand", "none", "--keep", 5, "--drop", "Demand", "--drop", "B", "--scale", 10]
    assert run("export", table, "-o", tmp_path / "m.json", *flags).exit_code == 0
    with pytest.warns(UserWarning, match="same demand|Left out"):
        loaded = gtrank.load(table, swap=True, demand="none", keep=5, drop=["Demand", "B"], scale=10)
    assert gtrank.load(tmp_path / "m.json") == loaded
    assert (loaded.topic_names, loaded.publishers[0].quality) == (("Ada", "Zoë", "Average"), (0.05, 0.08, 0.065))
    assert "is a scenario file" in run("solve", NEWSROOM, "--scale", 10).stderr


def test_a_brief_takes_before_the_floors_and_the_levers_to_move(tmp_path, coarse_policy):
    answers, output = app_folder() / "gtrank/content/presets/answers.json", tmp_path / "brief.html"
    flags = [
        "--answer-credit",
        "0.5",
        "--before",
        "answer-credit=0",
        "--min-fairness",
        "0.8",
        "--axis",
        "answer-credit",
        "--move",
    ]
    run("brief", answers, *flags, "boost:Town Crier", "-o", output)
    page = output.read_text(encoding="utf-8")
    for text in ("answers with AI", "from 40.3% to 69.0%", "fairness at least 80%", "move: the boost for Town Crier"):
        assert text in page
    assert "no more than After&#39;s" in page
    assert "so softmax at 0.20 is set against that" in run("brief", NEWSROOM, "--may-close-more", "-o", output).stderr
    assert "no more than After&#39;s" not in output.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        (["--before", "credit"], "--before takes RULE=VALUE"),
        (["--before", "colour=red"], 'not "colour"'),
        (["--before", "randomness=lots"], 'a number for "randomness"'),
        (["--before", "attention=1,2"], "must never rise"),
        (["--before", "boost:Nobody=0.1"], '"Nobody", who is not a publisher'),
        (["--before", "ranker=prp"], "the same rules"),
        (["--move", "boost"], "--move takes"),
        (["--favour", "Nobody"], "--favour names"),
    ],
)
def test_a_bad_rule_for_a_brief_is_refused_by_name(tmp_path, flags, sentence):
    result = CliRunner().invoke(main, ["brief", str(NEWSROOM), *flags, "-o", str(tmp_path / "brief.html")])
    assert (result.exit_code, sentence in result.stderr) == (1, True)


@pytest.mark.parametrize(("doing", "shown"), [("", " 40%|"), ("Reading", "Reading 00:00")])
def test_a_terminal_shows_progress_even_while_nothing_is_reported(doing, shown, monkeypatch):
    seen = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if shown in text:
                seen.set()

    monkeypatch.setattr("sys.stderr", Terminal())
    monkeypatch.setattr(common, "_DELAY", 0.01)
    with common.progress_bar(doing) as progress:
        progress(0.4)
        assert seen.wait(30)
