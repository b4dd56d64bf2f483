import itertools
import json
import math
import re

import pytest

from gtrank.content.glossary import subject
from gtrank.content.lesson_files import lessons
from gtrank.model.edits import with_tactics
from gtrank.model.tactics import INVEST
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_review import review
from gtrank.report.classroom.lesson_scenes import scene
from gtrank.report.classroom.lessons import stage
from gtrank.report.drawing.markup import drawn
from gtrank.report.scenes.lessons import Played, step
from gtrank.ui.site import LABS
from tests.markets import CASES, case
from tests.reference import Slow

RIGHT = {
    "1-best-first": ["She moves to A", "Much lower", "Better"],
    "2-equilibrium": ["No, somebody would move", "No, that is stable too", "Fall"],
    "3-too-much-randomness": ["It dips", "It gives back some of the gain", "More than one", "It no longer helps"],
    "4-unique-information": ["No, she earns more without it", "No, it is still left out", "Both topics"],
    "5-fair-share": ["None", "A quarter", "No, but more than before"],
    "6-own-brand": ["It does not move", "Less", "PriceScout, the best one", "Readers gain"],
    "7-ai-answers": ["Better", "Far less", "They gain"],
    "8-arms-race": [
        "Yes, it wins the whole topic",
        "No, somebody would move again",
        "Nobody",
        "None",
        "It ends with nobody gaming",
    ],
    "9-effort": ["Yes, each visit is worth more", "Far less", "Only Health Desk", "Only what an A/B test shows"],
}


@pytest.mark.parametrize("key", RIGHT)
def test_the_engine_agrees_with_the_story_that_each_lesson_tells(key):
    lesson = lessons()[0][key]
    stages = [stage(lesson, number) for number in range(len(lesson.steps))]
    assert review(lesson, strict=True) == ()
    assert [own.options[own.right] for own in stages] == RIGHT[key]
    for own in stages:
        assert own.adjustment.holds(own.adjustment.goal)
        for value in own.adjustment.settings(1):
            assert scene(own, own.at(value))[0].endswith(".")


@pytest.mark.parametrize("key", RIGHT)
def test_no_number_is_typed_into_a_lesson(key):
    for own in lessons()[0][key].steps:
        text = " ".join((own.text, own.question, own.task, own.why, *(option.text for option in own.options)))
        assert not re.search(r"\d", re.sub(r"{{.*?}}|in\s100", "", text))


def test_every_built_in_lesson_is_checked():
    assert list(lessons()[0]) == list(RIGHT)


@pytest.mark.parametrize(
    ("key", "number", "name", "tested"),
    [
        ("6-own-brand", 1, "own-brand-30", 0.646),
        ("6-own-brand", 3, "prominence-5", 0.584),
        ("7-ai-answers", 1, "answers-40", 0.572),
        ("7-ai-answers", 2, "answers-40-credit-50", 0.403),
    ],
)
def test_a_step_sets_the_ab_test_beside_the_brute_force_equilibrium(key, number, name, tested):
    own = stage(lessons()[0][key], number)
    adapted = json.loads((CASES / "platform-expected.json").read_text(encoding="utf-8"))[name]["pure"]["worst_welfare"]
    goal = own.at(own.adjustment.goal)
    assert scene(own, goal)[1].columns["Welfare"][1:] == [pytest.approx(tested, abs=5e-4), pytest.approx(adapted)]
    assert Facts(goal.scenario, earlier=own.at(own.adjustment.start)).choice == own.at(own.adjustment.start).choice


def ends(key, number):
    own = stage(lessons()[0][key], number)
    return own, own.at(own.adjustment.start), own.at(own.adjustment.goal)


@pytest.mark.parametrize(
    ("key", "number", "side", "name", "welfare", "told"),
    [
        ("3-too-much-randomness", 3, 1, "invest-prp", 0.975, "from 97.5% to 96.9%"),
        ("3-too-much-randomness", 3, 2, "invest-softmax-20", 0.968754643, "Metro Daily already writes Health"),
        ("8-arms-race", 3, 2, "arms-race-detection-50", 0.7925, "look like 0.80, behind Metro Daily's honest 0.90"),
        (
            "8-arms-race",
            4,
            2,
            "arms-race-contribution",
            0.7925,
            "79.2% in the worst stable outcome and 80.5% in the best",
        ),
        ("9-effort", 1, 1, "answers-invest-0", 0.92, "11.8 in 100 with it and 12.2 without"),  # 0.175 * 0.9 - 0.04
        ("9-effort", 1, 2, "answers-invest-50", 0.76, "falls to 76.0%"),
        ("9-effort", 3, 2, "answers-invest-50-credit-100", 0.874, "87.4%, still 4.6 points down"),
    ],
)
def test_a_step_on_tactics_is_a_known_case(key, number, side, name, welfare, told):
    own, facts = (found := ends(key, number))[0], found[side]
    assert Slow(case(name)).value(facts.outcome.profile)[1] == pytest.approx(welfare) == facts.welfare
    assert Slow(case(name)).regret(facts.outcome.profile) < 1e-9
    assert told in own.why


