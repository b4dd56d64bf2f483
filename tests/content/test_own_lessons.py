"""A teacher's own lesson files: their controls, their mistakes, and who hears of them."""

import logging
import os
import re
import tomllib

import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.content.lesson_files import lesson_numbers, read_lesson
from gtrank.files.market_views import LessonsView
from gtrank.files.scenario_json import write_json
from gtrank.files.toml_text import parse_toml
from gtrank.location import LESSONS_VARIABLE
from gtrank.model.documents import choice_names
from gtrank.model.edits import changed
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_review import ready_lessons, review
from gtrank.report.classroom.lesson_scenes import scene
from gtrank.report.classroom.lessons import stage
from gtrank.report.scenes.lessons import Played, step
from tests.markets import outlets, preset
from tests.parts import captions
from tests.reference import Slow

OWN = """
title = "Mine"
[[steps]]
title = "One"
market = "m.csv"
ranker = "lottery"
text = '''Readers get {{ start.welfare|percent }}.'''
question = "And then?"
options = [{ text = "Up", when = "goal.welfare > start.welfare" },
           { text = "Down", when = "goal.welfare <= start.welfare" }]
control = { kind = "randomness", goal = 1 }
task = "Drag."
why = "It is {{ goal.welfare|percent }}."
"""
FACT, CONTROL, RANKER = "{{ start.welfare|percent }}", 'kind = "randomness", goal = 1', 'ranker = "lottery"'


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Save the lesson, with each odd argument replaced by the next."""
    (tmp_path / "m.csv").write_text("P,T\nDemand,1\nA,0.8\nB,0.4\n")
    monkeypatch.setenv(LESSONS_VARIABLE, str(tmp_path))

    def save(*changes, name="mine"):
        text = OWN
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return tmp_path / f"{name}.toml"

    return save


def refusal(path):
    result = CliRunner().invoke(main, ["lesson", str(path)], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.fullmatch(r"Error: [^\n]{10,400}\.\n", result.stderr)
    return result.stderr


def test_a_teachers_lesson_comes_first(write):
    write()
    own = stage(next(iter(ready_lessons().values())), 0)
    assert (own.text, own.options[own.right], own.why) == ("Readers get 80.0%.", "Down", "It is 60.0%.")


def test_an_edited_table_is_read_again_even_within_one_tick_of_the_clock(write, tmp_path):
    write()
    table = tmp_path / "m.csv"
    assert stage(ready_lessons()["mine"], 0).text == "Readers get 80.0%."
    then = table.stat()
    table.write_text(table.read_text().replace("0.8", "0.9"))
    os.utime(table, ns=(then.st_atime_ns, then.st_mtime_ns))
    assert stage(ready_lessons()["mine"], 0).text == "Readers get 90.0%."


def test_bad_drafts_go_to_the_log_once_and_students_see_none(write, open_page, caplog):
    write()
    write("start.welfare|", "start.welfair|", name="draft")
    write('title = "Mine"', "title = ", name="broken")
    with caplog.at_level(logging.WARNING, "gtrank.lessons"):
        app = open_page("lessons").run()
    assert not app.error
    assert app.selectbox(key="lesson").options[:2] == ["A. Mine", "1. Why showing the best result first can fail"]
    broken, draft = (record.getMessage() for record in caplog.records if record.name == "gtrank.lessons")
    assert "broken.toml is not valid TOML" in broken
    assert 'In step 1 of draft.toml: In "text", the fact "welfair" is not known; the nearest is "welfare".' in draft
    assert "no lesson" in open_page("lessons", LessonsView(lesson="draft")).error[0].value


def test_the_author_is_told_before_the_server_starts(write, tmp_path, monkeypatch, caplog):
    write("start.welfare|", "start.optimun|", name="early")
    told = []
    monkeypatch.setattr("gtrank.commands.serving.launch", lambda *arguments: told.append(caplog.text))
    CliRunner().invoke(main, ["serve", "--lessons", str(tmp_path)], catch_exceptions=False)
    assert 'the nearest is "optimum"' in told[0]


MISTAKES = [
    ("goal.welfare <= start", "goal.welfare > start", "Exactly one option must be right, but the engine finds 0"),
    (
        FACT,
        "{{ start.wellfare|two }}",
        'In step 1 of mine.toml: In "text", the fact "wellfare" .* nearest is "welfare"',
    ),
    ("goal.welfare > ", "goal.Welfare > ", 'nearest is "welfare"'),
    (FACT, "{{ start.payoff['a'] }}", 'the name "a" is not known; the nearest is "A"'),
    (FACT, "{{ welfare }}", "facts begin with start"),
    ("|percent }}.'''", "|pecent }}.'''", 'the filter "pecent" is not known; the nearest is "percent"'),
    (FACT, "{{ start.__class__ }}", "only the facts"),
    (FACT, "{{ start.scenario.parse_file('m.csv') }}", 'cannot call "parse_file"'),
    (FACT, "{{ 1 / 0 }}", "divides by zero"),
    (FACT, "{{ start.welfare ", 'In "text", a {{ is never closed'),
    (FACT, "{{ start.welfare} + 1 }}", "curly brackets do not match"),
    (FACT, "{{ start.welfare percent }}", '"percent" is out of place'),
    (FACT, "{{ start.payoff['A' }}", "bracket is never closed"),
    (FACT, "{{ start.payoff['A] }}", "quotation mark is never closed"),
    (FACT, "{{ start.payoff[‘A’] }}", "straight quotation marks"),
    (FACT, "{{ start.payoff|percent }}", "for each publisher, topic or tactic"),
    (FACT, "{{ start.choice['A']|two }}", "as a number"),
    (FACT, "{% if true %}", "end it with {% endif %}"),
    ("It is {{ goal.welfare|percent }}", "{{ }}", 'In "why", it stops where'),
    ("goal.welfare <= start", "goal.welfare = start", 'In "when" of option 2, .*compare with =='),
    ("goal.welfare <= start.welfare", "{{ true }}", 'In "when" of option 2, a condition is written without'),
    ("goal.welfare <= start.welfare", "true && true", "as words"),
    ("goal.welfare <= start.welfare", "goal.choice['A'] == 'Tt'", 'In "when" of option 2, the choice "Tt"'),
    ('when = "goal.welfare <=', 'wen = "goal.welfare <=', '"wen" in option 2 of step 1 .* nearest is "when"'),
    ("goal = 1", "gaol = 1", '"gaol" in "control" of step 1 .* nearest is "goal"'),
    ('task = "Drag."', "", '"task" of step 1 is missing'),
    (FACT, "{% include 'm.csv' %}", "cannot read another file"),
    ("task =", "tsak =", 'The key "tsak" in step 1 is not known; the nearest is "task"'),
    ("m.csv", "newsrom", 'The market "newsrom" is neither.*nearest is "newsroom"'),
    ("m.csv", "m\\u0000.csv", "is neither"),
    ('kind = "randomness"', 'kind = "demand", topic = "X"', 'The topic "X" is not one of "T"'),
    ("goal = 1", "goal = 3", "must be at most 1"),
    (CONTROL, 'kind = "boost", goal = 0.1', 'needs a "publisher"'),
    (CONTROL, 'kind = "boost", publisher = "A", goal = 2', "boost .* must be at most 1"),
    (CONTROL, 'kind = "positions", goal = 2.5', "whole number"),
    (CONTROL, 'kind = "cost", publisher = "A", topic = "T", goal = 0.1', "one cost for every topic"),
    (RANKER, "attention = [1, 2]", "attention rises"),
    (RANKER, "boost = 0.3", "by publisher"),
    (RANKER, "cost = { C = 0.3 }", 'The publisher "C" is not one of'),
    (RANKER, 'show = "ab_test"\narrangement = ["T", "T"]', 'takes no "arrangement"'),
    (RANKER, 'tactics = ["Invst"]', 'The tactic "Invst" is not one of .* nearest is "Invest"'),
    (RANKER, 'tactics = "Invest"', '"tactics" of step 1 must be a list'),
    (RANKER, 'tactics = ["Invest", "Invest"]', '"Invest"'),
    (RANKER, "detection = 50", '"detection" must be at most 1'),
    (RANKER, 'show = "tactics"', "needs some"),
    (CONTROL, 'kind = "tactic", goal = "Game"', 'The tactic "Game" is not one of'),
    (CONTROL, 'kind = "tactic", goal = 1', "must be a name in quotes"),
    (CONTROL + " }", 'kind = "tactic", goal = "Invest" }\narrangement = ["T", "T"]', "since the choices change"),
    (FACT, "{{ 'Invest' in start.users }}", "the step's market has none"),
]


@pytest.mark.parametrize(("old", "new", "sentence"), MISTAKES)
def test_a_mistake_is_named(write, old, new, sentence):
    assert re.search(sentence, refusal(write(old, new)))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ((RANKER, 'ranker = "prp"'), "best result first ignores randomness"),
        ((RANKER, 'ranker = "shapley"'), "the Shapley ranker ignores randomness"),
        ((CONTROL, 'kind = "focus", goal = 1'), "no page in this market covers several topics"),
        ((CONTROL, 'kind = "credit", goal = 1'), "nobody stops at the answer"),
        ((CONTROL, 'kind = "detection", goal = 1'), "no tactic fools the ranker"),
        ((CONTROL, 'kind = "ranker", goal = "softmax"'), "its goal is the same rule"),
        ((CONTROL, 'kind = "reward", goal = "satisfaction"'), "its goal is the reward"),
    ],
)
def test_a_dead_control_is_refused_by_the_command_and_reported_by_the_server(write, changes, cause):
    path = write(*changes)
    assert f"control does nothing, since {cause}" in refusal(path)
    assert cause in review(ready_lessons()["mine"])[0]


def with_third_option(write, condition):
    return write("m.csv", "answers", "}]", f'}}, {{ text = "Other", when = "false and ({condition})" }}]')


@pytest.mark.parametrize(
    ("condition", "meant"),
    [
        ("goal.choice['Buzzline'] == 'Helth'", "Health"),
        ("'health' != start.choice.Buzzline", "Health"),
        ("goal.choice['Buzzline'] in ['Health', 'Stay out']", "Stays out"),
        ("goal.choice['Buzzline'] is eq('Helth')", "Health"),
        ("goal.choice.values()|select('eq', 'Local')|list", "Local news"),
        ("'Local' in goal.choice.values()", "Local news"),
        ("'Helth' in goal.choice['Buzzline']", "Health"),
        ("goal.choice == {'Buzzline': 'Helth'}", "Health"),
        ("goal.choice.get('Buzline') == 'Health'", "Buzzline"),
        ("'Buzline' not in goal.out", "Buzzline"),
        ("goal.out|sort == ['Town Cryer']", "Town Crier"),
        ("goal.out[0] == 'Town Cryer'", "Town Crier"),
        ("'Helth' in ab_test.topics['Buzzline']", "Health"),
    ],
)
def test_a_comparison_with_a_misspelt_name_is_refused_by_the_command_and_reported_by_the_server(
    write, condition, meant
):
    sentence = f'In "when" of option 3, the .* the nearest is "{meant}"'
    assert re.search(sentence, refusal(with_third_option(write, condition)))
    assert re.search(sentence, review(ready_lessons()["mine"])[0])


@pytest.mark.parametrize(
    "condition",
    [
        "goal.choice['Buzzline']|lower == 'health' or goal.choice['Buzzline'].lower() == 'health'",
        "'Local' in goal.choice['Buzzline'] or goal.choice['Buzzline'][:5] == 'Local'",
        "goal.choice['Buzzline'][0] == 'L' or goal.choice['Buzzline']|first == 'L'",
        "goal.choice['Buzzline'] == 'Stays out' or goal.out|listed == 'nobody'",
        "'Buzzline' in goal.choice and goal.topics['Buzzline'] == ['Health']",
    ],
)
def test_a_comparison_that_can_be_true_is_taken(write, condition):
    assert review(read_lesson(with_third_option(write, condition)), strict=True) == ()


@pytest.mark.parametrize(
    ("condition", "meant"),
    [
        ("'Helth Desk' in goal.users['Invest']", "Health Desk"),
        ("'invest' in goal.use", "Invest"),
        ("goal.choice['StarWatch'] == 'Health (Invst)'", "Health (Invest)"),
    ],
)
def test_a_misspelt_tactic_or_user_is_refused(write, condition, meant):
    assert f'the nearest is "{meant}"' in refusal(write("m.csv", "effort", "goal.welfare <= start.welfare", condition))


def test_a_step_takes_the_markets_own_tactic_before_a_ready_made_one_and_keeps_who_may_use_it(write, tmp_path):
    (tmp_path / "m.json").write_bytes(write_json(changed(preset("effort"), ("publishers", 0, "tactics"), ["Invest"])))
    own = stage(
        read_lesson(write("m.csv", "m.json", RANKER, 'tactics = ["Game the ranker", "Invest"]\ndetection = 0.9')), 0
    )
    facts = own.at(0)
    assert (facts.detection, facts.tactics["Invest"]["cost"], facts.tactics["Game the ranker"]["appeal"]) == (
        0.9,
        0.04,
        0.4,
    )
    assert [len(names) for names in choice_names(own.scenario)] == [6, 9, 9, 9]
    assert not stage(read_lesson(write("m.csv", "m.json", RANKER, "tactics = []")), 0).scenario.tactics


@pytest.mark.parametrize("market", ["newsroom", "recommender", "unique-information", "endless-chase"])
def test_an_ab_test_of_a_new_tactic_leaves_everyone_where_they_were(write, market):
    control = 'kind = "tactic", goal = "Game the ranker"'
    own = stage(read_lesson(write("m.csv", market, RANKER, 'show = "ab_test"', CONTROL, control)), 0)
    start, goal = own.at(0), own.at(1)
    test = Facts(goal.scenario, earlier=start)
    assert (start.tactics, test.users) == ({}, {"Game the ranker": []})
    assert [test.welfare, *test.payoff.values()] == pytest.approx([start.welfare, *start.payoff.values()])
    assert scene(own, goal)[1].columns["Welfare"] == pytest.approx([start.welfare, start.welfare, goal.welfare])


def test_a_new_tactic_is_told_as_the_move_that_it_is(write):
    control = 'kind = "tactic", goal = "Invest"'
    own = stage(read_lesson(write("m.csv", "effort", RANKER, 'show = "ab_test"', CONTROL, control)), 0)
    assert scene(own, own.at(1))[0] == "Once publishers adapt, StarWatch starts to invest."


@pytest.mark.parametrize("show", ["arrangement", "exposure", "edits", "bands", "ab_test", "tactics"])
def test_every_picture_says_when_nobody_settles(write, show):
    shown, control = f'show = "{show}"\ntopic = "Health"', 'kind = "detection", goal = 0.5'
    own = stage(read_lesson(write("m.csv", "arms-race", RANKER, shown, CONTROL, control)), 0)
    assert "averages in a mixed equilibrium" in step(Played(own, own.at(0)))["doubt"].note
    assert step(Played(own, own.at(0.5)))["doubt"] is None


def test_built_in_lessons_keep_their_numbers_among_a_teachers_own(write):
    for name in ("1-mine", "3-too-much-randomness", "mine"):
        write(name=name)
    numbers = lesson_numbers(ready_lessons())
    assert (numbers.pop("1-mine"), numbers.pop("mine")) == ("A", "B")
    assert sorted(numbers.values()) == list("123456789")
    assert all(key.startswith(number) for key, number in numbers.items())


HOSTILE_TOML = {
    "arrays": ("x = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
    "tables": ("x = " + "{a=" * 5000 + "1" + "}" * 5000, "nested too deeply"),
    "dotted keys": ("a." * 400_000 + "a = 1", "nested too deeply"),
    "quoted keys": ("[" + '"a" . ' * 100_000 + "a]", "nested too deeply"),
    "digits": ("x = " + "9" * 5000, "5,000 digits"),
    "hexadecimal": ("x = 0x" + "f" * 5000, "too large"),
    "many values": ("x = [" + "1," * 490_000 + "]", "over 30,000"),
    "many steps": ("[[steps]]\n" * 99_000, "over 30,000"),
    "many comments": ("#\n" * 490_000, "over 30,000"),
}


@pytest.mark.parametrize("name", HOSTILE_TOML)
def test_hostile_toml_is_refused_before_it_is_parsed(write, monkeypatch, name):
    text, sentence = HOSTILE_TOML[name]
    monkeypatch.setattr("gtrank.files.toml_text.tomllib", None)
    assert sentence in refusal(write('title = "Mine"', text))


def test_what_is_inside_strings_and_comments_counts_for_nothing():
    noise = "[{." * 30 + " " + "9" * 400
    text = f'''a = "\\"{noise}"\nb = '{noise}\\'\nc = """"{noise}\n\\"""{noise}"""" # " {noise}\nd = 0.{"3" * 400}\n'''
    text += f"e = '''{noise}\n''{noise}'''''\nf = [{'0.5, ' * 50}]"
    assert parse_toml(text, "t") == tomllib.loads(text)


@pytest.mark.parametrize(
    "template",
    [
        "{{ 'a' * 10**6 }}",
        "{{ range(10**10)|list }}",
        "{{ " + "9" * 5000 + " }}",
        "{% for a in range(9999) %}" + "words " * 9999 + "{% endfor %}",
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
        "{{ 1" + "|abs" * 3000 + " }}",
        "{% for a in 'a' %}" * 30 + "{% endfor %}" * 30,
    ],
    ids=lambda template: template[:40],
)
def test_a_template_too_large_or_deep_gets_one_sentence(write, template):
    assert re.search("too large|too deeply", refusal(write(FACT, template)))


def test_long_but_honest_work_is_allowed(write):
    template = "{% set all = range(3000)|list %}{% for k in all if all[k] > 2998 %}{{ '2024, 2025, 2026: %d' % k }}"
    assert stage(read_lesson(write(FACT, template + "{% endfor %}")), 0).text == "Readers get 2024, 2025, 2026: 2999."


def test_a_condition_too_large_gets_one_sentence(write):
    assert "too large" in refusal(write("goal.welfare > start.welfare", "range(10**10)"))


@pytest.mark.parametrize(
    ("control", "fact"),
    [
        ('kind = "boost", publisher = "StarWatch", goal = -0.25', "goal.boost['StarWatch'] == -0.25"),
        ('kind = "cost", publisher = "Buzzline", goal = 0', "goal.cost['Buzzline']['Health'] == 0"),
        ('kind = "share", goal = 0.2', "goal.answer.share == 0.2"),
        ('kind = "fidelity", goal = 0.5', "goal.answer.fidelity == 0.5"),
        ('kind = "credit", goal = 0.7', "goal.answer.credit == 0.7"),
        ('kind = "positions", goal = 2', "goal.positions == 2 and goal.attention[0] > 0.66"),
        ('kind = "reward", goal = "contribution"', "'Buzzline' in start.out"),
    ],
)
def test_each_lever_is_a_control_whose_facts_agree_with_brute_force(write, open_page, control, fact):
    rules = 'show = "ab_test"\nanswer = { fidelity = 0.8 }\nboost = { "Content Mill" = 0.1 }'
    path = write("m.csv", "answers", RANKER, rules, CONTROL, control, FACT, f"{{{{ {fact} }}}}")
    own = stage(read_lesson(path), 0)
    assert own.text == "Readers get True."
    start, goal = own.at(own.adjustment.start), own.at(own.adjustment.goal)
    assert (start.answer, start.boost["Content Mill"]) == ({"share": 0.4, "fidelity": 0.8, "credit": 0}, 0.1)
    slow = Slow(goal.scenario)
    payoffs, _ = slow.value(goal.outcome.profile)
    assert slow.regret(goal.outcome.profile) < 1e-9
    assert list(goal.payoff.values()) == pytest.approx(payoffs)
    if "cost" not in control:
        assert scene(own, goal)[1].columns["Welfare"][1] == pytest.approx(slow.value(start.outcome.profile)[1])
    assert not open_page("lessons", LessonsView(lesson="mine", guess=0, control=own.adjustment.goal)).error


@pytest.mark.parametrize("is_any", [True, False])
def test_a_lesson_on_a_market_of_full_size(write, tmp_path, open_page, is_any):
    market = outlets(50, 30, is_any=is_any)
    (tmp_path / "big.json").write_bytes(write_json(market))
    write("m.csv", "big.json", RANKER, 'show = "ab_test"', CONTROL, 'kind = "share", goal = 0.4')
    app = open_page("lessons", LessonsView(lesson="mine", guess=0, control=0.4))
    assert not app.error
    assert any("stopped early" in caption.value for caption in captions(app)) == (not is_any)
    goal = "T3 + T7 + T29" if is_any else "T29"
    arrangement = f"arrangement = {[choice_names(market)[0][0], *['Stays out'] * 49]}\nshow = 'offers'"
    control = f'kind = "choice", publisher = "P0", goal = "{goal}"'
    own = stage(read_lesson(write("m.csv", "big.json", RANKER, arrangement, CONTROL, control)), 0)
    assert own.at(own.adjustment.goal).topics["P0"] == goal.split(" + ")
    assert scene(own, own.at(own.adjustment.goal))[0].startswith(f"With {goal}, P0 wins")
    with pytest.raises(gtrank.InputError, match='The choice "T99"'):
        stage(read_lesson(write("m.csv", "big.json", RANKER, arrangement, CONTROL, control.replace(goal, "T99"))), 0)
