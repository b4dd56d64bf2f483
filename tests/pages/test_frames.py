"""A frame against the page that letting go at its value draws."""

import gzip
import json
import re
from dataclasses import replace
from html import unescape

import pytest

import gtrank
from gtrank.analysis.market.mistakes import NOISES
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView, LessonsView, MarketView, RobustnessView
from gtrank.files.policy_view import PolicyView
from gtrank.labs.contest.settings import ContestSettings
from gtrank.model.levers import levers
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lessons import stage
from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import silent
from gtrank.ui.dragging import frames
from tests.frames import assert_shown, frame_at, has_part, offer
from tests.markets import AWKWARD_NAMES, awkward, preset
from tests.parts import texts

CASES = [
    ("market", MarketView(), "newsroom", "randomness", (0.11, 0.12, 1.0)),
    ("market", MarketView(measure="price_of_anarchy"), "endless-chase", "randomness", (0.05, 0.9)),
    ("market", MarketView(), "newsroom", "side_share", (0.4,)),
    ("market", MarketView(), "answers", "side_share", (0.0, 1.0)),
    ("market", MarketView(), "answers", "side_fidelity", (0.3,)),
    ("market", MarketView(), "answers", "side_credit", (0.77,)),
    ("market", MarketView(), "own-brand", "side_boost", (-0.4, 0.0)),
    ("market", MarketView(), "arms-race", "detection", (0.5,)),
    ("lessons", LessonsView(view="hands"), "two-authors", "randomness", (0.3,)),
    ("lessons", LessonsView(view="play"), "newsroom", "randomness", (0.3,)),
    ("robustness", RobustnessView(edit=0.1), "newsroom", "randomness", (0.3,)),
    ("robustness", RobustnessView(), "endless-chase", "randomness", (0.05,)),
    *(
        ("equilibria", EquilibriaView(view=view), "two-authors", "randomness", (0.07, 0.6))
        for view in ("groups", "moves", "mixed", "dynamics")
    ),
    ("equilibria", EquilibriaView(view="mistakes", noise=0.02), "two-authors", "randomness", (0.3,)),
    ("equilibria", EquilibriaView(view="dynamics", rule="replicator"), "two-authors", "randomness", (0.3,)),
    (
        "equilibria",
        EquilibriaView(view="moves", arrangement=(1, 1, 0, 0, 2), mover=2),
        "newsroom",
        "randomness",
        (0.5,),
    ),
    *(
        ("exposure", ExposureView(view=view, topic=1), "newsroom", "randomness", (0.2,))
        for view in ("shares", "checks", "potential", "attention")
    ),
]


def opened(open_page, page, view, scenario, key="randomness", **query):
    app = open_page(page, view, s=links.to_token(scenario), **query)
    if key != "randomness":
        app.session_state["boosts_fold" if "boost" in key else "answer_fold"] = True
        app.run()
    return app, next(own.key for own in app.slider if own.key.startswith(key))


@pytest.mark.parametrize(("page", "view", "market", "key", "values"), CASES)
def test_a_frame_is_the_page_at_its_value(open_page, page, view, market, key, values):
    app, key = opened(open_page, page, view, preset(market), key)
    plan = offer(app, key).plan
    for value in values:
        there, _ = opened(open_page, page, view, plan.subject.lever.apply(preset(market), value))
        assert_shown(frame_at(plan, value), there)


def test_a_frame_is_the_page_at_its_noise_and_all_noises_share_their_frames(open_page):
    app = open_page(
        "equilibria", EquilibriaView(view="mistakes"), s=links.to_token(preset("arms-race", "softmax", 0.1))
    )
    first = offer(app, "noise")
    frame = frame_at(first.plan, NOISES.index(0.005))
    assert {"answer", "along_noise", "final_choices", "tactic_chances"} <= frame.keys()
    assert_shown(frame, app.select_slider(key="noise").set_value(0.005).run())
    assert offer(app, "noise") is first


def test_frames_that_share_a_game_are_each_the_page_at_their_value(open_page):
    scenario, results = preset("arms-race"), Results.here()
    plan = offer(open_page("market", s=links.to_token(scenario)), "detection").plan
    first, second = (plan.subject.at(value, results) for value in (0.02, 0.11))
    assert first.solution.pure is second.solution.pure
    there, _ = opened(open_page, "market", MarketView(), plan.subject.lever.apply(scenario, 0.11))
    assert_shown(frames.frame(plan, second), there)
    sent = json.loads(gzip.decompress(frames.packed(replace(plan, step=0.5), silent)))
    assert sent["tips"] == [[1, "Publishers begin to settle"]]


def test_in_a_game_a_frame_is_the_new_game_that_letting_go_begins(open_page):
    app, key = opened(open_page, "lessons", LessonsView(view="play", rounds=(1, 0)), preset("newsroom"))
    plan = offer(app, key).plan
    assert texts(app)[0].value.startswith("You offer")
    assert_shown(frame_at(plan, 0.3), app.slider(key=key).set_value(0.3).run())


@pytest.mark.parametrize("lesson", ready_lessons().values(), ids=list(ready_lessons()))
def test_a_frame_is_the_lesson_at_its_value(open_page, lesson):
    for number in range(len(lesson.steps)):
        if not (adjustment := stage(lesson, number).adjustment).names:
            app = open_page("lessons", LessonsView(lesson=lesson.key, step=number, guess=0))
            plan = offer(app, app.slider[0].key).plan
            assert adjustment.goal in plan.values
            assert_shown(frame_at(plan, adjustment.goal), app.slider[0].set_value(adjustment.goal).run())


