import base64
import json
import string
import zlib

import numpy as np
import pydantic
import pytest

import gtrank
from gtrank.content.catalogue import presets
from gtrank.files import links, settings, tokens
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.json_text import parse_json
from gtrank.files.market_table import to_rows
from gtrank.files.opening import open_bytes
from gtrank.files.policy_view import PolicyView
from gtrank.files.scenario_json import open_json, write_json
from tests.markets import awkward, catalogue, large, preset, too_large_for_a_link
from tests.reference import market

GOOD = (
    '{"format": 1, "topics": [{"name": "A", "demand": 100}, {"name": "B", "demand": 90}], '
    '"publishers": [{"name": "Ada", "quality": [1, 1]}, {"name": "Ben", "quality": [0.9, 0.1]}]}'
)


def test_the_largest_number_of_a_choice_is_read_exactly():
    assert parse_json(f"[{2**63 - 1}]", "a link") == [2**63 - 1]


@pytest.mark.parametrize("scenario", [awkward(), large(), *(own.scenario for own in presets().values())])
def test_files_and_links_round_trip(scenario):
    assert open_json(write_json(scenario), "s.json").scenario == scenario
    assert links.from_token(links.to_token(scenario)) == scenario
    assert len(links.link(links.LOCAL_ADDRESS, "policy", scenario, PolicyView())) < 2000


def test_defaults_and_a_windows_file():
    scenario = open_json(b"\xef\xbb\xbf" + GOOD.replace(", ", ",\r\n").encode(), "s.json").scenario
    assert (scenario.ranker.name, scenario.reward, scenario.kind) == ("prp", "satisfaction", "single")


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("100", "NaN", 'The demand of topic "A" must be a finite number'),
        ("100", "1e999", "must be a finite number"),
        ("100", "9" * 5000, "must be a finite number"),
        ("100", "-1", 'The demand of topic "A" must be at least 0, not "-1"'),
        ("100", '"100"', 'The demand of topic "A" must be a number'),
        ("100", "true", "must be a number"),
        ("0.9", "9", 'The quality of publisher "Ben" for topic "A" must be at most 1'),
        ("[0.9, 0.1]", "[0.9]", 'quality list of publisher "Ben" needs one number for each topic, 2 in all, but has 1'),
        ('"Ben"', '" Ada "', 'Two publishers have the name "Ada"'),
        ('"Ben"', '""', "The name of publisher 2 must not be empty"),
        ('"Ben"', '"B\\nen"', "line break"),
        ('"Ben"', '"\\ud800"', "name of publisher"),
        ('"demand": 90', '"demnd": 90', 'The key "demnd" in the entry for topic "B" is not known'),
        ('"demand": 90', '"demand": 90, "demand": 1', 'The key "demand" appears twice'),
        (', "quality": [1, 1]', "", 'Publisher "Ada" needs either "quality" or "items"'),
        ('"format": 1', '"format": 4, "novelty": 1', "format 4, from a newer gtrank"),
        ('"format": 1, ', "", 'The key "format" is missing'),
        ('"format": 1', '"format": 1, "ranker": {"name": "sofmax"}', 'ranker name "sofmax" is not known'),
        ('"format": 1', '"format": 1, "ranker": {"randomness": 2}', '"ranker.randomness" must be at most 1'),
        ('"format": 1', '"format": 1, "reward": "money"', "must be 'satisfaction', 'exposure'"),
        ('"publishers": [', '"publishers": [' + "{}," * 49, "51 publishers and the limit is 50"),
        ('100}, {"name": "B", "demand": 90', '0}, {"name": "B", "demand": 0', "Every topic has demand 0"),
        ("]}]}", "]}", "not valid JSON at line 1"),
        ('"format": 1', ", ".join(f'"{key}": 0' for key in range(5000)), "One object has 5,002 keys"),
        (GOOD, "[]", "must be an object"),
        (GOOD, "", "is empty"),
        (GOOD, "[" * 100_000, "nested too deeply"),
        pytest.param(GOOD, " " * 50_000_001, "limit of 50 MB", id="large"),
        pytest.param(GOOD, "[]," * 2_000_000, "over 3,000,000 entries", id="many entries"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_one_sentence(old, new, sentence):
    with pytest.raises(gtrank.InputError) as caught:
        open_json(GOOD.replace(old, new).encode(), "s.json")
    assert sentence in str(caught.value)
    assert str(caught.value).encode().count(b"\n") == 0


@pytest.mark.parametrize("token", ["", "abc", "é", links.to_token(preset("newsroom"))[:-9]])
def test_a_damaged_link_is_refused(token):
    with pytest.raises(gtrank.InputError, match="damaged or cut short"):
        links.from_token(token)


def test_a_catalogue_from_a_table_is_saved_and_opened_again(tmp_path):
    (table := tmp_path / "shop.csv").write_bytes(rows_to_csv(to_rows(scenario := catalogue())))
    (saved := tmp_path / "shop.json").write_bytes(write_json(gtrank.load(table)))
    assert table.stat().st_size < 1_000_000 < saved.stat().st_size
    assert gtrank.load(saved).publishers == scenario.publishers


def test_a_catalogue_with_every_digit_opens_from_its_csv():
    data = catalogue(7).to_dict()
    for item in (item for publisher in data["publishers"] for item in publisher["items"]):
        item["relevance"] = [number / 3 for number in item["relevance"]]
    table = rows_to_csv(to_rows(scenario := gtrank.Scenario.from_dict(data)))
    assert len(table) > 1_000_000
    assert open_bytes(table, "shop.csv").scenario.publishers == scenario.publishers


def test_a_link_cannot_unpack_past_the_limit():
    with pytest.raises(gtrank.InputError, match="limit of 1 MB"):
        links.from_token(base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode())


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ({"format": 3}, "newer gtrank"),
        ({"format": 1, "settings": {"seed": -1}}, "seed must be at least 0"),
        ([], "settings"),
        ({"format": 1, "settings": {"seed": [[]] * 400_000}}, "limit of 1 MB"),
    ],
)
def test_bad_settings_in_a_link(content, sentence):
    with pytest.raises(gtrank.InputError, match=sentence):
        settings.from_token(PolicyView, tokens.pack(content))


