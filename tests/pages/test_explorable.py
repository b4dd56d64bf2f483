"""An interactive page against the dashboard at the same setting."""

import pytest

from gtrank.content.catalogue import forecast_sample
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView, MarketView, RobustnessView
from gtrank.model.edits import changed
from gtrank.report.explorable import forecast, market
from gtrank.report.explorable.views import VIEWS
from tests.explorables import unpacked
from tests.frames import assert_shown
from tests.markets import preset

CASES = {
    "market": MarketView(measure="robustness"),
    "equilibria": EquilibriaView(),
    "robustness": RobustnessView(edit=0.1),
    "exposure": ExposureView(topic=1),
    **{view: EquilibriaView(view=view, mover=1) for view in ("moves", "mixed", "mistakes", "dynamics")},
    **{view: ExposureView(view=view, floor=0.7) for view in ("checks", "potential", "attention")},
}


def shared(frame):
    """Without the rules in words, which the dashboard shows as controls, and the parts that it lacks."""
    return {key: html for key, html in frame.items() if html and key != "rules"}


@pytest.mark.parametrize("view", VIEWS)
def test_a_frame_is_the_dashboard_at_its_setting(open_page, view):
    scenario = preset("two-authors")
    frames, _ = unpacked(market.page(market.Shown(view, scenario, CASES[view]), ["randomness"], most=2))
    there = links.to_token(scenario.with_ranker(randomness=0.5))
    frame = shared(frames["0.50",])
    assert len(frame) > 3
    assert_shown(frame, open_page(VIEWS[view].page, CASES[view], s=there))


def test_so_is_one_of_two_sliders_and_a_ranker(open_page):
    scenario = preset("newsroom")
    page = market.page(market.Shown.plain("market", scenario), ["randomness", "quality:Buzzline:Health"], True, 1)
    frames, _ = unpacked(page)
    moved = changed(scenario, ("publishers", scenario.publisher_names.index("Buzzline"), "quality", 1), 1.0)
    there = open_page("market", s=links.to_token(moved.with_ranker("lottery", 1.0)))
    assert_shown(shared(frames["1.00", "1.00", "Sometimes draw lots (lottery)"]), there)


@pytest.mark.parametrize("view", forecast.LAYOUTS)
def test_so_is_one_of_a_forecast(open_page, view):
    sample = forecast_sample()
    frames, _ = unpacked(forecast.page(forecast.Shown(view, sample.table, sample.plan), most=2))
    app = open_page("forecast")
    app.button_group(key="view").set_value(view).run().slider(key="answer_share").set_value(0.5).run()
    assert_shown(shared(frames["50%",]), app)


def test_so_is_one_of_a_remedys_advantage(open_page):
    sample = forecast_sample()
    remedy = sample.plan.remedies[1]
    name = f"prominence:{remedy.name}:{remedy.prominence[0][0]}"
    frames, _ = unpacked(forecast.page(forecast.Shown("remedies", sample.table, sample.plan), [name], most=1))
    app = open_page("forecast").button_group(key="view").set_value("remedies").run()
    assert_shown(shared(frames["×5",]), app.slider(key="remedy_1_prominence_amount").set_value(5.0).run())


@pytest.mark.parametrize(("moment", "words"), [("first", "with all still open"), ("end", "after the closures")])
def test_a_forecasts_charts_name_their_moment_since_the_file_has_no_switch(moment, words):
    sample = forecast_sample()
    frames, _ = unpacked(forecast.page(forecast.Shown("change", sample.table, sample.plan, moment), most=1))
    assert [words in frames["30%",][key] for key in ("profit", "visits")] == [True, True]


def test_the_fold_says_what_the_file_holds_and_makes_it_only_when_asked(open_page):
    app = open_page("equilibria", s=links.to_token(preset("two-authors")))

    def run():
        app.session_state["explorable_fold"] = True
        app.run()
        return [button.proto.label for button in app.get("download_button") if "html" in button.proto.label]

    assert run() == []
    assert any("holds your market" in caption.value for caption in app.caption)
    app.button(key="start_work").click()
    assert run()[0].startswith("Download equilibria")
