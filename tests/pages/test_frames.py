"""A frame against the page that letting go at its value draws."""

import re
from dataclasses import replace
from html import unescape
from itertools import pairwise

import pytest

import gtrank
from gtrank.analysis.market.mistakes import NOISES
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView, LessonsView, MarketView, RobustnessView
from gtrank.files.policy_view import PolicyView
from gtrank.labs.contest.settings import ContestSettings
from gtrank.model.levers import cost, demand, levers, steps
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lessons import stage
from gtrank.report.market.inputs import cost_scale, demand_scale
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import Along
from gtrank.ui.dragging import frames
from tests.frames import assert_shown, frame_at, has_part, offer, parts_of
from tests.markets import AWKWARD_NAMES, awkward, catalogue, outlets, preset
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


def unfolded(app):
    for fold in ("costs", "list_fold", "tactics_fold"):
        app.session_state[fold] = True
    return app.run()


def assert_let_go(app, key, value):
    """Returns the frame, which is what letting go draws, the line on who moved included."""
    slider = next(own for own in app.slider if own.key.startswith(key))
    frame = frame_at(offer(app, slider.key).plan, value)
    slider.set_value(value)
    assert_shown(frame, unfolded(app))
    return frame


SEVERAL = gtrank.Scenario.from_dict(preset("newsroom").to_dict() | {"documents": {"max_topics": 2, "focus": 0.8}})


@pytest.mark.parametrize(
    ("page", "view", "scenario", "moves"),
    [
        ("market", MarketView(), SEVERAL, {"max_topics": 3, "focus": 0.5, "side_positions": 3, "sliding_cost": 0.1}),
        ("market", MarketView(), preset("arms-race"), {"tactic_quality": 0.3, "tactic_appeal": -0.1}),
        ("market", MarketView(), catalogue(3, 4, 2), {"relevance": 0.9}),
        ("robustness", RobustnessView(), preset("two-authors"), {"edit": 0.3, "quality": 0.2}),
        ("exposure", ExposureView(view="attention"), preset("newsroom"), {"floor": 0.9, "queries": 20}),
        ("equilibria", EquilibriaView(), preset("two-authors"), {"demand": 0.0}),
    ],
)
def test_a_frame_of_any_other_slider_is_what_letting_go_draws(open_page, page, view, scenario, moves):
    app = unfolded(open_page(page, view, s=links.to_token(scenario)))
    for key, value in moves.items():
        assert_let_go(app, key, value)


def test_a_demand_says_who_moved_since_the_drag_began_and_policy_follows_it(open_page):
    assert "Metro Daily" in assert_let_go(open_page("market"), "demand_1", 90.0)["change"]
    app = open_page("policy", PolicyView(view="compare"), s=links.to_token(preset("two-authors", randomness=0.2)))
    frame = frame_at(offer(app, "demand_0").plan, 0.0)
    assert_shown({key: frame[key] for key in ("answer", "figures")}, app.slider(key="demand_0").set_value(0.0).run())


@pytest.mark.parametrize(("page", "view"), [("market", MarketView()), ("policy", PolicyView(view="compare"))])
def test_the_last_demand_at_0_says_why_it_is_refused(open_page, page, view):
    scenario = demand(1, 1, 1).apply(preset("two-authors"), 0)
    plan = offer(open_page(page, view, s=links.to_token(scenario)), "demand_0").plan
    assert list(frame_at(plan, 0.0)) == ["answer"]
    assert "Every topic has demand 0" in frame_at(plan, 0.0)["answer"]
    assert "figures" in frame_at(plan, plan.high)


def test_a_chosen_equilibrium_outlasts_a_cost_that_adds_or_takes_away_staying_out(open_page):
    scenario = preset("newsroom", randomness=0.11)
    best = gtrank.solve(scenario).pure.groups[-1].profile
    app = unfolded(open_page("market", s=links.to_token(scenario), e=links.profile_to_token(best)))
    assert all("was chosen" in assert_let_go(app, "sliding_cost", value)["basis"] for value in (0.002, 0.0))
    lever = cost(0, None, 1, 0.01)
    out = gtrank.solve(dear := lever.apply(scenario, 1)).worst.profile
    assert [Along.of(dear, lever, out).at(value, Results.here()).outcome.out[0] for value in (0.9, 0)] == [True, False]


@pytest.mark.parametrize("size", [3e-7, 0.03, 1, 45, 7e5])
def test_a_scale_stays_put_wherever_its_slider_is_let_go(size):
    first = cost(0, None, 1, 1).apply(
        demand(0, 1, 1).apply(demand(1, 1, 1).apply(preset("two-authors"), 0), size), size
    )
    for scale, lever in ((demand_scale, demand(0, 1, 1)), (cost_scale, cost(0, None, 1, 1))):
        values = steps(0, *scale(first, first))
        assert {scale(lever.apply(first, value), first) for value in (values[1], values[-1])} == {scale(first, first)}