def test_a_link_ends_in_a_letter_or_digit():
    scenarios = [preset("two-authors", "softmax", level / 2000) for level in range(2000)]
    packed = [links.to_token(scenario) for scenario in scenarios]
    assert all(token[-1].isalnum() for token in packed)
    assert [links.from_token(token) for token in packed] == scenarios


@pytest.mark.parametrize(("name_length", "decimals", "longest"), [(20, 3, 2000), (100, 17, 5500)])
def test_the_length_of_the_largest_markets_link(name_length, decimals, longest):
    rng = np.random.default_rng(0)
    data = market(rng.random(12).round(decimals), rng.random((12, 12)).round(decimals)).to_dict()
    for entry in (*data["topics"], *data["publishers"]):
        entry["name"] = "".join(rng.choice(list(string.ascii_lowercase), name_length))
    assert len(links.link(links.LOCAL_ADDRESS, "policy", gtrank.Scenario.from_dict(data), PolicyView())) < longest


def test_no_link_is_handed_out_that_a_server_would_refuse():
    assert links.link(links.LOCAL_ADDRESS, "market", too_large_for_a_link()) is None
    assert links.LONGEST + len("GET /strategic_users? HTTP/1.1") < 8192


def test_entries_are_counted_before_any_is_validated(monkeypatch):
    monkeypatch.setattr("gtrank.model.scenario.validated", lambda *_: pytest.fail("validated"))
    content = json.loads(GOOD) | {"publishers": [{"name": "Ada", "items": [{}] * 330_000}]}
    with pytest.raises(gtrank.InputError, match='330,000 items of publisher "Ada" and the limit is 1,000'):
        links.from_token(tokens.pack(content))


@pytest.mark.parametrize("offer", [{"quality": [[]] * 9999}, {"items": [{"name": "x", "relevance": [2] * 99}] * 999}])
def test_validation_stops_at_the_first_fault(offer):
    with pytest.raises(pydantic.ValidationError) as caught:
        gtrank.Scenario.model_validate(json.loads(GOOD) | {"publishers": [{"name": "Ada", **offer}] * 12})
    assert caught.value.error_count() == 1


def test_huge_demands_are_only_proportions():
    huge = gtrank.Scenario.from_dict(json.loads(GOOD.replace("100", "1e308").replace("90", "0.9e308")))
    assert gtrank.solve(huge).outcome.welfare == pytest.approx(0.573684210526)
