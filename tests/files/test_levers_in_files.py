"""Format 2 in scenario files, links, tables and workbooks."""

import pytest

import gtrank
from gtrank.files import links, tokens
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.markets.choices import Choices
from gtrank.files.opening import open_bytes
from gtrank.files.scenario_json import write_json
from gtrank.files.workbook import write_workbook
from gtrank.model import edits
from gtrank.model.identity import Shift
from tests.markets import case, outlets, preset
from tests.reference import KINDS, random_scenario

CLEAN = "Publisher,Stars,Health,Cost,Boost\nDemand,40,35,,\nAda,0.95,0.9,0.1,\nBen,0.6,0.5,0.02,0.3\nCy,0.3,0.7,,\n"
MARKS = CLEAN.replace("0.95,0.9", "95,90").replace("0.6,0.5", "60,50").replace("0.3,0.7", "30,70")


def opened(text, **choices):
    return open_bytes(text.encode(), "m.csv", Choices(**choices))


def turned(text):
    return "\n".join(map(",".join, zip(*(line.split(",") for line in text.split()), strict=True)))


@pytest.mark.parametrize("kind", [*KINDS, "any"])
def test_every_format_gives_the_scenario_back(kind):
    for seed in range(12):
        scenario = random_scenario(seed, kind, levers=True)
        assert links.from_token(links.to_token(scenario)) == scenario
        assert open_bytes(write_json(scenario), "m.json").scenario == scenario
        book = open_bytes(write_workbook(scenario, {}), "m.xlsx")
        assert (book.scenario, book.notices) == (scenario, ())
        assert open_bytes(rows_to_csv(to_rows(scenario)), "m.csv").scenario.publishers == scenario.publishers


def test_the_largest_market_fits_a_workbook_and_a_link():
    scenario = outlets(50, 30)
    assert open_bytes(write_workbook(scenario, {}), "m.xlsx").scenario == scenario
    assert len(links.link("http://localhost", "market", scenario)) < 5000


def test_topics_may_be_named_like_the_levers():
    scenario = edits.changed(preset("own-brand"), ("publishers", 1, "cost"), [0.1, 0, 0.2])
    for index, name in enumerate(("Cost", "Boost", "Cost: Boost")):
        scenario = edits.changed(scenario, ("topics", index, "name"), name)
    assert open_bytes(write_workbook(scenario, {}), "m.xlsx").scenario == scenario


def test_format_1_is_written_unless_a_new_key_is_in_use():
    plain = preset("newsroom")
    unused = gtrank.Scenario.from_dict(plain.to_dict() | {"format": 2, "attention": [1], "answer": {"share": 0}})
    assert unused == plain
    assert set(plain.to_dict()) == {"format", "title", "topics", "publishers", "ranker", "reward", "documents"}
    for path, value in ((("reward",), "contribution"), (("publishers", 0, "cost"), 0.1), (("answer", "share"), 0.1)):
        assert tokens.unpack(links.to_token(edits.changed(plain, path, value)))["format"] == 2
    assert edits.changed(edits.changed(plain, ("attention",), [2, 1]), ("attention",), [1]).to_dict() == plain.to_dict()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("attention",), [4, 2, 3], "attention rises from 2 to 3 at position 3"),
        (("attention",), [1, 0], "attention of position 2 must be above 0"),
        (("attention",), [], "attention needs a weight for each of 1 to 10"),
        (("attention",), [1] * 11, "but has 11"),
        (("attention",), 3, '"attention" must be a list'),
        (("publishers", 1, "cost"), [0.1, 0.1], 'cost list of publisher "StarWatch" needs one number for each topic'),
        (("publishers", 1, "cost"), -0.1, 'cost of publisher "StarWatch" must be at least 0'),
        (("publishers", 1, "cost"), [0, "1", 0], 'cost of publisher "StarWatch" for topic "Health" must be a number'),
        (("publishers", 1, "cost"), None, 'cost of publisher "StarWatch" must be a number'),
        (("publishers", 1, "boost"), 1.5, 'boost of publisher "StarWatch" must be at most 1'),
        (("answer", "share"), 2, '"answer.share" must be at most 1'),
        (("answer", "shares"), 0.2, '"shares" in the key "answer" is not known'),
    ],
)
def test_a_bad_lever_is_refused_by_name(path, value, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        edits.changed(preset("newsroom"), path, value)


def test_a_catalogue_has_one_cost():
    with pytest.raises(gtrank.InputError, match="must be one number, since it has a catalogue"):
        edits.changed(preset("recommender"), ("publishers", 0, "cost"), [0.1] * 3)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        MARKS,
        MARKS.replace(",0.3\n", ",30\n"),
        turned(CLEAN),
        CLEAN.replace("0.1,", "10%,").replace("0.02,0.3", "2%,30%"),
        CLEAN.replace("Cost", "Costs (%)").replace("0.1,", "10,").replace("0.02", "2"),
        CLEAN.replace("35,,", "35,-,n/a").replace("0.7,,", "0.7,–,0"),
        CLEAN.replace(",", ";").replace(".", ",").replace("Cost", "Kosten"),
        CLEAN + "Average,0.617,0.7,0.04,0.1\n",
        "Publisher,cost per topic,BOOST,Stars,Health\nAda,.1,,.95,.9\nBen,.02,.3,.6,.5\nCy,,,.3,.7\nDemand,,,40,35",
    ],
)
def test_costs_and_boosts_as_people_type_them(text):
    scenario = opened(text).scenario
    assert [(t.name, t.demand) for t in scenario.topics] == [("Stars", 40), ("Health", 35)]
    assert [(p.name, p.quality, p.cost, p.boost) for p in scenario.publishers] == [
        ("Ada", (0.95, 0.9), 0.1, 0),
        ("Ben", (0.6, 0.5), 0.02, 0.3),
        ("Cy", (0.3, 0.7), 0, 0),
    ]


