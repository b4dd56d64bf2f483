"""No command writes over a file that it reads, under whatever name the output is given."""

import pytest
from click.testing import CliRunner

from gtrank.cli import main
from tests.markets import CASES

RULE = b"def by_quality(scores, randomness):\n    return scores / scores.sum()\n"
COMMANDS = [
    (["export"], "out.csv"),
    (["brief"], "out.html"),
    (["explorable"], "out.html"),
    (["study", "--markets", "1", "--jobs", "1", "--ranker", "softmax", "--randomness", "0.2"], "out.csv"),
]


@pytest.mark.parametrize("link", ["hardlink_to", "symlink_to"])
@pytest.mark.parametrize("target", ["market.csv", "rules.py"])
@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=[command[0] for command, _ in COMMANDS])
def test_another_name_for_an_input_is_refused(tmp_path, monkeypatch, command, output, target, link):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gtrank.commands.common.add_rankers", lambda path: ["by_quality"])
    monkeypatch.delattr("gtrank.analysis.policy.study.study")  # the refusal comes before the work
    inputs = {"market.csv": (CASES / "tables/clean.csv").read_bytes(), "rules.py": RULE}
    for name, data in inputs.items():
        (tmp_path / name).write_bytes(data)
    getattr(tmp_path / output, link)(tmp_path / target)
    result = CliRunner().invoke(main, [*command, "market.csv", "--ranker-file", "rules.py", "-o", output])
    assert (result.exit_code, "is the input file" in result.stderr) == (1, True)
    assert {name: (tmp_path / name).read_bytes() for name in inputs} == inputs
