"""A plain function as the ranker."""

import json
import pickle
from functools import partial

import numpy as np
import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.files import links
from gtrank.files.scenario_json import write_json
from gtrank.model.edits import changed
from tests.markets import CASES, outlets
from tests.reference import KINDS, Slow, chances, random_scenario
from tests.trial_rules import busy_topics, distraction, runner_up, seniority

NEWSROOM = gtrank.preset("newsroom")


def crowds_help(scores, randomness):
    """The more documents a topic has, the more readers stay."""
    return scores / scores.sum() * min(1, (len(scores) / 3) ** 2)


def slow_under(scenario, rule):
    def on_everyone(column):
        present = [score for score in column if score > 0]
        own = iter(rule(np.array(present), scenario.ranker.randomness) if present else ())
        return [next(own) if score > 0 else 0 for score in column]

    slow = Slow(scenario)
    slow.chances = on_everyone
    return slow


def plain(trial_rule):
    return lambda scores, randomness: trial_rule(randomness, scores.tolist())


@pytest.mark.parametrize("rule", [crowds_help, *map(plain, (busy_topics, runner_up, distraction, seniority))])
def test_results_are_exact_with_nothing_assumed(rule):
    for seed in range(24):
        kind = "single" if seed < 15 else (*KINDS[1:], "any")[seed % 3]
        scenario = random_scenario(seed, kind, None, levers=seed % 2).with_ranker(rule, 0.3)
        truth = sorted(slow_under(scenario, rule).equilibria().values())
        found, row = gtrank.extremes(scenario), gtrank.solve_many([scenario]).iloc[0]
        for result in (gtrank.solve(scenario, effort=0.2).pure, gtrank.sweep(scenario, [0.9, 0.3]).points[1]):
            assert (result.count, result.complete) == (len(truth), True) == (row["count"], row["complete"])
            assert [result.worst_welfare, found.worst_welfare] == pytest.approx(2 * (truth[:1] or [None]))
            assert result.best_welfare == (pytest.approx(truth[-1]) if truth else None)


def test_a_copy_of_a_built_in_rule_gives_its_results_on_a_large_market():
    def softmax(scores, randomness):
        return chances("softmax", randomness, scores.tolist())

    scenario = outlets(6, 10)
    own = scenario.with_ranker(softmax)
    assert own.ranker.name == "own_softmax"
    assert gtrank.solve(own).pure.to_dict() == pytest.approx(gtrank.solve(scenario).pure.to_dict())


def test_the_rule_gets_positive_scores_of_its_own():
    def spoiling(scores, randomness):
        assert (scores.ndim, scores.min() > 0, type(randomness)) == (1, True, float)
        scores /= scores.sum()
        return scores

    ours, built_in = (gtrank.solve(NEWSROOM.with_ranker(rule, 0.5)) for rule in (spoiling, "proportional"))
    assert ours.outcome.payoff == pytest.approx(built_in.outcome.payoff)


def test_the_audit_finds_what_the_rule_breaks():
    holds = gtrank.audit(NEWSROOM.with_ranker(plain(runner_up))).holds
    assert (holds["leader"], holds["no_zeros"], holds["always_shows"]) == (False, True, True)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda s, r: 1.0, r"in shape \(\d,\), but returned"),
        (lambda s, r: None, 'returned "None"'),
        (lambda s, r: [[1, 2], [3]], "must return one chance for each score"),
        (lambda s, r: np.append(s, 0) / 9, "but returned shape"),
        (lambda s, r: s * np.nan, "with a NaN"),
        (lambda s, r: -s, "with a negative chance"),
        (lambda s, r: s, "with a sum over 1"),
        (lambda s, r: s[7], "raised IndexError"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_scores(rule, cause):
    with pytest.raises(gtrank.InputError, match=cause + r".*given the scores \[0\.\d+.*\] and randomness 0.25"):
        gtrank.solve(NEWSROOM.with_ranker(rule, 0.25))


def test_a_rule_survives_edits_and_pickles_and_two_of_one_name_differ():
    first, second = (NEWSROOM.with_ranker(lambda s, r, k=k: s**k / (s**k).sum()) for k in (1, 30))
    assert first != second
    welfare = gtrank.solve(first).outcome.welfare
    assert welfare != gtrank.solve(second).outcome.welfare
    for copy in (changed(first, ("title",), "x"), pickle.loads(pickle.dumps(first)), first.model_copy(deep=True)):
        assert gtrank.solve(copy.with_ranker(randomness=0.1)).outcome.welfare == welfare
    assert NEWSROOM.with_ranker(partial(crowds_help)).ranker.name == "crowds_help"


def test_files_and_links_hold_only_the_name(tmp_path, rankers):
    scenario = NEWSROOM.with_ranker(crowds_help, 0.5)
    (path := tmp_path / "m.json").write_bytes(write_json(scenario))
    assert json.loads(path.read_text())["ranker"] == {"name": "crowds_help", "randomness": 0.5}
    with pytest.raises(gtrank.InputError, match=r'"crowds_help" is not known.*--ranker-file'):
        gtrank.load(path)
    assert gtrank.add_ranker(crowds_help) == "crowds_help"
    assert gtrank.load(path) == links.from_token(links.to_token(scenario)) == scenario


def test_a_command_takes_a_file_of_rules(tmp_path, rankers):
    def run(text, *flags):
        (tmp_path / "rules.py").write_text(text)
        market = str(CASES / "scenarios" / "newsroom-prp.json")
        return CliRunner().invoke(main, ["solve", market, *flags, "--ranker-file", str(tmp_path / "rules.py")])

    helpers = "from math import copysign\ndef total(s): return s.sum()\ndef _half(a, b): return a / b\n"
    result = run(
        helpers + "def by_quality(scores, randomness): return _half(scores, total(scores))",
        "--ranker",
        "by_quality",
        "--json",
    )
    assert "The rules in rules.py are by_quality." in result.stderr
    truth = gtrank.solve(NEWSROOM.with_ranker("proportional", 0.5)).pure.worst_welfare
    assert json.loads(result.stdout)["pure"]["worst_welfare"] == pytest.approx(truth)
    assert "defines no function like" in run(helpers).stderr
    assert "could not be run: SyntaxError" in run("def (").stderr
    assert "with a sum over 1" in run("def greedy(scores, randomness): return scores").stderr
