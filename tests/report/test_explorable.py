import itertools

import pytest
from click.testing import CliRunner
from markupsafe import escape

import gtrank
from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.cli import main
from gtrank.content.catalogue import forecast_sample, presets
from gtrank.files.forecast_file import write_forecast
from gtrank.model import levers
from gtrank.model.edits import changed
from gtrank.report.explorable import document, frames, market
from gtrank.report.market.inputs import lever_name
from tests.explorables import unpacked
from tests.markets import CASES, awkward, preset

NEWSROOM = CASES / "scenarios" / "newsroom-prp.json"


def page(scenario, *names, view="market", **options):
    return market.page(market.Shown.plain(view, scenario), names, **options)


def run(tmp_path, *arguments, file=NEWSROOM):
    return CliRunner().invoke(main, ["explorable", str(file), "-o", str(tmp_path / "a.html"), *arguments])


def test_by_default_randomness_moves_in_hundredths_with_a_tick_where_the_worst_equilibrium_changes(tmp_path):
    assert "anyone who has it can read them" in run(tmp_path).stderr
    text = (tmp_path / "a.html").read_text(encoding="utf-8")
    found, (tips,) = unpacked(text)
    assert list(found) == [(f"{k / 100:.2f}",) for k in range(101)]
    solved = [gtrank.solve(preset("newsroom", "softmax", k / 100)).worst for k in range(21)]
    assert all(f"{100 * worst.welfare:.1f}%" in found[f"{k / 100:.2f}",]["figures"] for k, worst in enumerate(solved))
    assert (list(tips), solved[11].profile != solved[12].profile) == ([("0.12",)], True)
    assert len(text.encode()) < 300_000
    assert f"gtrank {gtrank.__version__}" in text.partition("<footer")[2]


def test_the_first_frame_is_the_market_as_it_is_even_between_two_steps():
    text = page(preset("newsroom", "softmax", 0.123), most=4)
    found, _ = unpacked(text)
    assert [texts[0] for texts in found] == ["0.00", "0.123", "0.25", "0.50", "0.75", "1.00"]
    assert all(html in text for html in found["0.123",].values())


def test_each_of_two_sliders_has_the_ticks_that_it_would_have_alone():
    scenario, demand = preset("newsroom"), "demand:Health"
    _, (_, along_demand) = unpacked(page(scenario, "randomness", demand, view="equilibria", most=4))
    _, (alone,) = unpacked(page(scenario.with_ranker(randomness=0.25), demand, view="equilibria", most=4))
    assert alone
    assert {texts[1:]: event for texts, event in along_demand.items() if texts[0] == "0.25"} == alone


def test_a_setting_that_is_no_market_says_why():
    scenario = changed(preset("two-authors"), ("topics", 1, "demand"), 0)
    found, _ = unpacked(page(scenario, f"demand:{scenario.topic_names[0]}", most=1))
    assert [key for key, html in found["0",].items() if html] == ["answer"]
    assert "demand" in found["0",]["answer"]


def test_public_data_keeps_its_credit():
    assert escape(presets()["pollsters"].credit) in page(preset("pollsters"), view="moves", most=1)


def test_names_stay_text():
    scenario = awkward().model_copy(update={"title": "</title><script>"})
    text = page(scenario, f"quality:{scenario.publisher_names[0]}:{scenario.topic_names[0]}", most=1)
    everything = text + "".join(html for frame in unpacked(text)[0].values() for html in frame.values())
    tagged = [name for name in (*scenario.publisher_names, *scenario.topic_names) if "<" in name]
    assert tagged
    assert [name for name in tagged if name in everything] == []
    assert text.count("<script") == 1


@pytest.mark.parametrize("name", ["newsroom", "recommender", "answers", "arms-race"])
def test_every_slider_sets_the_number_that_its_label_names(name):
    scenario = preset(name)
    for lever in dict(market._levers(scenario)).values():
        moved = lever.apply(scenario, lever.high / 2)
        assert (lever.value(moved), lever.apply(moved, lever.value(scenario))) == (lever.high / 2, scenario)
    assert lever_name(levers.quality(1, 2), preset("newsroom")) == "Quality of StarWatch on Local news"


def test_a_catalogue_has_a_slider_for_each_relevance_and_a_tactic_for_each_effect(monkeypatch):
    catalogue, race = preset("recommender"), preset("arms-race")
    (who, *_), topic = catalogue.publishers, catalogue.topic_names[1]
    name, shown = f"relevance:{who.name}:{who.item_names[1]}:{topic}", market.Shown.plain("market", catalogue)
    assert market.sliders(shown)[name].apply(shown, 0.37).scenario.publishers[0].items[1].relevance[1] == 0.37
    monkeypatch.setattr(market, "MOST_RELEVANCES", 1)
    assert name not in market.sliders(shown)
    tactic = race.tactics[0]
    appeal = market.sliders(market.Shown.plain("market", race))[f"tactic:{tactic.name}:appeal"]
    assert (isolated(tactic.name) in appeal.label, appeal.value) == (True, tactic.appeal)


def test_steps_are_round_in_units_of_any_size():
    assert levers.steps(-1, 1, 0.01)[99:102] == (-0.01, 0.0, 0.01)
    assert levers.steps(0, 5e-20, 1e-21)[7] == 7e-21


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--slider", "demand:Helth"], 'the nearest is "demand:Health"'),
        (["--slider", "share", "--slider", "credit", "--slider", "randomness"], "one slider or two"),
        (["--slider", "credit"], "add the slider for the answer's share"),
        (["--slider", "randomness", "--ranker", "shapley"], "offer a choice of ranker"),
        (
            ["--slider", "share", "--slider", "credit", "--steps", "100"],
            "10,201 frames, and the limit is 3,000. Use fewer",
        ),
        (["--view", "exposur"], 'the nearest is "exposure"'),
        (["--view", "change", "--rankers"], "--rankers does not apply"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, arguments, words):
    result = run(tmp_path, *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert words.lower() in result.stderr.lower()


def test_too_slow_a_page_is_refused_after_a_few_frames(monkeypatch):
    clock, asked = itertools.count(0, 3), []
    monkeypatch.setattr(frames.time, "thread_time", lambda: next(clock))
    with pytest.raises(InputError, match=r"more than 2 minutes to make\. Use fewer steps"):
        frames.worked_out(
            [frames.Control("A", tuple(map(str, range(101))))], lambda at, _: (asked.append(at) or {}, None)
        )
    assert len(asked) < 5


@pytest.mark.parametrize(("module", "limit"), [(document, "MOST_BYTES"), (frames, "MOST_MARKUP")])
def test_too_large_a_page_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1000)
    with pytest.raises(InputError, match="Use fewer steps"):
        page(preset("two-authors"), most=1)


def test_a_saved_forecast_has_sliders_of_its_own(tmp_path):
    sample = forecast_sample()
    (file := tmp_path / "saved.json").write_bytes(write_forecast(sample))
    sliders = ["--slider", f"advantage:{sample.table.names[0]}", "--slider", f"credit:{sample.plan.remedies[0].name}"]
    assert run(tmp_path, "--view", "remedies", "--steps", "1", *sliders, file=file).exit_code == 0
    found, _ = unpacked((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert len({frame["remedies"] for frame in found.values()}) == len(found) >= 4