def test_the_moves_of_the_arms_race_pay_what_brute_force_says():
    (first, honest, tricked), (second, both, given_up) = ends("8-arms-race", 0), ends("8-arms-race", 1)
    slow = Slow(case("arms-race"))
    for facts, welfare in ((honest, 0.7925), (tricked, 0.6725), (both, 0.7125), (given_up, 0.7125)):
        assert slow.value(facts.outcome.profile) == (pytest.approx([*facts.payoff.values()]), pytest.approx(welfare))
    assert not slow.equilibria()
    assert first.adjustment.names == ("Celebrities", "Celebrities (Game the ranker)")
    assert "falls to 0.60, but the ranker sees 1.00, which beats Metro Daily's 0.90" in first.why
    assert re.search(r"from 39\.0 to 40\.0 readers .* no arrangement is stable", second.why)


def test_the_averages_of_the_arms_race_are_those_of_a_mixed_equilibrium_and_say_so():
    own, start, goal = ends("8-arms-race", 2)
    slow, chances = Slow(case("arms-race")), goal.outcome.strategies

    def mean(strategies):
        drawn = itertools.product(*([pair for pair in enumerate(row) if pair[1]] for row in strategies))
        rows = [(math.prod(p for _, p in pairs), slow.value([c for c, _ in pairs])) for pairs in drawn]
        return [sum(p * [*pay, welfare][k] for p, (pay, welfare) in rows) for k in range(5)]

    assert mean(chances) == pytest.approx([*goal.payoff.values(), goal.welfare], abs=1e-9)
    for i, choice in itertools.product(range(4), range(6)):
        assert mean((*chances[:i], [0] * choice + [1], *chances[i + 1 :]))[i] <= goal.outcome.payoff[i] + 1e-9
    # Each is indifferent when the other's rarer choice has the chance of the cost over the prize, 0.01 / 0.4.
    assert list(goal.use["Game the ranker"].values()) == pytest.approx([0.975, 0.025, 0, 0])
    assert re.search(r"only 2% .* 98% .* spend 1\.0 readers .* lose 7\.8 points: satisfaction is 71\.4%", own.why)
    assert step(Played(own, start))["doubt"] is None
    assert step(Played(own, goal))["doubt"].note == "The figures are averages in a mixed equilibrium."


def test_the_ab_test_tells_who_stops_investing_and_not_where_a_site_without_readers_sits():
    own, _, goal = ends("9-effort", 1)
    assert scene(own, goal)[0] == "Once publishers adapt, Health Desk stops investing; Town Crier stops investing."


def test_half_credit_brings_back_the_effort_that_brute_force_says():
    own, _, goal = ends("9-effort", 2)
    assert Slow(goal.scenario).equilibria() == {(1, 3, 4, 0): pytest.approx(goal.welfare)}
    assert "from 4.0 to 8.0 readers in 100, and satisfaction from 76.0% to 82.7%" in own.why


def test_the_first_lessons_gain_does_vanish_once_its_authors_can_invest():
    _, *sides = ends("1-best-first", 2)
    before, after = (min(Slow(with_tactics(side.scenario, [INVEST])).equilibria().values()) for side in sides)
    assert after <= before + 1e-9


@pytest.mark.parametrize("name", ["market", *LABS])
def test_every_help_text_is_one_short_line(name):
    assert subject(name)
    assert [key for key, term in subject(name).items() if "\n" in term.help or len(term.help) > 220] == []


@pytest.mark.parametrize("key", RIGHT)
def test_no_words_round_a_figure_that_the_picture_gives_in_full(key):
    lesson = lessons()[0][key]
    for number in range(len(lesson.steps)):
        own = stage(lesson, number)
        for value in (own.adjustment.start, own.adjustment.goal):
            sentence, *pictures = scene(own, own.at(value))
            shown = re.sub("<[^>]*>", " ", " ".join(picture.title + drawn(picture.figure) for picture in pictures))
            figures = set(re.findall(r"[\d.]+%", shown))
            rounded = {f"{float(full[:-1]):.0f}%" for full in figures if re.search(r"\.[1-9]", full)} - figures
            rounded.discard(f"{own.adjustment.goal:.0%}")  # the control's own value
            assert rounded.isdisjoint(re.findall(r"[\d.]+%", f"{own.text} {own.question} {own.why} {sentence}"))