def test_a_topic_can_have_a_cost_of_its_own():
    wide = "Publisher,Stars,Health,Cost,Health cost\nDemand,4,3\nAda,.9,.8,.1,.2\nBen,.6,.5,.3,"
    assert [p.cost for p in opened(wide).scenario.publishers] == [(0.1, 0.2), 0.3]
    assert [p.cost for p in opened(wide, drop=("Health",)).scenario.publishers] == [0.1, 0.3]
    long = "Outlet,Topic,Mark,Cost,Boost\nAda,Stars,.9,.1,\nAda,Health,.8,.2,\nBen,Stars,.6,.3,.5\nBen,Health,.5,,.5"
    assert [(p.cost, p.boost) for p in opened(long).scenario.publishers] == [((0.1, 0.2), 0), ((0.3, 0), 0.5)]


def test_a_column_with_a_demand_is_a_topic_and_says_so():
    found = opened("Publisher,Stars,Cost\nDemand,4,0\nAda,.9,.1")
    assert (found.scenario.topic_names, "was read as a topic" in found.notices[0]) == (("Stars", "Cost"), True)
    bare = "Publisher,Stars,Cost\nAda,.9,.1"
    assert "each publisher's cost" in opened(bare).notices[1]
    assert opened(bare, keep=("Cost",)).scenario.topic_names == ("Stars", "Cost")


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (CLEAN.replace("0.1,", "5000,"), {}, 'D3 .* holds "5000"; a cost is a share of all the traffic'),
        (CLEAN.replace("0.1,", "-0.1,"), {}, "a cost is a share"),
        (CLEAN.replace("0.1,", "high,"), {}, 'Cell D3 .*"high"'),
        (CLEAN.replace(",0.3\n", ",30\n"), {}, "a boost runs from -1 to 1"),
        ("Publisher,A,Boost\nDemand,1,\nAda,4,0.5\nBen,5,", {"scale": 5}, "could be out of 1 or out of 5"),
        (CLEAN.replace("Boost", "Costs"), {}, "both hold the cost"),
        ("Publisher,Item,A,Cost\nDemand,,1,\nAda,x,.5,.1\nAda,y,.5,.2", {}, "one cost for all its items"),
    ],
)
def test_what_is_ambiguous_is_named(text, choices, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        opened(text, **choices)


def test_edits_keep_the_levers():
    scenario = edits.changed(preset("own-brand"), ("publishers", 1, "cost"), [0.1, 0.3, 0.2])
    assert edits.remove_topic(scenario, 1).publishers[1].cost == (0.1, 0.2)
    assert edits.remove_topic(edits.add_topic(scenario), 3) == scenario
    assert edits.add_topic(case("any-topics-25-by-14")).kind == "any"
    assert Shift(scenario, edits.remove_topic(scenario, 0)).profile((1, 3, 3, 2, 1)) == (0, 2, 2, 1, 0)
    with pytest.raises(gtrank.InputError, match="differ in cost"):
        edits.as_catalogue(scenario)
    catalogue = edits.as_catalogue(preset("own-brand"))
    assert gtrank.solve(catalogue).outcome.payoff == pytest.approx(gtrank.solve(preset("own-brand")).outcome.payoff)
    assert edits.as_qualities(catalogue, 1) == preset("own-brand")