def test_so_does_one_that_a_typed_value_has_widened_until_undo_takes_that_back(open_page):
    app = open_page("market")

    def top_after(widget=None):
        app.session_state["costs"] = True
        (widget or app).run()
        return next(slider for slider in app.slider if slider.key.startswith("sliding_cost"))

    usual = top_after().max
    typed = next(box for box in app.text_input if box.key.startswith("cost_"))
    widened = top_after(typed.set_value("0.8"))
    assert (usual, widened.max, top_after(widened.set_value(0.3)).max) == (0.2, 1, 1)
    assert [top_after(app.button(key="undo").click()).max for _ in range(2)] == [1, usual]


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
    assert_shown(plan.at(0.11, results)[0], there)
    assert parts_of(replace(plan, step=0.5))[-1]["tips"] == [[0, 1, "From 0% to 50%: Publishers begin to settle."]]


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
    assert "was chosen" in frame_at(plan, 0.11)["basis"]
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
    assert "randomness" not in app.session_state["_offers"]


def test_a_run_plans_only_the_sliders_that_were_asked_for(open_page, monkeypatch):
    app, planned = open_page("market"), []
    offer(app, "demand_1")
    monkeypatch.setattr(Along, "of", lambda scenario, lever, chosen: planned.append(lever.key))
    assert len(app.run().session_state["_offers"]) == 7
    assert planned == ["demand-1"]


def test_counted_hands_follow_no_number_of_the_market(open_page):
    assert list(open_page("lessons", LessonsView(view="hands")).session_state["_offers"]) == ["randomness"]


def test_the_parts_hold_every_step_nearest_first_and_the_tipping_points(open_page):
    plan = offer(open_page("market"), "randomness").plan
    parts = parts_of(plan, near=57)
    sent = {int(step): frame for part in parts for step, frame in part["frames"].items()}
    assert list(sent) == sorted(range(101), key=lambda step: abs(step - 57))
    for step in (0, 11, 12, 57, 100):
        assert sent[step] == {"text": f"{step / 100:.2f}", "html": frame_at(plan, step / 100)}
    metro = [point.worst.choices[0] for point in gtrank.sweep(preset("newsroom")).points]
    ((low, high, who),) = parts[-1]["tips"]
    assert (high - low, metro[low], metro[high]) == (1, "Celebrities", "Health")
    assert "Metro Daily" in who


def test_names_in_a_frame_stay_text(open_page):
    frame = frame_at(offer(open_page("market", s=links.to_token(awkward())), "randomness").plan, 0.5)
    tags = set(re.findall(r"<(\w+)", "".join(frame.values())))
    assert tags <= {"div", "span", "i", "b"}
    assert all(name in unescape(frame["exposure"]) for name in AWKWARD_NAMES[: len(awkward().publishers)])


@pytest.mark.parametrize(("seconds", "widest_gap", "widest_tip"), [(0.22, 10, 1), (1.1, 50, 13)])
def test_slow_frames_come_in_coarse_steps_whose_ticks_are_true(open_page, seconds, widest_gap, widest_tip):
    plan = offer(open_page("market"), "randomness").plan
    parts = parts_of(plan, seconds=seconds)
    made = sorted(int(step) for part in parts for step in part["frames"])
    assert (made[0], made[-1], len(made), parts[-1]["state"]) == (0, 100, int(6 / seconds) + 1, "ready")
    assert max(high - low for low, high in pairwise(made)) <= widest_gap
    ((low, high, told),) = parts[-1]["tips"]
    assert low <= 11 < high <= low + widest_tip
    assert told.startswith(f"From {low / 100:.2f} to {high / 100:.2f}: ")


def test_a_large_market_is_followed_unless_one_frame_is_too_slow(open_page):
    plan = replace(offer(open_page("market"), "randomness").plan, step=0.5)
    large = replace(plan, subject=replace(plan.subject, scenario=outlets()))
    assert sum(len(part["frames"]) for part in parts_of(large)) == 3
    assert parts_of(plan, seconds=3) == [{"state": "too large", "frames": {}, "tips": []}]


def test_a_lever_at_zero_is_what_setting_it_gives():
    for scenario in (preset("answers"), preset("own-brand", randomness=0.2)):
        for lever in levers(scenario).values():
            if lever.kind != "positions":
                assert lever.reset(scenario) == lever.apply(scenario, 0)