def test_a_frame_is_the_simulated_contest_at_its_value(open_page):
    app = open_page("contest", ContestSettings(view="simulate"))
    (slider,) = (own for own in app.slider if own.label == "Randomness")
    frame = frame_at(offer(app, slider.key).plan, 0.8)
    assert 'data-x="0.8"' in frame["wins"]
    assert_shown(frame, slider.set_value(0.8).run())


@pytest.mark.parametrize(
    ("view", "question", "market", "fold", "key", "value", "follows"),
    [
        ("compare", "randomise", "newsroom", "", "randomness", 0.3, "waterfall"),
        ("compare", "own-brand", "own-brand", "", "policy_boost", 0.0, "figures"),
        ("compare", "answers", "answers", "", "policy_credit", 0.6, "readers"),
        ("compare", "detection", "arms-race", "", "policy_detection", 0.6, "tactics"),
        ("compare", "answers", "answers", "every_rule", "before_share", 0.2, "stages"),
        ("compare", "own-brand", "own-brand", "every_rule", "after_share", 0.2, "stages"),
        ("compare", "own-brand", "own-brand", "answer_fold", "side_share", 0.2, "stages"),
        ("market", "randomise", "two-authors", "", "randomness", 0.3, "answer"),
        ("curve", "randomise", "two-authors", "", "randomness", 0.3, "answer"),
        ("curve", "randomise", "two-authors", "answer_fold", "side_share", 0.3, "curve"),
        ("map", "randomise", "two-authors", "", "randomness", 0.3, "answer"),
    ],
)
def test_a_frame_is_the_policy_page_at_its_value(open_page, view, question, market, fold, key, value, follows):
    app = open_page("policy", PolicyView(view=view, question=question), s=links.to_token(preset(market)))
    if fold:
        app.session_state[fold] = True
        app.run()
    slider = next(own for own in app.slider if own.key.startswith(key))
    frame = frame_at(offer(app, slider.key).plan, value)
    if fold:
        app.session_state[fold] = True
    slider.set_value(value).run()
    assert follows in frame
    assert_shown({key: html for key, html in frame.items() if "odds" not in key or has_part(app, key)}, app)


def test_a_chosen_equilibrium_stays_in_the_frames_where_it_is_one(open_page):
    scenario = preset("newsroom", randomness=0.11)
    best = gtrank.solve(scenario).pure.groups[-1].profile
    app, key = opened(open_page, "market", MarketView(), scenario, e=links.profile_to_token(best))
    plan = offer(app, key).plan
    assert "You chose" in frame_at(plan, 0.11)["basis"]
    for value in (0.11, 0.0):
        frame = frame_at(plan, value)
        del frame["change"]  # the page compares with what it showed before
        assert_shown(frame, app.slider(key=key).set_value(value).run())


def test_a_run_renders_no_frame_and_renames_them_only_when_they_change(open_page, monkeypatch):
    monkeypatch.setattr(frames, "rendered", None)
    app = open_page("market")
    first = offer(app, "randomness")
    assert offer(app.slider(key="randomness").set_value(0.3).run(), "randomness") is first
    assert offer(app.slider(key="demand_0").set_value(41.0).run(), "randomness").plan != first.plan
    other = offer(open_page("market", s=links.to_token(preset("newsroom", randomness=0.7))), "randomness")
    assert (other.plan, hash(other.plan)) == (first.plan, hash(first.plan))
    assert other.name != first.name


def test_a_slider_without_effect_is_not_followed(open_page):
    app = open_page("market", s=links.to_token(preset("newsroom").with_ranker("shapley")))
    assert app.session_state["_offers"] == {}


def test_the_packed_frames_hold_every_step_and_the_tipping_points(open_page):
    plan = offer(open_page("market"), "randomness").plan
    body = frames.packed(plan, silent)
    sent, parts = json.loads(gzip.decompress(body)), {}
    for step, changes in enumerate(sent["frames"]):
        for key, (shape, *numbers) in changes.items():
            parts[key] = "".join(a + b for a, b in zip(sent["shapes"][shape], [*numbers, ""], strict=True))
        if step in (0, 11, 12, 57, 100):
            assert parts == frame_at(plan, step / 100)
    assert len(sent["frames"]) == 101
    assert len(body) < 25_000
    metro = [point.worst.choices[0] for point in gtrank.sweep(preset("newsroom")).points]
    ((step, who),) = sent["tips"]
    assert (metro[step - 1], metro[step]) == ("Celebrities", "Health")
    assert "Metro Daily" in who


def test_names_in_a_frame_stay_text(open_page):
    frame = frame_at(offer(open_page("market", s=links.to_token(awkward())), "randomness").plan, 0.5)
    tags = set(re.findall(r"<(\w+)", "".join(frame.values())))
    assert tags <= {"div", "span", "i", "b"}
    assert all(name in unescape(frame["exposure"]) for name in AWKWARD_NAMES[: len(awkward().publishers)])


def test_a_market_too_large_or_too_slow_has_no_frames(open_page, monkeypatch):
    def count(scenario):
        plan = offer(open_page("market", s=links.to_token(scenario)), "randomness").plan
        return len(json.loads(gzip.decompress(frames.packed(plan, silent)))["frames"])

    many = [{"name": f"P{i}", "quality": [0.3 + i / 20, 0.9 - i / 30]} for i in range(13)]
    assert count(gtrank.Scenario.from_dict(preset("two-authors").to_dict() | {"publishers": many})) == 0
    monkeypatch.setattr(frames, "MOST_SECONDS", 0)
    monkeypatch.setattr(frames, "_START_SECONDS", 0.01)
    assert count(preset("newsroom")) == 0


def test_a_lever_at_zero_is_what_setting_it_gives():
    for scenario in (preset("answers"), preset("own-brand", randomness=0.2)):
        for lever in levers(scenario).values():
            if lever.kind != "positions":
                assert lever.at_zero(scenario) == lever.apply(scenario, 0)
