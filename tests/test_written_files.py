"""What the commands write, and what comes of it when it is opened again."""

import json
import os
import subprocess
import sys

import pytest

import gtrank
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.content.catalogue import presets
from gtrank.files.scenario_json import write_json
from gtrank.files.workbook import write_workbook
from gtrank.model.edits import changed
from tests.markets import preset
from tests.policy_workbooks import changed_inquiry, reopened, summary, written
from tests.reference import KINDS, market, random_scenario
from tests.test_cli import run

pytestmark = pytest.mark.usefixtures("coarse_policy")


def asked_again(folder, question, *flags):
    (folder / "in.xlsx").write_bytes(written(changed_inquiry(question)))
    assert run("brief", folder / "in.xlsx", "-o", folder / "out.xlsx", *flags).exit_code == 0
    return reopened((folder / "out.xlsx").read_bytes())[0]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_brief_of_a_workbook_has_its_summary(question, tmp_path):
    found, inquiry = asked_again(tmp_path, question), changed_inquiry(question)
    assert (found.question, found.before.answer, found.minimums) == (
        inquiry.question,
        inquiry.before.answer,
        inquiry.minimums,
    )
    first, second = (summary((tmp_path / name).read_bytes()) for name in ("in.xlsx", "out.xlsx"))
    assert first == second


def test_flags_replace_only_what_they_name(tmp_path):
    found = asked_again(tmp_path, "randomise", "--seed", 0, "--min-fairness", 0.3)
    assert (found.seed, found.minimums.fairness, found.minimums.consistency) == (0, 0.3, 0.5)
    assert (found.before.ranker.name, found.after.ranker.name) == ("lottery", "prp")
    found = asked_again(tmp_path, "randomise", "--question", "pay")
    assert (found.before.ranker, found.after.reward, found.seed) == (found.after.ranker, "contribution", 4)
    found = asked_again(tmp_path, "answers", "--before", "reward=exposure")
    assert (found.question.key, found.before) == ("pay", changed(found.after, ("reward",), "exposure"))


def test_a_study_takes_before_from_the_workbook(tmp_path):
    inquiry, flags = changed_inquiry("pay"), ("--markets", 2, "--jobs", 1, "--json")
    (tmp_path / "w.xlsx").write_bytes(written(inquiry))
    assert json.loads(run("study", tmp_path / "w.xlsx", *flags).stdout)["before"]["reward"] == "exposure"


def test_an_examples_title_is_not_put_on_other_numbers(tmp_path):
    filled_in = changed(market([3, 2], [[0.9, 0.6], [0.8, 0.3]]), ("title",), preset("newsroom").title)
    (tmp_path / "m.xlsx").write_bytes(write_workbook(filled_in, {}))
    run("brief", tmp_path / "m.xlsx", "-o", tmp_path / "brief.html")
    assert presets()["newsroom"].name not in (tmp_path / "brief.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "scenario",
    [
        *(example.scenario for example in presets().values()),
        *(random_scenario(seed, KINDS[seed % 3], levers=seed % 2) for seed in range(12)),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_export_is_the_same_game_or_is_refused(scenario, tmp_path):
    (source := tmp_path / "in.json").write_bytes(write_json(scenario))
    for name in ("m.json", "m.xlsx"):
        run("export", source, "-o", tmp_path / name)
        assert gtrank.load(tmp_path / name) == scenario
    result = run("export", source, "-o", tmp_path / "m.csv")
    if result.exit_code:
        assert ".xlsx or .json" in result.stderr
        assert not (tmp_path / "m.csv").exists()
    else:
        assert gtrank.to_nfg(changed(gtrank.load(tmp_path / "m.csv"), ("title",), scenario.title)) == gtrank.to_nfg(
            scenario
        )


def test_an_export_says_that_it_leaves_a_workbooks_question_behind(tmp_path):
    (tmp_path / "w.xlsx").write_bytes(written(changed_inquiry("pay")))
    assert "After alone" in run("export", tmp_path / "w.xlsx", "-o", tmp_path / "m.json").stderr


def test_a_refused_csv_names_the_rules(tmp_path):
    (source := tmp_path / "in.json").write_bytes(write_json(preset("answers")))
    assert "a list of 3 and answers for 40% of readers" in run("export", source, "-o", tmp_path / "m.csv").stderr


def test_redirected_output_is_utf_8_whatever_the_systems_encoding(tmp_path):
    scenario = changed(preset("newsroom"), ("publishers", 0, "name"), "Łódź 新闻")
    (source := tmp_path / "m.json").write_bytes(write_json(scenario))
    command = [sys.executable, "-m", "gtrank", "solve", source, "缺.json"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=False)
    assert "Łódź 新闻" in done.stdout.decode("utf-8")
    assert "缺.json" in done.stderr.decode("utf-8")
