import pytest

from gtrank.labs.incentives.settings import IncentiveSettings
from tests.parts import drawings, key_figures, texts

VIEWS = ["threshold", "hidden", "reduction", "joint", "payments", "networks"]
SMALL = {"horizon": 500, "runs": 100}
CORNERS = [
    {"first_range": (9.5, 10), "second_range": (-10, -9.5), "means": (95, 5, 5, 5, 5), "strengths": (50,) * 5}
    | {"reviews": 0, "rate_percent": 0, "options": 5, "contexts": 3, "budget_percent": 0, "diners": 2, "crowd": 5}
    | {"first_values": (0, 0), "second_values": (0, 0), "first_crowding": 0, "second_crowding": 0, "handicap": 0},
    {"first_range": (-10, 0.5), "second_range": (-5, 10), "means": (5, 95, 50, 50, 50), "strengths": (1,) * 5}
    | {"reviews": 50, "rate_percent": 100, "method": "race", "race_samples": 300, "patience_percent": 98}
    | {"network": "friends", "friends": 8, "crowd": 200, "diners": 100, "first_values": (-10, 10), "stage": 1},
]


def figures(app):
    return [metric.value for metric in key_figures(app)]


def sentence(app):
    return texts(app)[0].value


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("changes", [{}, *CORNERS])
def test_every_view_answers_at_ordinary_and_extreme_settings(open_page, view, changes):
    app = open_page("incentives", IncentiveSettings(view=view, **SMALL, **changes))
    assert not app.error
    assert sentence(app).endswith(".")
    assert "nan" not in " ".join([sentence(app), *figures(app)]).split()
    assert drawings(app)
    assert app.expander[-1].label == "How this is computed"


def test_the_horizon_moves_the_totals(open_page):
    app = open_page("incentives")
    app.slider(key="diners").set_value(10).run()
    assert figures(app)[:3] == ["22.11", "23.88", "24.02"]


@pytest.mark.parametrize(
    ("moved", "after"),
    [((5, 5), (4.5, 5)), ((-1, -1), (-1, -0.5)), ((-10, -10), (-10, -9.5))],
)
def test_a_handle_stops_short_of_the_other(open_page, moved, after):
    app = open_page("incentives")
    app.slider(key="first_range").set_range(*map(float, moved)).run()
    assert not app.error
    assert app.slider(key="first_range").value == after


@pytest.mark.parametrize("diners", range(11, 17))
def test_the_gain_in_the_sentence_is_that_of_the_figures(open_page, diners):
    app = open_page("incentives", IncentiveSettings(diners=diners))
    public, advised = map(float, figures(app)[:2])
    assert f"adds {advised - public:.2f} to" in sentence(app)


def test_the_gauge_tips_at_the_limit(open_page):
    app = open_page("incentives", IncentiveSettings(view="hidden", rate_percent=17.5))
    assert "should go" in sentence(app)
    assert "should refuse" in sentence(app.slider(key="rate_percent").set_value(18.0).run())


def test_a_long_simulation_waits_for_its_button_and_is_kept(open_page):
    app = open_page("incentives", IncentiveSettings(view="reduction", horizon=1_000, runs=4_000, samples=1))
    assert not key_figures(app)
    shown = figures(app.button(key="start_work").click().run())
    assert shown
    assert figures(app.run()) == shown
    assert not key_figures(app.number_input(key="seed").set_value(2).run())


def test_the_stage_follows_a_game_with_fewer_stages(open_page):
    app = open_page("incentives", IncentiveSettings(view="joint"))
    assert "Couple at Nova 100%" in app.dataframe[0].value["Best advice"].tolist()
    app.slider(key="second_values").set_range(0.0, 1.0).run()
    assert not app.exception
    assert set(app.dataframe[0].value["Best advice"]) == {"Both at Old Mill 100%"}


def test_the_card_and_the_gauge_give_the_same_gain(open_page):
    app = open_page("incentives", IncentiveSettings(view="hidden"))
    assert figures(app)[-1] == "+3.7"
    assert "+3.7" in drawings(app)[0]


def test_being_seen_opens_on_the_town_of_the_first_step(open_page):
    first, last = (figures(open_page("incentives", IncentiveSettings(view=view))) for view in ("threshold", "networks"))
    assert first[:2] == [last[1], last[3]]


def test_sliders_for_a_tuples_entries_end_at_the_settings_bounds(open_page):
    app = open_page("incentives", IncentiveSettings(view="hidden"))
    assert [(app.slider(key=key).min, app.slider(key=key).max) for key in ("means_1", "strengths_0")] == [
        (5, 95),
        (1, 50),
    ]
